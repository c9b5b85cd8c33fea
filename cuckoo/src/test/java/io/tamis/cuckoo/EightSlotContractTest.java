package io.tamis.cuckoo;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.tck.FilterContract;

class EightSlotContractTest extends FilterContract {
    @Override
    protected FilterProvider provider() {
        return new CuckooProvider();
    }

    @Override
    protected FilterSpec customize(FilterSpec spec) {
        return spec.withOption("bucket-slots", "8");
    }
}
