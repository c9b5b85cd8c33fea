package io.tamis.tck;

import static org.assertj.core.api.Assertions.fail;

import io.tamis.spi.FilterView;
import io.tamis.spi.MembershipFilter;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** Seeded hashes, and what the properties do with arrays of them. Different seeds give different hashes. */
final class Hashes {
    static final long[] EXTREMES = {0, -1, 1, Long.MIN_VALUE, Long.MAX_VALUE, 0xFFFF_FFFFL, 0xFFFF_FFFF_0000_0000L};

    private static final int BATCH = 4096;

    private Hashes() {}

    static long[] random(long seed, int count) {
        SplittableRandom random = new SplittableRandom(seed);
        long[] hashes = new long[count];
        Arrays.setAll(hashes, i -> random.nextLong());
        return hashes;
    }

    static long[] concat(long[]... parts) {
        return Arrays.stream(parts).flatMapToLong(Arrays::stream).toArray();
    }

    static long[] without(long[] hashes, long[] others) {
        long[] sorted = Arrays.stream(others).sorted().toArray();
        return Arrays.stream(hashes)
                .filter(hash -> Arrays.binarySearch(sorted, hash) < 0)
                .toArray();
    }

    static long[] copies(long hash, int count) {
        long[] hashes = new long[count];
        Arrays.fill(hashes, hash);
        return hashes;
    }

    /** Offers each hash once, in order, and returns those that were accepted. */
    static long[] offer(MembershipFilter filter, long[] hashes) {
        LongStream.Builder accepted = LongStream.builder();
        for (long hash : hashes) {
            if (filter.tryAddHash(hash)) {
                accepted.add(hash);
            }
        }
        return accepted.build().toArray();
    }

    static boolean[] answers(FilterView filter, long[] hashes) {
        boolean[] answers = new boolean[hashes.length];
        for (int i = 0; i < hashes.length; i++) {
            answers[i] = filter.mightContainHash(hashes[i]);
        }
        return answers;
    }

    /** Asks both one at a time and as a batch. */
    static void assertAllFound(FilterView filter, long[] hashes) {
        boolean[] inBatch = new boolean[hashes.length];
        filter.mightContainHashes(hashes, 0, hashes.length, inBatch);
        for (int i = 0; i < hashes.length; i++) {
            boolean alone = filter.mightContainHash(hashes[i]);
            if (!alone || !inBatch[i]) {
                fail(
                        "false negative: %s lost hash %#x, number %d of %d, in a %s lookup",
                        filter.variant(), hashes[i], i, hashes.length, alone ? "batch" : "single");
            }
        }
    }

    /** Asks both one at a time and as a batch. */
    static void assertNoneFound(FilterView filter, long[] hashes) {
        long alone = Arrays.stream(hashes).filter(filter::mightContainHash).count();
        int inBatch = filter.mightContainHashes(hashes, 0, hashes.length, new boolean[hashes.length]);
        if (alone + inBatch > 0) {
            fail("%s reports %d keys that it must not, and %d in a batch", filter.variant(), alone, inBatch);
        }
    }

    /** Probes with hashes that {@link #random} gives for no small seed. */
    static long falsePositives(FilterView filter, long seed, long probes) {
        SplittableRandom random = new SplittableRandom(seed).split();
        long[] hashes = new long[BATCH];
        boolean[] answers = new boolean[BATCH];
        long hits = 0;
        for (long done = 0; done < probes; done += BATCH) {
            int count = (int) Math.min(BATCH, probes - done);
            for (int i = 0; i < count; i++) {
                hashes[i] = random.nextLong();
            }
            hits += filter.mightContainHashes(hashes, 0, count, answers);
        }
        return hits;
    }
}
