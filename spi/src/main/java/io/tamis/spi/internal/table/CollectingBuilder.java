package io.tamis.spi.internal.table;

import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import org.jspecify.annotations.Nullable;

/** The builder of a variant that needs all of its keys before it can place one. */
public abstract class CollectingBuilder extends CollectingSink implements FilterBuilder {
    private boolean keysAreLost;
    private @Nullable FilterView built;

    protected CollectingBuilder(String variant, FilterSpec spec) {
        super(variant, spec);
    }

    /** Makes the filter from {@link #hashes}. */
    protected abstract FilterView solve();

    /** Frees the hashes early, for a {@link #solve} that has them in another form. If that then fails, they are lost. */
    protected final void release() {
        close("the filter was built and takes no more keys.");
    }

    @Override
    public FilterBuilder assumeDistinct() {
        return this;
    }

    @Override
    public final synchronized FilterView build() {
        if (built == null) {
            if (keysAreLost) {
                throw new IllegalStateException(variant + ": an earlier build failed. Add the keys to a new builder.");
            }
            try {
                built = solve();
            } finally {
                keysAreLost = isClosed();
            }
            release();
        }
        return built;
    }
}
