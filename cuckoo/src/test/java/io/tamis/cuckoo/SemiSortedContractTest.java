package io.tamis.cuckoo;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.tck.FilterContract;
import java.nio.file.Path;
import java.util.Optional;

class SemiSortedContractTest extends FilterContract {
    @Override
    protected FilterProvider provider() {
        return new CuckooProvider();
    }

    @Override
    protected FilterSpec customize(FilterSpec spec) {
        return spec.withOption("semi-sorted", "true");
    }

    @Override
    protected Optional<Path> savedFile() {
        return Optional.of(Path.of("src/test/resources/format-1/cuckoo-semi-sorted.tamis"));
    }
}
