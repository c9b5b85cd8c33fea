package io.tamis.quotient;

import io.tamis.spi.LiveFilterProvider;
import io.tamis.tck.ScaleContract;

class QuotientScaleTest extends ScaleContract {
    @Override
    protected LiveFilterProvider provider() {
        return new QuotientProvider();
    }
}
