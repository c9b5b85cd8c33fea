package io.tamis.bloom;

import io.tamis.spi.provider.Kernels;
import io.tamis.spi.provider.Words;
import java.lang.invoke.MethodHandles;

/**
 * Tests and sets the eight bits of a key in its block. In lane j the bit is the top five bits of the 32-bit product of
 * the key and {@code SALTS[j]}. This is the scalar kernel; its vector subclass gives the same bits.
 */
class BlockKernel {
    /** The odd multipliers that Parquet's specification fixes. */
    static final int[] SALTS = {
        0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31
    };

    /** Keeps the top five bits of a product. */
    static final int BIT_SHIFT = 27;

    static final BlockKernel INSTANCE = Kernels.load(MethodHandles.lookup(), "VectorBlockKernel", new BlockKernel());

    /** Returns zero if all of the key's bits are set in the block. */
    long missing(Words words, int first, int key) {
        return (mask(key, 0) & ~words.get(first))
                | (mask(key, 1) & ~words.get(first + 1))
                | (mask(key, 2) & ~words.get(first + 2))
                | (mask(key, 3) & ~words.get(first + 3));
    }

    /** Answers for {@code hashes[from..to)}, whose blocks start at {@code firstWords[0..)}, and counts the hits. */
    int containsEach(Words words, int[] firstWords, long[] hashes, int from, int to, boolean[] answers) {
        int found = 0;
        for (int i = from; i < to; i++) {
            long missing = missing(words, firstWords[i - from], (int) hashes[i]);
            int hit = Long.numberOfLeadingZeros(missing) >>> 6;
            answers[i] = hit != 0;
            found += hit;
        }
        return found;
    }

    /** Sets the key's bits, for a single thread. */
    void set(Words words, int first, int key) {
        set(words, first, key, false);
    }

    static void set(Words words, int first, int key, boolean shared) {
        words.or(first, mask(key, 0), shared);
        words.or(first + 1, mask(key, 1), shared);
        words.or(first + 2, mask(key, 2), shared);
        words.or(first + 3, mask(key, 3), shared);
    }

    private static long mask(int key, int word) {
        return 1L << ((key * SALTS[2 * word]) >>> BIT_SHIFT)
                | 1L << Integer.SIZE << ((key * SALTS[2 * word + 1]) >>> BIT_SHIFT);
    }
}
