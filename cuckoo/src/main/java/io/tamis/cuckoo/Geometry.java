package io.tamis.cuckoo;

import io.tamis.spi.internal.table.PackedBits;
import io.tamis.spi.provider.Words;

/**
 * The numbers that fix a table's layout, and what follows from them: its size, capacity and rate.
 *
 * @param buckets an even number with at most 24 significant bits
 * @param tailBits the part of the fingerprint that doublings may spend, one bit each
 */
record Geometry(long buckets, int bucketSlots, int fingerprintBits, int tailBits, boolean semiSorted) {
    static final int MAX_FINGERPRINT_BITS = Long.SIZE;

    /** Small tables fill unevenly. This many slots times the root of the keys, with the stash, makes up for it. */
    private static final double SLACK = 2.5;

    /** The geometry with as long a tail as the width allows and doublings up to the size limit can use. */
    static Geometry of(long buckets, int bucketSlots, int fingerprintBits, boolean semiSorted) {
        int usable = Math.max(0, Addressing.POSITION_BITS - bitLength(buckets));
        int tailBits = Math.min(fingerprintBits - minCoreBits(bucketSlots), usable);
        return new Geometry(buckets, bucketSlots, fingerprintBits, tailBits, semiSorted);
    }

    /**
     * With fewer bits, so many keys of a huge table share both buckets that it cannot be filled. Two slots per bucket
     * overflow with five such keys and not nine, so they need more.
     */
    static int minCoreBits(int bucketSlots) {
        return bucketSlots == 2 ? 9 : 7;
    }

    /** The loads of Fan et al. An unbounded search would reach 0.897, 0.980 and 0.998. */
    static double plannedLoad(int bucketSlots) {
        return switch (bucketSlots) {
            case 2 -> 0.84;
            case 4 -> 0.95;
            default -> 0.98;
        };
    }

    static long bucketsFor(long keys, int bucketSlots) {
        return roundUp((long) StrictMath.ceil(slotsFor(keys, bucketSlots) / bucketSlots));
    }

    private static double slotsFor(long keys, int bucketSlots) {
        return keys / plannedLoad(bucketSlots) + SLACK * StrictMath.sqrt((double) keys);
    }

    /** The nearest valid bucket count that is not smaller. */
    static long roundUp(long buckets) {
        long step = 1L << Math.max(1, bitLength(buckets) - Addressing.SIGNIFICANT_BITS);
        return Math.max(2, (buckets + step - 1) & -step);
    }

    static int bitLength(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value);
    }

    int coreBits() {
        return fingerprintBits - tailBits;
    }

    int bucketBits() {
        return bucketSlots * (semiSorted ? fingerprintBits - 1 : fingerprintBits);
    }

    /** How many slots of a plain bucket are read together: as many as fit a word, in equal parts. */
    int partSlots() {
        return Math.min(bucketSlots, Integer.highestOneBit(Long.SIZE / fingerprintBits));
    }

    /** Whether the buckets may lie in bytes. Semi-sorted ones gain nothing, since their writes overlap there. */
    boolean suitsBytes() {
        return !semiSorted && PackedBits.suits(fingerprintBits) && PackedBits.suits(partSlots() * fingerprintBits);
    }

    long slots() {
        return buckets * bucketSlots;
    }

    long positions() {
        return buckets << tailBits;
    }

    long bucketWords() {
        return Words.lengthFor(buckets * bucketBits());
    }

    /** Buckets and stash. */
    long bits() {
        return (bucketWords() + Stash.WORDS) * Long.SIZE;
    }

    /** The most keys that the table is sure to accept: the inverse of {@link #bucketsFor}. */
    long capacity() {
        long fits = 0;
        long tooMany = slots();
        while (tooMany - fits > 1) {
            long middle = (fits + tooMany) >>> 1;
            if (slotsFor(middle, bucketSlots) <= slots()) {
                fits = middle;
            } else {
                tooMany = middle;
            }
        }
        return fits;
    }

    /**
     * Two keys collide if they share a core and a pair of positions, or their whole hash. Doublings change neither, so
     * the rate depends on the number of keys and not on the size that the table has reached.
     */
    double fprAt(long keys) {
        double distinctFingerprints = positions() / 2.0 * (StrictMath.scalb(1.0, coreBits()) - 1);
        return -StrictMath.expm1(keys * (StrictMath.log1p(-1 / distinctFingerprints) - 0x1p-64));
    }

    /** How often the table must double to hold this many keys. It may lack the tail bits for that. */
    int doublingsFor(long keys) {
        int times = 0;
        while (StrictMath.scalb((double) slots(), times) < slotsFor(keys, bucketSlots)) {
            times++;
        }
        return times;
    }

    /** How often the table can double before it runs out of tail bits or passes the size limit. */
    int doublingsLeft() {
        int times = tailBits;
        while (times > 0 && doubled(times).bits() > Words.MAX_BITS) {
            times--;
        }
        return times;
    }

    /** The geometry after up to {@code tailBits} doublings. */
    Geometry doubled(int times) {
        return new Geometry(buckets << times, bucketSlots, fingerprintBits - times, tailBits - times, semiSorted);
    }

    Addressing addressing() {
        return new Addressing(buckets, fingerprintBits, tailBits);
    }
}
