package io.tamis.spi.internal.table;

import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.KeySink;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps a set of keys for a structure that needs all of them before it can place one. It takes 8 bytes for each add. */
public class CollectingSink implements KeySink {
    /** Leaves room for repeats below the length of a Java array. */
    public static final long MAX_KEYS = 1_500_000_000;

    /** Below this, dropping repeats early would save no memory worth the time. */
    private static final int FEWEST_TO_COMPACT = 1 << 20;

    /** The most hashes that a builder holds: a variant's working arrays can be allocated for so many. */
    public static final int MOST_HASHES = 1_800_000_000;

    final String variant;
    private final KeyHasher hasher;
    private final boolean shared;

    /** The hashes, with repeats. A subclass may replace them by the distinct ones. */
    protected HashLog hashes = new HashLog();

    /** The size at which repeats are dropped from the log, so that any number of them takes bounded memory. */
    private int compactAt;

    private boolean full;

    /** Why no more keys are taken, or null while they are. */
    private @Nullable String closed;

    public CollectingSink(String variant, FilterSpec spec) {
        this.variant = variant;
        this.hasher = spec.hasher();
        this.shared = !spec.isSingleThreaded();
        this.compactAt = compactionSize(spec.keys());
    }

    /** Hands the hashes over, once. Whatever comes later is refused for this reason. */
    public final synchronized HashLog take(String reason) {
        requireOpen();
        HashLog taken = hashes;
        close(reason);
        return taken;
    }

    final void close(String reason) {
        closed = reason;
        hashes = new HashLog();
    }

    final boolean isClosed() {
        return closed != null;
    }

    private void requireOpen() {
        if (closed != null) {
            throw new IllegalStateException(variant + ": " + closed);
        }
    }

    private static int compactionSize(long keys) {
        return (int) Math.min(MOST_HASHES, Math.max(FEWEST_TO_COMPACT, 2 * keys));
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
        requireOpen();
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
}
