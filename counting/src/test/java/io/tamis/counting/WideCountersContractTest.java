package io.tamis.counting;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.tck.FilterContract;

class WideCountersContractTest extends FilterContract {
    @Override
    protected FilterProvider provider() {
        return new CountingProvider();
    }

    @Override
    protected FilterSpec customize(FilterSpec spec) {
        return spec.withOption("counter-bits", "8");
    }
}
