package io.tamis.cuckoo;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.tck.FilterContract;
import java.nio.file.Path;
import java.util.Optional;

class PinnedWidthContractTest extends FilterContract {
    @Override
    protected FilterProvider provider() {
        return new CuckooProvider();
    }

    @Override
    protected FilterSpec customize(FilterSpec spec) {
        // Growing from a hundred keys to a million takes at least 20 bits.
        return spec.withOption("fingerprint-bits", "21");
    }

    @Override
    protected boolean pinsShape() {
        return true;
    }

    @Override
    protected Optional<Path> savedFile() {
        return Optional.of(Path.of("src/test/resources/format-1/cuckoo-wide.tamis"));
    }
}
