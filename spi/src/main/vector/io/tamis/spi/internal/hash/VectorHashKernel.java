package io.tamis.spi.internal.hash;

import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.ROL;
import static jdk.incubator.vector.VectorOperators.XOR;

import io.tamis.spi.internal.table.Kernels;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** Hashes one key in each lane of the widest vector. The keys left over go to the scalar twin. */
@SuppressWarnings("UnusedMethod") // the loops are called through their handles
final class VectorHashKernel extends HashKernel {
    private static final VectorSpecies<Long> LANES = LongVector.SPECIES_PREFERRED;

    /** What SipHash mixes in after each of the five rounds of an 8-byte message: the next word, and the end mark. */
    private static final long[] NEXT_WORD = {(long) Long.BYTES << SipHash.LENGTH_SHIFT, 0, 0, 0, 0};

    private static final long[] END_MARK = {0, 0xff, 0, 0, 0};

    private final MethodHandle sipHashLanes = Kernels.loop(MethodHandles.lookup(), "sipHashLanes");
    private final MethodHandle xxh3Lanes = Kernels.loop(MethodHandles.lookup(), "xxh3Lanes");

    @Override
    public void sipHash(long k0, long k1, long[] keys, int from, int count, long[] hashes, int offset) {
        int whole = LANES.loopBound(count);
        try {
            sipHashLanes.invokeExact(k0, k1, keys, from, whole, hashes, offset);
        } catch (Throwable thrown) {
            throw Kernels.unchecked(thrown);
        }
        super.sipHash(k0, k1, keys, from + whole, count - whole, hashes, offset + whole);
    }

    @Override
    public void xxh3(long[] keys, int from, int count, long[] hashes, int offset) {
        int whole = Kernels.multipliesLongs() ? LANES.loopBound(count) : 0;
        try {
            xxh3Lanes.invokeExact(keys, from, whole, hashes, offset);
        } catch (Throwable thrown) {
            throw Kernels.unchecked(thrown);
        }
        super.xxh3(keys, from + whole, count - whole, hashes, offset + whole);
    }

    private static void sipHashLanes(long k0, long k1, long[] keys, int from, int whole, long[] hashes, int offset) {
        for (int i = 0; i < whole; i += LANES.length()) {
            LongVector word = LongVector.fromArray(LANES, keys, from + i);
            LongVector v0 = LongVector.broadcast(LANES, k0 ^ SipHash.INIT_0);
            LongVector v1 = LongVector.broadcast(LANES, k1 ^ SipHash.INIT_1);
            LongVector v2 = LongVector.broadcast(LANES, k0 ^ SipHash.INIT_2);
            LongVector v3 = LongVector.broadcast(LANES, k1 ^ SipHash.INIT_3);
            for (int round = 0; round < NEXT_WORD.length; round++) {
                v3 = v3.lanewise(XOR, word);
                v0 = v0.add(v1);
                v2 = v2.add(v3);
                v1 = v1.lanewise(ROL, 13).lanewise(XOR, v0);
                v3 = v3.lanewise(ROL, 16).lanewise(XOR, v2);
                v0 = v0.lanewise(ROL, 32).add(v3);
                v2 = v2.add(v1);
                v1 = v1.lanewise(ROL, 17).lanewise(XOR, v2);
                v3 = v3.lanewise(ROL, 21).lanewise(XOR, v0);
                v2 = v2.lanewise(ROL, 32).lanewise(XOR, END_MARK[round]);
                v0 = v0.lanewise(XOR, word);
                word = LongVector.broadcast(LANES, NEXT_WORD[round]);
            }
            v0.lanewise(XOR, v1).lanewise(XOR, v2.lanewise(XOR, v3)).intoArray(hashes, offset + i);
        }
    }

    private static void xxh3Lanes(long[] keys, int from, int whole, long[] hashes, int offset) {
        for (int i = 0; i < whole; i += LANES.length()) {
            LongVector h = LongVector.fromArray(LANES, keys, from + i)
                    .lanewise(ROL, 32)
                    .lanewise(XOR, Xxh3.FLIP);
            h = h.lanewise(XOR, h.lanewise(ROL, 49).lanewise(XOR, h.lanewise(ROL, 24)))
                    .mul(Xxh3.PRIME);
            h = h.lanewise(XOR, h.lanewise(LSHR, 35).add(Long.BYTES)).mul(Xxh3.PRIME);
            h.lanewise(XOR, h.lanewise(LSHR, 28)).intoArray(hashes, offset + i);
        }
    }
}
