package io.tamis.cuckoo;

import io.tamis.spi.internal.table.PackedBits;
import io.tamis.spi.provider.BitFields;
import io.tamis.spi.provider.Words;

/**
 * Semi-sorted buckets of four slots (Fan et al. 2014, section 5.2). The order of a bucket carries no information, so
 * its entries are kept in falling order. Their top four bits, the <i>prefixes</i>, then form one of only 3,876 falling
 * sequences, and 12 bits name the sequence where 16 would spell it out:
 *
 * <pre>
 *   low bits   [ code: 12 | suffix 0 | suffix 1 | suffix 2 | suffix 3 ]   high bits
 * </pre>
 */
final class SortedBuckets extends BucketTable {
    static final int SLOTS = 4;

    private static final int PREFIX_BITS = 4;
    private static final int PREFIX_MASK = 15;
    private static final int CODE_BITS = 12;
    private static final int CODES = 3876;

    /** Four prefixes for each code, slot 0 lowest. It covers all 12 bits, because a torn read can yield any code. */
    private static final char[] PREFIXES = prefixes();

    private static final Lanes PREFIX_LANES = new Lanes(SLOTS, PREFIX_BITS, 0);

    private final Words words;
    private final int suffixBits;
    private final int partSlots;
    private final int partBits;
    private final Lanes lanes;

    SortedBuckets(PackedBits bits, Geometry geometry) {
        super(bits, geometry);
        this.words = bits.words();
        this.suffixBits = entryBits - PREFIX_BITS;
        this.partSlots = Math.min(SLOTS, Integer.highestOneBit(Long.SIZE / suffixBits));
        this.partBits = partSlots * suffixBits;
        this.lanes = new Lanes(partSlots, suffixBits, geometry.tailBits());
    }

    private static char[] prefixes() {
        char[] table = new char[1 << CODE_BITS];
        for (int a = 0; a <= PREFIX_MASK; a++) {
            for (int b = 0; b <= a; b++) {
                for (int c = 0; c <= b; c++) {
                    for (int d = 0; d <= c; d++) {
                        table[code(a, b, c, d)] = (char) (a | (b << 4) | (c << 8) | (d << 12));
                    }
                }
            }
        }
        return table;
    }

    /** The rank of a falling sequence in the combinatorial number system. */
    private static int code(int a, int b, int c, int d) {
        return a * (a + 1) * (a + 2) * (a + 3) / 24 + b * (b + 1) * (b + 2) / 6 + c * (c + 1) / 2 + d;
    }

    private int codeOf(long bucket) {
        return (int) BitFields.read(words, bucket * bucketBits, CODE_BITS);
    }

    private long suffixBit(long bucket, int slot) {
        return bucket * bucketBits + CODE_BITS + (long) slot * suffixBits;
    }

    private long entry(long bucket, int prefixes, int slot) {
        long prefix = ((long) prefixes >>> (slot * PREFIX_BITS)) & PREFIX_MASK;
        return (prefix << suffixBits) | BitFields.read(words, suffixBit(bucket, slot), suffixBits);
    }

    @Override
    long get(long bucket, int slot) {
        return entry(bucket, PREFIXES[codeOf(bucket)], slot);
    }

    @Override
    long matches(long bucket, long entry) {
        int prefixes = PREFIXES[codeOf(bucket)];
        long suffixMask = BitFields.mask(suffixBits);
        long prefix = entry >>> suffixBits;
        long matches = 0;
        long suffixes = 0;
        for (int slot = 0; slot < SLOTS; slot++) {
            if ((slot & (partSlots - 1)) == 0) {
                suffixes = BitFields.window(words, suffixBit(bucket, slot), partBits);
            }
            long difference = ((suffixes ^ entry) & suffixMask) | ((prefixes ^ prefix) & PREFIX_MASK);
            matches |= difference - 1;
            suffixes >>>= suffixBits;
            prefixes >>>= PREFIX_BITS;
        }
        return matches >>> 63;
    }

    @Override
    int size(long bucket) {
        return (int) check(bucket);
    }

    @Override
    void add(long bucket, long entry) {
        int prefixes = PREFIXES[codeOf(bucket)];
        long a = entry(bucket, prefixes, 0);
        long b = entry(bucket, prefixes, 1);
        long c = entry(bucket, prefixes, 2);
        long afterA = min(a, entry);
        long afterB = min(b, afterA);
        store(bucket, max(a, entry), max(b, afterA), max(c, afterB), min(c, afterB));
    }

    @Override
    void append(long bucket, int size, long entry) {
        add(bucket, entry);
    }

    @Override
    boolean remove(long bucket, long entry) {
        int prefixes = PREFIXES[codeOf(bucket)];
        long a = entry(bucket, prefixes, 0);
        long b = entry(bucket, prefixes, 1);
        long c = entry(bucket, prefixes, 2);
        long d = entry(bucket, prefixes, 3);
        if (a == entry) {
            store(bucket, b, c, d, 0);
        } else if (b == entry) {
            store(bucket, a, c, d, 0);
        } else if (c == entry) {
            store(bucket, a, b, d, 0);
        } else if (d == entry) {
            store(bucket, a, b, c, 0);
        } else {
            return false;
        }
        return true;
    }

    private void store(long bucket, long a, long b, long c, long d) {
        BitFields.write(words, bucket * bucketBits, CODE_BITS, code(prefix(a), prefix(b), prefix(c), prefix(d)));
        storeSuffix(bucket, 0, a);
        storeSuffix(bucket, 1, b);
        storeSuffix(bucket, 2, c);
        storeSuffix(bucket, 3, d);
    }

    private void storeSuffix(long bucket, int slot, long entry) {
        BitFields.write(words, suffixBit(bucket, slot), suffixBits, entry & BitFields.mask(suffixBits));
    }

    private int prefix(long entry) {
        return (int) (entry >>> suffixBits);
    }

    private static long max(long x, long y) {
        return Math.max(x ^ Long.MIN_VALUE, y ^ Long.MIN_VALUE) ^ Long.MIN_VALUE;
    }

    private static long min(long x, long y) {
        return x ^ y ^ max(x, y);
    }

    @Override
    long countEntries() {
        long entries = 0;
        long damage = 0;
        for (long bucket = 0; bucket < buckets; bucket++) {
            long size = check(bucket);
            damage |= size;
            entries += size;
        }
        return damage < 0 ? DAMAGED : entries;
    }

    /** The size of a bucket, or {@link #DAMAGED}. */
    private long check(long bucket) {
        int code = codeOf(bucket);
        int prefixed = Long.bitCount(PREFIX_LANES.occupied(PREFIXES[code]));
        long stray = (CODES - 1L - code) >> 63;
        long closed = 0; // all ones once a part has had an empty slot
        int total = 0;
        for (int slot = 0; slot < SLOTS; slot += partSlots) {
            long part = BitFields.window(words, suffixBit(bucket, slot), partBits);
            long occupied = lanes.occupied(part) | lanes.first(Math.max(0, Math.min(partSlots, prefixed - slot)));
            int size = Long.bitCount(occupied);
            stray |= lanes.beyond(part, size) | (size & closed);
            closed |= (size - partSlots) >> 31;
            total += size;
        }
        return stray == 0 ? total : DAMAGED;
    }
}
