package io.tamis.cuckoo;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.tck.FilterContract;

class GrowingContractTest extends FilterContract {
    @Override
    protected FilterProvider provider() {
        return new CuckooProvider();
    }

    @Override
    protected FilterSpec customize(FilterSpec spec) {
        return spec.withMaxKeys(Math.max(spec.keys(), 4 * spec.keys()));
    }
}
