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
        // Each doubling spends a bit, and 19 bits have only 12 to spare.
        boolean growsFar = spec.maxKeys() > Math.max(1, spec.keys()) << 12;
        return spec.withOption("fingerprint-bits", growsFar ? "23" : "19");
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
