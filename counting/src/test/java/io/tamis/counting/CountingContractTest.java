package io.tamis.counting;

import io.tamis.spi.FilterProvider;
import io.tamis.tck.FilterContract;
import java.nio.file.Path;
import java.util.Optional;

class CountingContractTest extends FilterContract {
    @Override
    protected FilterProvider provider() {
        return new CountingProvider();
    }

    @Override
    protected Optional<Path> savedFile() {
        return Optional.of(Path.of("src/test/resources/format-1/counting.tamis"));
    }
}
