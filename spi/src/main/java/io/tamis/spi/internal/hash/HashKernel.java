package io.tamis.spi.internal.hash;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.tamis.spi.internal.table.Kernels;
import java.lang.invoke.MethodHandles;

/** Hashes batches of {@code long} keys. This is the scalar kernel; its vector subclass gives the same bits. */
public class HashKernel {
    public static final HashKernel INSTANCE =
            Kernels.load(MethodHandles.lookup(), "VectorHashKernel", new HashKernel());

    private static final Hasher64 XXH3 = Hashing.xxh3_64();

    public void sipHash(long k0, long k1, long[] keys, int from, int count, long[] hashes, int offset) {
        for (int i = 0; i < count; i++) {
            hashes[offset + i] = SipHash.hash(k0, k1, keys[from + i]);
        }
    }

    public void xxh3(long[] keys, int from, int count, long[] hashes, int offset) {
        for (int i = 0; i < count; i++) {
            hashes[offset + i] = XXH3.hashLongToLong(keys[from + i]);
        }
    }
}
