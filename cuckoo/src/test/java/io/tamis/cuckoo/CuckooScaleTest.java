package io.tamis.cuckoo;

import io.tamis.spi.LiveFilterProvider;
import io.tamis.tck.ScaleContract;

class CuckooScaleTest extends ScaleContract {
    @Override
    protected LiveFilterProvider provider() {
        return new CuckooProvider();
    }
}
