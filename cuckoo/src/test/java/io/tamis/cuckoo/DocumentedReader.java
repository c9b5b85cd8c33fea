package io.tamis.cuckoo;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A lookup as docs/format/cuckoo.md describes it, bit by bit and with no code of the filter's. */
final class DocumentedReader {
    private static final List<int[]> PREFIXES = fallingSequences();

    private final long[] payload;
    private final int slots;
    private final int width;
    private final int tailBits;
    private final boolean semiSorted;
    private final long positions;

    DocumentedReader(Map<String, Long> layout, long[] payload) {
        this.payload = payload;
        this.slots = layout.get("bucket-slots").intValue();
        this.width = layout.get("fingerprint-bits").intValue();
        this.tailBits = layout.get("tail-bits").intValue();
        this.semiSorted = layout.get("semi-sorted") == 1;
        this.positions = layout.get("buckets") << tailBits;
    }

    boolean mightContain(long hash) {
        long spread = hash * 0x9E3779B97F4A7C15L;
        long cores = (1L << (width - tailBits)) - 1;
        long core = 1
                + (width - tailBits <= 16 ? scale(spread & 0xFFFFFF, cores, 24) : scale(remix(hash) >>> 1, cores, 63));
        long first = scale(spread >>> 24, positions, 40);
        long offset = scale(remix(core % 512) >>> 24, positions, 40) | 1;
        long second = Math.floorMod(positions - first - offset, positions);
        for (int pair = 0; pair < 4; pair++) {
            if (payload[1 + 2 * pair] == Math.min(first, second) && payload[2 + 2 * pair] == core) {
                return true;
            }
        }
        return holds(first, core) || holds(second, core);
    }

    private boolean holds(long position, long core) {
        long bucket = position >> tailBits;
        long entry = (core << tailBits) + position % (1L << tailBits);
        for (int slot = 0; slot < slots; slot++) {
            if (entry(bucket, slot) == entry) {
                return true;
            }
        }
        return false;
    }

    private long entry(long bucket, int slot) {
        if (!semiSorted) {
            return field((bucket * slots + slot) * width, width);
        }
        long start = bucket * 4 * (width - 1);
        long prefix = PREFIXES.get((int) field(start, 12))[slot];
        return (prefix << (width - 4)) + field(start + 12 + (long) slot * (width - 4), width - 4);
    }

    private long field(long start, int bits) {
        long value = 0;
        for (int i = 0; i < bits; i++) {
            value |= ((payload[9 + (int) ((start + i) / 64)] >>> ((start + i) % 64)) & 1) << i;
        }
        return value;
    }

    private static long scale(long value, long range, int bits) {
        return BigInteger.valueOf(value)
                .multiply(BigInteger.valueOf(range))
                .shiftRight(bits)
                .longValueExact();
    }

    private static long remix(long value) {
        long z = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }

    /** In lexicographic order. */
    private static List<int[]> fallingSequences() {
        List<int[]> sequences = new ArrayList<>();
        for (int digits = 0; digits < 1 << 16; digits++) {
            int[] p = {digits >> 12, (digits >> 8) & 15, (digits >> 4) & 15, digits & 15};
            if (p[0] >= p[1] && p[1] >= p[2] && p[2] >= p[3]) {
                sequences.add(p);
            }
        }
        return sequences;
    }
}
