package io.tamis.scalable;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.tck.FilterContract;

class FastGrowthContractTest extends FilterContract {
    @Override
    protected FilterProvider provider() {
        return new ScalableProvider();
    }

    @Override
    protected FilterSpec customize(FilterSpec spec) {
        return spec.withOption("growth", "4");
    }
}
