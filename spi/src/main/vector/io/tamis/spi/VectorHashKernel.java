package io.tamis.spi;

import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Hashes one key in each lane of the widest vector. The keys left over go to the scalar twin. */
final class VectorHashKernel extends HashKernel {
    private static final VectorSpecies<Long> LANES = LongVector.SPECIES_PREFERRED;

    /** What SipHash mixes in after each of the five rounds of an 8-byte message: the next word, and the end mark. */
    private static final long[] NEXT_WORD = {(long) Long.BYTES << SipHash.LENGTH_SHIFT, 0, 0, 0, 0};

    private static final long[] END_MARK = {0, 0xff, 0, 0, 0};

    /** XXH3's constants for inputs of 4 to 8 bytes: two words of its default secret, xored, and its multiplier. */
    private static final long XXH3_FLIP = 0x1cad21f72c81017cL ^ 0xdb979083e96dd4deL;

    private static final long XXH3_PRIME = 0x9fb21c651e98df25L;

    /** Narrower instruction sets have no 64-bit multiply, and emulating it loses to scalar code. */
    private static final boolean MULTIPLIES_LONGS = LANES.vectorBitSize() >= 512;

    @Override
    void sipHash(long k0, long k1, long[] keys, int from, int count, long[] hashes, int offset) {
        int whole = LANES.loopBound(count);
        for (int i = 0; i < whole; i += LANES.length()) {
            LongVector word = LongVector.fromArray(LANES, keys, from + i);
            LongVector v0 = LongVector.broadcast(LANES, k0 ^ SipHash.INIT_0);
            LongVector v1 = LongVector.broadcast(LANES, k1 ^ SipHash.INIT_1);
            LongVector v2 = LongVector.broadcast(LANES, k0 ^ SipHash.INIT_2);
            LongVector v3 = LongVector.broadcast(LANES, k1 ^ SipHash.INIT_3);
            for (int round = 0; round < NEXT_WORD.length; round++) {
                v3 = xor(v3, word);
                v0 = v0.add(v1);
                v2 = v2.add(v3);
                v1 = xor(rotate(v1, 13), v0);
                v3 = xor(rotate(v3, 16), v2);
                v0 = rotate(v0, 32).add(v3);
                v2 = v2.add(v1);
                v1 = xor(rotate(v1, 17), v2);
                v3 = xor(rotate(v3, 21), v0);
                v2 = rotate(v2, 32).lanewise(VectorOperators.XOR, END_MARK[round]);
                v0 = xor(v0, word);
                word = LongVector.broadcast(LANES, NEXT_WORD[round]);
            }
            xor(xor(v0, v1), xor(v2, v3)).intoArray(hashes, offset + i);
        }
        super.sipHash(k0, k1, keys, from + whole, count - whole, hashes, offset + whole);
    }

    @Override
    void xxh3(long[] keys, int from, int count, long[] hashes, int offset) {
        int whole = MULTIPLIES_LONGS ? LANES.loopBound(count) : 0;
        for (int i = 0; i < whole; i += LANES.length()) {
            LongVector h =
                    rotate(LongVector.fromArray(LANES, keys, from + i), 32).lanewise(VectorOperators.XOR, XXH3_FLIP);
            h = xor(h, xor(rotate(h, 49), rotate(h, 24))).mul(XXH3_PRIME);
            h = xor(h, h.lanewise(VectorOperators.LSHR, 35).add(Long.BYTES)).mul(XXH3_PRIME);
            xor(h, h.lanewise(VectorOperators.LSHR, 28)).intoArray(hashes, offset + i);
        }
        super.xxh3(keys, from + whole, count - whole, hashes, offset + whole);
    }

    private static LongVector xor(LongVector a, LongVector b) {
        return a.lanewise(VectorOperators.XOR, b);
    }

    private static LongVector rotate(LongVector lanes, int distance) {
        return lanes.lanewise(VectorOperators.ROL, distance);
    }
}
