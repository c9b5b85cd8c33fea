package io.tamis.spi.internal.table;

import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The builder of a variant that needs all of its keys before it can place one. It keeps 8 bytes for each add. */
public abstract class CollectingBuilder implements FilterBuilder {
    /** Leaves room for repeats below the length of a Java array. */
    public static final long MAX_KEYS = 1_500_000_000;

    /** Below this, dropping repeats early would save no memory worth the time. */
    private static final int FEWEST_TO_COMPACT = 1 << 20;

    /** The most hashes that a builder holds: a variant's working arrays can be allocated for so many. */
    public static final int MOST_HASHES = 1_800_000_000;

    private final String variant;
    private final KeyHasher hasher;
    private final boolean shared;

    /** The hashes, with repeats. {@link #solve} may replace them by the distinct ones. */
    protected HashLog hashes = new HashLog();

    /** The size at which repeats are dropped from the log, so that any number of them takes bounded memory. */
    private int compactAt;

    private boolean full;
    private boolean closed;
    private @Nullable FilterView built;

    protected CollectingBuilder(String variant, FilterSpec spec) {
        this.variant = variant;
        this.hasher = spec.hasher();
        this.shared = !spec.isSingleThreaded();
        this.compactAt = compactionSize(spec.keys());
    }

    /** Makes the filter from {@link #hashes}. */
    protected abstract FilterView solve();

    /** Frees the hashes early, for a {@link #solve} that has them in another form. If that then fails, they are lost. */
    protected final void release() {
        closed = true;
        hashes = new HashLog();
    }

    private static int compactionSize(long keys) {
        return (int) Math.min(MOST_HASHES, Math.max(FEWEST_TO_COMPACT, 2 * keys));
    }

    @Override
    public FilterBuilder assumeDistinct() {
        return this;
    }

    @Override
    public final KeyHasher hasher() {
        return hasher;
    }

    @Override
    public final void addHash(long hash) {
        if (shared) {
            synchronized (this) {
                append(hash);
            }
        } else {
            append(hash);
        }
    }

    private void append(long hash) {
        room(0);
        hashes.add(hash);
    }

    @Override
    public final synchronized void addHashes(long[] batch, int from, int to) {
        Objects.checkFromToIndex(from, to, batch.length);
        int next = from;
        do {
            int count = Math.min(to - next, room(next - from));
            hashes.add(batch, next, next + count);
            next += count;
        } while (next < to);
    }

    /** Returns how many more hashes the log takes, at least one, or refuses after this many of a batch. */
    private int room(int accepted) {
        if (closed) {
            throw new IllegalStateException(variant + ": the filter was built and takes no more keys.");
        }
        if (hashes.size() == compactAt) {
            if (!full) {
                hashes = hashes.distinct();
                full = hashes.size() > MAX_KEYS;
                compactAt = full ? hashes.size() : Math.max(compactAt, compactionSize(hashes.size()));
            }
            if (full) {
                throw new FilterFullException(
                        variant + ": one filter holds about " + MAX_KEYS + " keys. Split the set.", accepted);
            }
        }
        return compactAt - hashes.size();
    }

    @Override
    public final synchronized FilterView build() {
        FilterView view = built;
        if (view == null) {
            if (closed) {
                throw new IllegalStateException(variant + ": an earlier build failed. Add the keys to a new builder.");
            }
            view = solve();
            built = view;
            release();
        }
        return view;
    }
}
