package io.tamis.spi.internal.hash;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * SipHash-1-3 (Aumasson and Bernstein, 2012): one round for each word of the message and three to finish. The round is
 * written out wherever it is needed, since its four words of state must stay in registers.
 */
public final class SipHash {
    static final long INIT_0 = 0x736f6d6570736575L;
    static final long INIT_1 = 0x646f72616e646f6dL;
    static final long INIT_2 = 0x6c7967656e657261L;
    static final long INIT_3 = 0x7465646279746573L;

    /** The last word holds the message's length in its top byte. */
    static final int LENGTH_SHIFT = 56;

    /** It is also a possible hash, so a caller that gets it hashes the text's bytes instead. */
    public static final long NOT_ASCII = 0;

    /** The bits of four characters that ASCII leaves clear. */
    private static final long BEYOND_ASCII = 0xff80ff80ff80ff80L;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private SipHash() {}

    static long word(byte[] bytes, int offset) {
        return (long) WORDS.get(bytes, offset);
    }

    public static long hashInt(long k0, long k1, int key) {
        long last = (long) Integer.BYTES << LENGTH_SHIFT | Integer.toUnsignedLong(key);
        return finish(k0 ^ INIT_0, k1 ^ INIT_1, k0 ^ INIT_2, k1 ^ INIT_3, last);
    }

    /** Hashes {@code long} keys under one secret. The steps of the first round that no key enters are taken once. */
    public static final class OfLongs {
        private final long v0;
        private final long v1;
        private final long v2;
        private final long v3;

        public OfLongs(long k0, long k1) {
            long sum = (k0 ^ INIT_0) + (k1 ^ INIT_1);
            this.v0 = Long.rotateLeft(sum, 32);
            this.v1 = Long.rotateLeft(k1 ^ INIT_1, 13) ^ sum;
            this.v2 = k0 ^ INIT_2;
            this.v3 = k1 ^ INIT_3;
        }

        public long hash(long key) {
            return resume(v0, v1, v2, v3, key);
        }
    }

    public static long hash(long k0, long k1, long key) {
        long v1 = k1 ^ INIT_1;
        long sum = (k0 ^ INIT_0) + v1;
        return resume(Long.rotateLeft(sum, 32), Long.rotateLeft(v1, 13) ^ sum, k0 ^ INIT_2, k1 ^ INIT_3, key);
    }

    /** Goes on from the state that {@link OfLongs} keeps. */
    private static long resume(long v0, long v1, long v2, long v3, long key) {
        v3 ^= key;
        v2 += v3;
        v3 = Long.rotateLeft(v3, 16) ^ v2;
        v0 += v3;
        v2 += v1;
        v1 = Long.rotateLeft(v1, 17) ^ v2;
        v3 = Long.rotateLeft(v3, 21) ^ v0;
        return finish(v0 ^ key, v1, Long.rotateLeft(v2, 32), v3, (long) Long.BYTES << LENGTH_SHIFT);
    }

    public static long hash(long k0, long k1, long first, long second) {
        long v0 = k0 ^ INIT_0;
        long v1 = k1 ^ INIT_1;
        long v2 = k0 ^ INIT_2;
        long v3 = k1 ^ INIT_3;
        long word = first;
        for (int round = 0; round < 2; round++) {
            v3 ^= word;
            v0 += v1;
            v2 += v3;
            v1 = Long.rotateLeft(v1, 13) ^ v0;
            v3 = Long.rotateLeft(v3, 16) ^ v2;
            v0 = Long.rotateLeft(v0, 32) + v3;
            v2 += v1;
            v1 = Long.rotateLeft(v1, 17) ^ v2;
            v3 = Long.rotateLeft(v3, 21) ^ v0;
            v2 = Long.rotateLeft(v2, 32);
            v0 ^= word;
            word = second;
        }
        return finish(v0, v1, v2, v3, (2L * Long.BYTES) << LENGTH_SHIFT);
    }

