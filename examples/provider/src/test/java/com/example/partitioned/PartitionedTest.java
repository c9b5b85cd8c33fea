package com.example.partitioned;

import io.tamis.spi.FilterProvider;
import io.tamis.tck.FilterContract;

class PartitionedTest extends FilterContract {
    @Override
    protected FilterProvider provider() {
        return new PartitionedProvider();
    }
}
