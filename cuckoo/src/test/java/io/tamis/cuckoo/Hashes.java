package io.tamis.cuckoo;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import java.util.SplittableRandom;

/** Seeded hashes, and what the tests ask of filters that hold them. */
final class Hashes {
    /** A count this many standard deviations from its mean is a false alarm less than once in a million. */
    private static final double DEVIATIONS = 5.5;

    private Hashes() {}

    static FilterSpec spec(long keys, double fpr) {
        return FilterSpec.of(keys, fpr).withHasher(KeyHasher.fast()).singleThreaded();
    }

    static long[] random(long seed, int count) {
        return new SplittableRandom(seed).longs(count).toArray();
    }

    static CuckooFilter filled(FilterSpec spec, long[] hashes) {
        CuckooFilter filter = CuckooFilter.create(spec);
        filter.addHashes(hashes, 0, hashes.length);
        return filter;
    }

    /** Adds each hash of a seed {@code copies} times, and returns the number of adds before the first refusal. */
    static long fillUntilRefused(CuckooFilter filter, long seed, int copies) {
        SplittableRandom random = new SplittableRandom(seed);
        long hash = 0;
        for (long added = 0; ; added++) {
            hash = added % copies == 0 ? random.nextLong() : hash;
            if (!filter.tryAddHash(hash)) {
                return added;
            }
        }
    }

    static int found(FilterView filter, long[] hashes) {
        return filter.mightContainHashes(hashes, 0, hashes.length, new boolean[hashes.length]);
    }

    static void assertAllFound(FilterView filter, long[] hashes) {
        assertThat(found(filter, hashes)).as("keys found").isEqualTo(hashes.length);
    }

    static long field(FilterView filter, String name) {
        return filter.spec().layout("cuckoo").get(name);
    }

    static long slots(FilterView filter) {
        return field(filter, "buckets") * field(filter, "bucket-slots");
    }

    /** How far a count of rare events may stray from its mean. The constant covers the skew of small means. */
    static double allowance(double mean) {
        return DEVIATIONS * Math.sqrt(mean) + (mean < 1e-3 ? 1 : 5);
    }
}