    public static long hash(long k0, long k1, byte[] key, int offset, int length) {
        long v0 = k0 ^ INIT_0;
        long v1 = k1 ^ INIT_1;
        long v2 = k0 ^ INIT_2;
        long v3 = k1 ^ INIT_3;
        int tailStart = offset + (length & -Long.BYTES);
        for (int i = offset; i < tailStart; i += Long.BYTES) {
            long word = word(key, i);
            v3 ^= word;
            v0 += v1;
            v2 += v3;
            v1 = Long.rotateLeft(v1, 13) ^ v0;
            v3 = Long.rotateLeft(v3, 16) ^ v2;
            v0 = Long.rotateLeft(v0, 32) + v3;
            v2 += v1;
            v1 = Long.rotateLeft(v1, 17) ^ v2;
            v3 = Long.rotateLeft(v3, 21) ^ v0;
            v2 = Long.rotateLeft(v2, 32);
            v0 ^= word;
        }
        return finish(v0, v1, v2, v3, (long) length << LENGTH_SHIFT | tail(key, offset, length));
    }

    /** Hashes the bytes of an ASCII text straight from its characters. Returns {@link #NOT_ASCII} for any other text. */
    public static long hashAscii(long k0, long k1, String key) {
        long v0 = k0 ^ INIT_0;
        long v1 = k1 ^ INIT_1;
        long v2 = k0 ^ INIT_2;
        long v3 = k1 ^ INIT_3;
        int length = key.length();
        int tailStart = length & -Long.BYTES;
        long seen = 0;
        for (int i = 0; i < tailStart; i += Long.BYTES) {
            long even = everyOtherChar(key, i);
            long odd = everyOtherChar(key, i + 1);
            seen |= even | odd;
            long word = even | odd << Byte.SIZE;
            v3 ^= word;
            v0 += v1;
            v2 += v3;
            v1 = Long.rotateLeft(v1, 13) ^ v0;
            v3 = Long.rotateLeft(v3, 16) ^ v2;
            v0 = Long.rotateLeft(v0, 32) + v3;
            v2 += v1;
            v1 = Long.rotateLeft(v1, 17) ^ v2;
            v3 = Long.rotateLeft(v3, 21) ^ v0;
            v2 = Long.rotateLeft(v2, 32);
            v0 ^= word;
        }
        long tail = 0;
        for (int i = length - 1; i >= tailStart; i--) {
            char next = key.charAt(i);
            seen |= next;
            tail = tail << Byte.SIZE | next;
        }
        return (seen & BEYOND_ASCII) != 0 ? NOT_ASCII : finish(v0, v1, v2, v3, (long) length << LENGTH_SHIFT | tail);
    }

    private static long everyOtherChar(String key, int from) {
        return key.charAt(from)
                | (long) key.charAt(from + 2) << 16
                | (long) key.charAt(from + 4) << 32
                | (long) key.charAt(from + 6) << 48;
    }

    /** Returns the up to seven bytes that follow the last whole word. */
    private static long tail(byte[] key, int offset, int length) {
        if (length >= Long.BYTES) {
            return word(key, offset + length - Long.BYTES) >>> Byte.SIZE >>> (Byte.SIZE * (~length & 7));
        }
        long tail = 0;
        for (int i = length - 1; i >= 0; i--) {
            tail = tail << Byte.SIZE | Byte.toUnsignedLong(key[offset + i]);
        }
        return tail;
    }

    /** Takes in the last word, then runs the three closing rounds. */
    private static long finish(long v0, long v1, long v2, long v3, long last) {
        long afterRound = last;
        long closing = 0xff;
        v3 ^= last;
        for (int round = 0; round < 4; round++) {
            v0 += v1;
            v2 += v3;
            v1 = Long.rotateLeft(v1, 13) ^ v0;
            v3 = Long.rotateLeft(v3, 16) ^ v2;
            v0 = Long.rotateLeft(v0, 32) + v3;
            v2 += v1;
            v1 = Long.rotateLeft(v1, 17) ^ v2;
            v3 = Long.rotateLeft(v3, 21) ^ v0;
            v2 = Long.rotateLeft(v2, 32) ^ closing;
            v0 ^= afterRound;
            afterRound = 0;
            closing = 0;
        }
        return v0 ^ v1 ^ v2 ^ v3;
    }
}
