package io.tamis.fuse;

import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects hashes, then sizes a table for the distinct ones and tries seeds until they peel. */
final class FuseBuilder implements FilterBuilder {
    /** At every size more than half of the seeds work, so this many never fail by chance. */
    private static final int MAX_ATTEMPTS = 100;

    /** Below this, dropping repeats early would save no memory worth the time. */
    private static final int FEWEST_TO_COMPACT = 1 << 20;

    /** The most hashes whose slots fit in an array. */
    private static final int MOST_HASHES = 1_800_000_000;

    private final FuseShape plan;
    private final KeyHasher hasher;
    private final boolean shared;
    private final boolean pinned;
    private final long maxBytes;

    private HashLog hashes = new HashLog();

    /** The size at which repeats are dropped from the log, so that any number of them takes bounded memory. */
    private int compactAt;

    private boolean full;
    private @Nullable FilterView built;

    FuseBuilder(FilterSpec asked, FuseShape plan) {
        this.plan = plan;
        this.hasher = asked.hasher();
        this.shared = !asked.isSingleThreaded();
        this.pinned = !asked.layout(FuseShape.NAME).isEmpty();
        this.maxBytes = asked.maxBytes().orElse(Long.MAX_VALUE);
        this.compactAt = compactionSize(asked.keys());
    }

    private static int compactionSize(long keys) {
        return (int) Math.min(MOST_HASHES, Math.max(FEWEST_TO_COMPACT, 2 * keys));
    }

    @Override
    public KeyHasher hasher() {
        return hasher;
    }

    @Override
    public void addHash(long hash) {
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
    public synchronized void addHashes(long[] batch, int from, int to) {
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
        if (built != null) {
            throw new IllegalStateException("fuse: the filter was built and takes no more keys.");
        }
        if (hashes.size() == compactAt) {
            if (!full) {
                hashes = hashes.distinct();
                full = hashes.size() > FuseShape.MAX_KEYS;
                compactAt = full ? hashes.size() : Math.max(compactAt, compactionSize(hashes.size()));
            }
            if (full) {
                throw new FilterFullException(
                        "fuse: one filter holds about " + FuseShape.MAX_KEYS + " keys. Split the set.", accepted);
            }
        }
        return compactAt - hashes.size();
    }

    @Override
    public synchronized FilterView build() {
        FilterView view = built;
        if (view == null) {
            view = FuseProvider.view(solve());
            built = view;
            hashes = new HashLog();
        }
        return view;
    }

    private FuseTable solve() {
        // Repeats never peel. So a first attempt that succeeds has shown that there are none, with no pass to look.
        int unchecked = hashes.size() <= plan.spec().keys() ? hashes.size() : -1;
        FuseTable table = unchecked < 0 ? null : attempt(0);
        if (table != null) {
            return table;
        }
        hashes = hashes.distinct();
        table = hashes.size() == unchecked ? null : attempt(0);
        if (table != null) {
            return table;
        }
        // Later seeds depend on the whole set. Against fixed ones, two chosen keys for each would stop every build.
        long digest = hashes.digest();
        for (int attempt = 1; attempt < MAX_ATTEMPTS; attempt++) {
            table = attempt(Slots.mix(digest, attempt));
            if (table != null) {
                return table;
            }
        }
        throw new IllegalStateException("fuse: " + hashes.size() + " keys found no slots in " + MAX_ATTEMPTS
                + " attempts. Build from a fresh FilterSpec.of(keys, rate).");
    }

    private @Nullable FuseTable attempt(long seed) {
        FuseShape shape = shapeFor(hashes.size());
        Peeling peeling = Peeling.attempt(hashes, shape.segments(), seed);
        return peeling == null
                ? null
                : new FuseTable(shape, seed, hashes.size(), peeling.fill(shape.fingerprintBits()));
    }

    private FuseShape shapeFor(long keys) {
        if (keys == plan.spec().keys() || (pinned && keys < plan.spec().keys())) {
            return plan;
        }
        FuseShape shape = plan.holding(keys);
        while (shape.bits() / Byte.SIZE > maxBytes) {
            if (shape.fingerprintBits() == 1 || plan.spec().options().containsKey(FuseShape.FINGERPRINT_BITS)) {
                throw new FilterFullException("fuse: " + keys + " distinct keys don't fit the budget of " + maxBytes
                        + " bytes, which was planned for " + plan.spec().keys() + ". Plan it for more keys.");
            }
            shape = shape.withFingerprintBits(shape.fingerprintBits() - 1);
        }
        return shape;
    }
}
