package io.tamis.fuse;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.tck.FilterContract;

class FingerprintBitsContractTest extends FilterContract {
    @Override
    protected FilterProvider provider() {
        return new FuseProvider();
    }

    @Override
    protected FilterSpec customize(FilterSpec spec) {
        return spec.withOption("fingerprint-bits", "11");
    }

    @Override
    protected boolean pinsShape() {
        return true;
    }
}
