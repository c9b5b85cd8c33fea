package io.tamis.cuckoo;

import io.tamis.spi.FilterProvider;
import io.tamis.tck.FilterContract;

class CuckooContractTest extends FilterContract {
    @Override
    protected FilterProvider provider() {
        return new CuckooProvider();
    }
}
