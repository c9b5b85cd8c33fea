package io.tamis.tck;

import io.tamis.spi.FilterProvider;
import java.nio.file.Path;
import java.util.Optional;

/** The filter that {@link BrokenFiltersTest} breaks passes the whole contract while it has no flaw. */
class SoundFilterTest extends FilterContract {
    @Override
    protected FilterProvider provider() {
        return new ToyProvider(ToyProvider.Flaw.NONE);
    }

    @Override
    protected Optional<Path> savedFile() {
        return Optional.of(Path.of("src/test/resources/format-1/toy.tamis"));
    }
}
