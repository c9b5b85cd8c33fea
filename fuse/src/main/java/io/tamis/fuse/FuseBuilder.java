package io.tamis.fuse;

import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.internal.table.CollectingBuilder;
import io.tamis.spi.internal.table.HashLog;
import org.jspecify.annotations.Nullable;

/** Collects hashes, then sizes a table for the distinct ones and tries seeds until they peel. */
final class FuseBuilder extends CollectingBuilder {
    /** At every size more than half of the seeds work, so this many never fail by chance. */
    private static final int MAX_ATTEMPTS = 100;

    /** So many failures are hardly ever chance. The hashes are then too regular for a multiplication, and are remixed. */
    private static final int MULTIPLYING_ATTEMPTS = 12;

    /** A product's low bits depend on low bits alone. If all hashes agree in these, too few are left to pick a slot. */
    private static final long SHARD_BITS = 0xf;

    private static final long FIRST_SEED = 0xd1342543de82ef95L;

    private final FuseProvider provider;
    private final FuseShape plan;
    private final boolean pinned;
    private final long maxBytes;

    FuseBuilder(FuseProvider provider, FilterSpec asked, FuseShape plan) {
        super(FuseShape.NAME, asked);
        this.provider = provider;
        this.plan = plan;
        this.pinned = !asked.layout(FuseShape.NAME).isEmpty();
        this.maxBytes = asked.maxBytes().orElse(Long.MAX_VALUE);
    }

    @Override
    protected FilterView solve() {
        return provider.view(peel());
    }

    private FuseTable peel() {
        // Repeats never peel. So a first attempt that succeeds has shown that there are none, with no pass to look.
        int unchecked = hashes.size() <= plan.spec().keys() ? hashes.size() : -1;
        FuseTable table = unchecked < 0 ? null : attempt(0, FIRST_SEED);
        if (table != null) {
            return table;
        }
        hashes = hashes.distinct();
        table = hashes.size() == unchecked ? null : attempt(0, FIRST_SEED);
        if (table != null) {
            return table;
        }
        // Later seeds depend on the whole set. Against fixed ones, two chosen keys for each would stop every build.
        long digest = hashes.digest();
        for (int attempt = 1; attempt < MAX_ATTEMPTS; attempt++) {
            table = attempt(attempt, HashLog.mix(digest, attempt));
            if (table != null) {
                return table;
            }
        }
        throw new IllegalStateException("fuse: " + hashes.size() + " keys found no slots in " + MAX_ATTEMPTS
                + " attempts. Build from a fresh FilterSpec.of(keys, rate).");
    }

    private @Nullable FuseTable attempt(int number, long seed) {
        Mix mix = number < MULTIPLYING_ATTEMPTS && !hashes.agreeIn(SHARD_BITS)
                ? Mix.multiplying(seed)
                : Mix.remixing(seed);
        FuseShape shape = shapeFor(hashes.size());
        Peeling peeling = Peeling.attempt(hashes, shape.segments(), mix);
        return peeling == null ? null : new FuseTable(shape, hashes.size(), peeling.fill(shape.fingerprintBits()));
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
