package io.tamis.fuse;

import io.tamis.spi.internal.table.FrozenFilter;
import io.tamis.spi.internal.table.PackedBits;

/**
 * The usual filter: on the heap, with keys, and mixed by one multiplication. It answers as {@link Slots} does in fewer
 * instructions, since it holds the array and every constant itself and has no other case to test for. Each subclass repeats
 * the entry points, so that the compiler sees its calls alone, whatever other filters a program uses.
 */
abstract sealed class FuseView extends FrozenFilter {
    /** The widest slot that lies within four bytes wherever it starts. */
    private static final int MAX_WIDTH = Integer.SIZE - (Byte.SIZE - 1);

    final byte[] bytes;
    final long seed;
    final long count;
    final int lengthBits;
    final long length;

    private FuseView(FuseTable table, boolean sharesEntries, byte[] bytes) {
        super(table, sharesEntries);
        this.bytes = bytes;
        this.seed = table.slots.mix.seed();
        this.count = table.slots.count;
        this.lengthBits = table.slots.lengthBits;
        this.length = 1L << lengthBits;
    }

    /** The quickest view that this table allows. */
    static FrozenFilter of(FuseTable table, boolean sharesEntries) {
        Slots slots = table.slots;
        byte[] bytes = slots.bits.paddedArray();
        if (bytes == null || table.keys == 0 || !slots.mix.multiplies() || slots.width > MAX_WIDTH) {
            return new FrozenFilter(table, sharesEntries);
        }
        return slots.width == Byte.SIZE
                ? new Bytes(table, sharesEntries, bytes)
                : new Packed(table, sharesEntries, bytes);
    }

    /** A slot is a byte. */
    static final class Bytes extends FuseView {
        private Bytes(FuseTable table, boolean sharesEntries, byte[] bytes) {
            super(table, sharesEntries, bytes);
        }

        private int difference(long hash) {
            long mixed = hash * seed;
            long first = Segments.first(mixed, count, lengthBits);
            long second = Segments.second(mixed, first, length);
            long third = Segments.third(mixed, first, length);
            return ((int) Mix.fold(mixed) ^ bytes[(int) first] ^ bytes[(int) second] ^ bytes[(int) third]) & 0xff;
        }

        @Override
        public boolean mightContain(long key) {
            return difference(hasher().hash(key)) == 0;
        }

        @Override
        public boolean mightContainHash(long hash) {
            return difference(hash) == 0;
        }
    }

    /** A slot starts at any bit. */
    static final class Packed extends FuseView {
        private final long width;
        private final int mask;

        private Packed(FuseTable table, boolean sharesEntries, byte[] bytes) {
            super(table, sharesEntries, bytes);
            this.width = table.slots.width;
            this.mask = (int) table.slots.mask;
        }

        private int difference(long hash) {
            long mixed = hash * seed;
            long first = Segments.first(mixed, count, lengthBits);
            long second = Segments.second(mixed, first, length);
            long third = Segments.third(mixed, first, length);
            return ((int) Mix.fold(mixed) ^ slot(first) ^ slot(second) ^ slot(third)) & mask;
        }

        private int slot(long index) {
            long bit = index * width;
            return PackedBits.intAt(bytes, (int) (bit >>> 3)) >>> ((int) bit & 7);
        }

        @Override
        public boolean mightContain(long key) {
            return difference(hasher().hash(key)) == 0;
        }

        @Override
        public boolean mightContainHash(long hash) {
            return difference(hash) == 0;
        }
    }
}
