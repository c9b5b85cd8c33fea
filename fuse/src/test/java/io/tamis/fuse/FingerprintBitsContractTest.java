package io.tamis.fuse;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.tck.FilterContract;
import java.nio.file.Path;
import java.util.Optional;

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
    protected Optional<Path> savedFile() {
        return Optional.of(Path.of("src/test/resources/format-1/fuse-layout-2.tamis"));
    }

    @Override
    protected boolean pinsShape() {
        return true;
    }
}
