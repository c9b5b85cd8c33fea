package io.tamis.cuckoo;

import io.tamis.spi.provider.BitFields;
import io.tamis.spi.provider.Mixing;

/**
 * Where a key may live. A key is a <i>position</i> and a <i>core</i> that is never zero:
 *
 * <pre>
 *   position   [     bucket     | tail ]      below buckets * 2^tailBits
 *   entry              [  core  | tail ]      what the bucket stores: fingerprintBits wide
 * </pre>
 *
 * <p>The key's other position is {@code (positions - position - offset) mod positions}, which is its own inverse. The
 * offset is a hash of the core, and odd, so that the two positions differ. A doubling hands the top bit of the tail to
 * the bucket number and leaves every position and core as it was, which is why it needs no keys.
 *
 * <p>A position is the top 40 bits of a word scaled to the range. The range has at most 24 significant bits, so one
 * plain multiplication does that, where a multiply-high would take more instructions and has no vector form.
 */
sealed class Addressing permits DirectLookup {
    /** The most significant bits that the number of positions may have. */
    static final int SIGNIFICANT_BITS = 24;

    /** Positions stay below 2^35: enough to double up to the size limit, and few enough to be evenly hit. */
    static final int POSITION_BITS = 35;

    /** The widest core that the 24 bits beside the position yield evenly. Wider ones take a remix of the hash. */
    private static final int NARROW_CORE_BITS = 16;

    /** Spreads hashes that share their top bits, as those of one shard of a range-partitioned set do. */
    static final long SPREAD = 0x9E3779B97F4A7C15L;

    /** The bits of a core that its offset depends on. */
    static final int OFFSET_MASK = 511;

    /** Offsets must have no arithmetic pattern, or evictions go round in circles. A load is the cheapest such hash. */
    private static final long[] OFFSET_SEEDS = offsetSeeds();

    final long positions;
    final long oddFactor;
    final int scaleShift;
    final int tailBits;
    final long tailMask;
    final long cores;

    Addressing(long buckets, int fingerprintBits, int tailBits) {
        this.positions = buckets << tailBits;
        int twos = Long.numberOfTrailingZeros(positions);
        this.oddFactor = positions >>> twos;
        this.scaleShift = Long.SIZE - SIGNIFICANT_BITS - twos;
        this.tailBits = tailBits;
        this.tailMask = (1L << tailBits) - 1;
        this.cores = BitFields.mask(fingerprintBits - tailBits);
    }

    private static long[] offsetSeeds() {
        long[] seeds = new long[OFFSET_MASK + 1];
        for (int i = 0; i < seeds.length; i++) {
            seeds[i] = Mixing.remix(i) >>> SIGNIFICANT_BITS;
        }
        return seeds;
    }

    final boolean hasWideCores() {
        return cores >>> NARROW_CORE_BITS != 0;
    }

    final long position(long hash) {
        return scale((hash * SPREAD) >>> SIGNIFICANT_BITS);
    }

    final long core(long hash) {
        return hasWideCores() ? 1 + Mixing.reduce(Mixing.remix(hash), cores) : narrowCore(hash);
    }

    final long narrowCore(long hash) {
        return 1 + ((((hash * SPREAD) & BitFields.mask(SIGNIFICANT_BITS)) * cores) >>> SIGNIFICANT_BITS);
    }

    final long alternate(long position, long core) {
        long offset = scale(OFFSET_SEEDS[(int) core & OFFSET_MASK]) | 1;
        long other = positions - position - offset;
        return other + ((other >> 63) & positions);
    }

    private long scale(long fortyBits) {
        return (fortyBits * oddFactor) >>> scaleShift;
    }

    final long bucket(long position) {
        return position >>> tailBits;
    }

    final long entry(long position, long core) {
        return (core << tailBits) | (position & tailMask);
    }

    final long positionOf(long bucket, long entry) {
        return (bucket << tailBits) | (entry & tailMask);
    }

    final long coreOf(long entry) {
        return entry >>> tailBits;
    }

    /** Whether some key could have this position and core. */
    final boolean isPossible(long position, long core) {
        return position >= 0 && position < positions && core > 0 && core <= cores;
    }
}
