package io.tamis.tck;

import io.tamis.spi.FilterProvider;

/** The filter that {@link BrokenFiltersTest} breaks passes the whole contract while it has no flaw. */
class SoundFilterTest extends FilterContract {
    @Override
    protected FilterProvider provider() {
        return new ToyProvider(ToyProvider.Flaw.NONE);
    }
}
