package io.tamis.quotient;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.tck.FilterContract;

class RemainderBitsContractTest extends FilterContract {
    @Override
    protected FilterProvider provider() {
        return new QuotientProvider();
    }

    @Override
    protected FilterSpec customize(FilterSpec spec) {
        return spec.withOption("remainder-bits", "11");
    }

    @Override
    protected boolean pinsShape() {
        return true;
    }
}
