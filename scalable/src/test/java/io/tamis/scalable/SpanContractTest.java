package io.tamis.scalable;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.tck.FilterContract;

class SpanContractTest extends FilterContract {
    @Override
    protected FilterProvider provider() {
        return new WindowProvider();
    }

    @Override
    protected FilterSpec customize(FilterSpec spec) {
        return spec.withOption("span", "1d");
    }
}
