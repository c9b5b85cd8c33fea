package io.tamis.fuse;

import io.tamis.spi.FilterProvider;
import io.tamis.tck.FilterContract;
import java.nio.file.Path;
import java.util.Optional;

class FuseContractTest extends FilterContract {
    @Override
    protected FilterProvider provider() {
        return new FuseProvider();
    }

    @Override
    protected Optional<Path> savedFile() {
        return Optional.of(Path.of("src/test/resources/format-1/fuse.tamis"));
    }
}
