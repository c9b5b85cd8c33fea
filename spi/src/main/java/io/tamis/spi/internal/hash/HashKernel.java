package io.tamis.spi.internal.hash;

import io.tamis.spi.internal.table.Kernels;
import java.lang.invoke.MethodHandles;

/** Hashes batches of {@code long} keys. This is the scalar kernel; its vector subclass gives the same bits. */
public class HashKernel {
    public static final HashKernel INSTANCE =
            Kernels.load(MethodHandles.lookup(), "VectorHashKernel", new HashKernel());

    /** Fewer keys don't repay the start of four loops. */
    private static final int FEWEST_FOR_STAGES = 128;

    public void sipHash(long k0, long k1, long[] keys, int from, int count, long[] hashes, int offset) {
        for (int i = 0; i < count; i++) {
            hashes[offset + i] = SipHash.hash(k0, k1, keys[from + i]);
        }
    }

    public void xxh3(long[] keys, int from, int count, long[] hashes, int offset) {
        if (count >= FEWEST_FOR_STAGES) {
            System.arraycopy(keys, from, hashes, offset, count);
            Xxh3.hashInPlace(hashes, offset, offset + count);
            return;
        }
        for (int i = 0; i < count; i++) {
            hashes[offset + i] = Xxh3.hash(keys[from + i]);
        }
    }
}
