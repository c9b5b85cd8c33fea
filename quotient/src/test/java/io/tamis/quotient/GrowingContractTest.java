package io.tamis.quotient;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.tck.FilterContract;

class GrowingContractTest extends FilterContract {
    @Override
    protected FilterProvider provider() {
        return new QuotientProvider();
    }

    @Override
    protected FilterSpec customize(FilterSpec spec) {
        return spec.withMaxKeys(4 * spec.keys());
    }
}
