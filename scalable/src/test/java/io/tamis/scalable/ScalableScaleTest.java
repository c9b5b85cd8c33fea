package io.tamis.scalable;

import io.tamis.spi.LiveFilterProvider;
import io.tamis.tck.ScaleContract;

class ScalableScaleTest extends ScaleContract {
    @Override
    protected LiveFilterProvider provider() {
        return new ScalableProvider();
    }
}
