package io.tamis.fuse;

import io.tamis.spi.internal.table.PackedBits;
import io.tamis.spi.provider.BitFields;
import io.tamis.spi.provider.Words;

/**
 * The slots of a table, packed without gaps from the low end of the first word, and a key's test against them. This serves
 * every table, and {@link FuseView} repeats the test for the usual ones.
 */
final class Slots {
    final PackedBits bits;
    final Mix mix;
    final long count;
    final int lengthBits;
    final int width;
    final long mask;

    Slots(PackedBits bits, Segments segments, int width, Mix mix) {
        this.bits = bits;
        this.mix = mix;
        this.count = segments.count();
        this.lengthBits = segments.lengthBits();
        this.width = width;
        this.mask = BitFields.mask(width);
    }

    static long wordsFor(long slots, int width) {
        return Words.lengthFor(slots * width);
    }

    /** The xor of a key's fingerprint and its three slots: zero for every key of the set. */
    long difference(long mixed) {
        long length = 1L << lengthBits;
        long first = Segments.first(mixed, count, lengthBits);
        long second = Segments.second(mixed, first, length);
        long third = Segments.third(mixed, first, length);
        return (mix.fingerprint(mixed, width) ^ xor(first, second, third)) & mask;
    }

    /** The xor of three slots, with arbitrary bits above it. */
    long xor(long first, long second, long third) {
        if (width == Byte.SIZE) {
            return bits.byteAt(first) ^ bits.byteAt(second) ^ bits.byteAt(third);
        }
        return bits.window(first * width, width)
                ^ bits.window(second * width, width)
                ^ bits.window(third * width, width);
    }

    /** Writes a value of the slots' width to a slot that is zero. */
    void put(long slot, long value) {
        bits.flip(slot * width, width, value);
    }
}
