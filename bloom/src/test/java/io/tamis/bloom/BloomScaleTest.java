package io.tamis.bloom;

import io.tamis.spi.LiveFilterProvider;
import io.tamis.tck.ScaleContract;

class BloomScaleTest extends ScaleContract {
    @Override
    protected LiveFilterProvider provider() {
        return new BloomProvider();
    }
}
