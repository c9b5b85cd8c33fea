package io.tamis.bloom;

import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.provider.Scratch;
import io.tamis.spi.provider.Words;
import java.lang.invoke.MethodHandles;
import java.util.stream.LongStream;

/**
 * Tests and sets the eight bits of a key in its block. In lane j the bit is the top five bits of the 32-bit product of
 * the key and salt j. This is the scalar kernel; its vector subclass gives the same bits for batches.
 * Single keys stay scalar: inlined deep in a caller's code, vector operations turn into objects on Java 17.
 */
class BlockKernel {
    /** The odd multipliers that Parquet's specification fixes. */
    static final int SALT_0 = 0x47b6137b;

    static final int SALT_1 = 0x44974d91;
    static final int SALT_2 = 0x8824ad5b;
    static final int SALT_3 = 0xa2b7289d;
    static final int SALT_4 = 0x705495c7;
    static final int SALT_5 = 0x2df1424b;
    static final int SALT_6 = 0x9efc4947;
    static final int SALT_7 = 0x5c6bfb31;

    /** Keeps the top five bits of a product. */
    static final int BIT_SHIFT = 27;

    static final BlockKernel INSTANCE = Kernels.load(MethodHandles.lookup(), "VectorBlockKernel", new BlockKernel());

    /** 1 &lt;&lt; i at index i: on Java 17 a load is cheaper than a shift by a variable. */
    private static final long[] BITS =
            LongStream.range(0, Long.SIZE).map(i -> 1L << i).toArray();

    static int firstWord(long hash, long blocks) {
        return (int) (((hash >>> 32) * blocks) >>> 32) * BlockedShape.BLOCK_WORDS + BlockTable.LEAD;
    }

    /** Returns 1 if all of the key's bits are set in the block, and else 0. */
    static int test(Words words, int first, int key) {
        long missing = (mask(key * SALT_0, key * SALT_1) & ~words.get(first))
                | (mask(key * SALT_2, key * SALT_3) & ~words.get(first + 1))
                | (mask(key * SALT_4, key * SALT_5) & ~words.get(first + 2))
                | (mask(key * SALT_6, key * SALT_7) & ~words.get(first + 3));
        return Long.numberOfLeadingZeros(missing) >>> 6;
    }

    static void set(Words words, int first, int key, boolean atomic) {
        words.or(first, mask(key * SALT_0, key * SALT_1), atomic);
        words.or(first + 1, mask(key * SALT_2, key * SALT_3), atomic);
        words.or(first + 2, mask(key * SALT_4, key * SALT_5), atomic);
        words.or(first + 3, mask(key * SALT_6, key * SALT_7), atomic);
    }

    private static long mask(int lowProduct, int highProduct) {
        return BITS[lowProduct >>> BIT_SHIFT] | BITS[32 + (highProduct >>> BIT_SHIFT)];
    }

    /** Answers for at most {@link Scratch#SIZE} hashes, and counts the hits. */
    int containsEach(Words words, long[] hashes, int from, int to, boolean[] answers, Scratch scratch) {
        int[] firstWords = fetch(words, hashes, from, to, scratch);
        int found = 0;
        for (int i = from; i < to; i++) {
            int hit = test(words, firstWords[i - from], (int) hashes[i]);
            answers[i] = hit != 0;
            found += hit;
        }
        return found;
    }

    /** Adds at most {@link Scratch#SIZE} hashes. */
    void setEach(Words words, long[] hashes, int from, int to, boolean atomic, Scratch scratch) {
        int[] firstWords = fetch(words, hashes, from, to, scratch);
        for (int i = from; i < to; i++) {
            set(words, firstWords[i - from], (int) hashes[i], atomic);
        }
    }

    /** Returns the first word of each hash's block, and brings the blocks into the cache. */
    static int[] fetch(Words words, long[] hashes, int from, int to, Scratch scratch) {
        int[] firstWords = scratch.ints(0);
        long blocks = words.length() / BlockedShape.BLOCK_WORDS;
        for (int i = from; i < to; i++) {
            firstWords[i - from] = firstWord(hashes[i], blocks);
        }
        if (Kernels.staysInCache(words)) {
            return firstWords;
        }
        long loaded = 0;
        for (int i = 0; i < to - from; i++) {
            // Where the collector has put the array, a block may span two cache lines.
            loaded |= words.get(firstWords[i]) | words.get(firstWords[i] + BlockedShape.BLOCK_WORDS - 1);
        }
        scratch.longs(0)[0] = loaded; // or the compiler would drop the loads
        return firstWords;
    }
}
