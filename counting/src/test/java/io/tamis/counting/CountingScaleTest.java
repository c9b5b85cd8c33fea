package io.tamis.counting;

import io.tamis.spi.LiveFilterProvider;
import io.tamis.tck.ScaleContract;

class CountingScaleTest extends ScaleContract {
    @Override
    protected LiveFilterProvider provider() {
        return new CountingProvider();
    }
}
