package io.tamis.spi.internal.table;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.tamis.spi.provider.BitFields;
import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Packed fields, as {@link BitFields} lays them out, of which each is read with one unaligned load: at the byte where it
 * starts, and then shifted by up to 7 bits. So a field must lie within eight bytes, as any of up to 57 bits does.
 *
 * <p>Nothing here is atomic, so it suits only tables that are locked or never change. Those beyond the 2 GiB of a {@code
 * byte[]} lie in {@link Words}, which take two loads for a field.
 */
public final class PackedBits {
    /** The most words that fit one array of bytes, with its padding. */
    static final int MAX_ARRAY_WORDS = Words.MAX_LENGTH / Long.BYTES - 1;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
    private static final byte[] NO_BYTES = {};
    private static final ByteBuffer NO_BUFFER = ByteBuffer.wrap(NO_BYTES);

    /** A payload that can hand out its words as bytes. */
    public interface Source {
        /** Does what {@link FilterInput#readWords} does, for no more words than fit an array of bytes. */
        PackedBits readPacked(long count) throws IOException;
    }

    private final Words words;
    private final byte[] array;
    private final int offset;
    private final ByteBuffer buffer;

    /** Whether the array is this object's own, and so is padded and may be written. */
    private final boolean padded;

    // A load from the array or the buffer may start below this byte. Zero for the one that does not hold the bits.
    private final long arrayReach;
    private final long bufferReach;

    private PackedBits(Words words, byte[] array, int offset, long arrayReach, ByteBuffer buffer) {
        this.words = words;
        this.array = array;
        this.offset = offset;
        this.arrayReach = arrayReach;
        this.padded = arrayReach > (long) words.length() * Long.BYTES;
        this.buffer = buffer;
        this.bufferReach = reach(buffer);
    }

    private static int reach(ByteBuffer bytes) {
        return Math.max(0, bytes.remaining() - (Long.BYTES - 1));
    }

    /** Returns this many zero words on the heap. */
    public static PackedBits allocate(long words) {
        return words > MAX_ARRAY_WORDS ? of(Words.allocate(words)) : withPadding(NO_BYTES, (int) words);
    }

    /** A word of padding lets a load start at any byte. */
    private static PackedBits withPadding(byte[] start, int words) {
        int length = words * Long.BYTES;
        byte[] array = Arrays.copyOf(start, length + Long.BYTES);
        return new PackedBits(Words.wrap(ByteBuffer.wrap(array, 0, length)), array, 0, length + 1, NO_BUFFER);
    }

    /** Uses these words as they are. Their fields may have any width up to 64 bits. */
    public static PackedBits of(Words words) {
        return new PackedBits(words, NO_BYTES, 0, 0, NO_BUFFER);
    }

    /** Wraps a buffer's remaining bytes, which are whole words, to be read only. */
    public static PackedBits wrap(ByteBuffer bytes) {
        Words words = Words.wrap(bytes);
        return bytes.hasArray()
                ? new PackedBits(words, bytes.array(), bytes.arrayOffset() + bytes.position(), reach(bytes), NO_BUFFER)
                : new PackedBits(words, NO_BYTES, 0, 0, bytes.slice().order(LITTLE_ENDIAN));
    }

    /** Reads or maps the next words of a payload. */
    public static PackedBits read(FilterInput input, long words) throws IOException {
        return input instanceof Source source && words <= MAX_ARRAY_WORDS
                ? source.readPacked(words)
                : of(input.readWords(words));
    }

    /** Tells whether every one of a row of fields of this width, which starts at a whole byte, lies within eight bytes. */
    public static boolean suits(int width) {
        return width + Byte.SIZE - Integer.lowestOneBit(width | Byte.SIZE) <= Long.SIZE;
    }

    /** Returns the same storage as words, to be saved. */
    public Words words() {
        return words;
    }

    /** Returns the array for the static reads, or null unless the bits lie in one of their own. */
    public byte @Nullable [] paddedArray() {
        return padded ? array : null;
    }

    /** Returns the eight bytes from an index on. */
    public static long longAt(byte[] bytes, int index) {
        return (long) LONGS.get(bytes, index);
    }

    /** Returns the four bytes from an index on. */
    public static int intAt(byte[] bytes, int index) {
        return (int) INTS.get(bytes, index);
    }

    /** Returns the field that starts at a bit of a padded array, with arbitrary bits above it. */
    public static long window(byte[] bytes, long bit) {
        return longAt(bytes, (int) (bit >>> 3)) >>> (bit & 7);
    }

    /** Returns the field in the low {@code width} bits. The bits above it are arbitrary. */
    public long window(long bit, int width) {
        long index = bit >>> 3;
        if (index < arrayReach) {
            return longAt(array, offset + (int) index) >>> (bit & 7);
        }
        return index < bufferReach ? buffer.getLong((int) index) >>> (bit & 7) : BitFields.window(words, bit, width);
    }

    /** Returns the byte with this index in the low bits, and touches no other cache line. The bits above are arbitrary. */
    public long byteAt(long index) {
        if (index < arrayReach) {
            return array[offset + (int) index];
        }
        return index < bufferReach ? buffer.get((int) index) : words.get((int) (index >>> 3)) >>> (index << 3);
    }

    /** Inverts the bits of the field that are set in {@code difference}, which must fit the width. */
    public void flip(long bit, int width, long difference) {
        if (!padded) {
            BitFields.flip(words, bit, width, difference);
            return;
        }
        int index = (int) (bit >>> 3);
        LONGS.set(array, index, longAt(array, index) ^ (difference << (bit & 7)));
    }

    /** Sets all bits to zero. */
    public void clear() {
        if (padded) {
            Arrays.fill(array, (byte) 0);
        } else {
            words.clear();
        }
    }

    /** Returns a copy of bits on the heap, with zeros up to this many words. */
    public PackedBits copyOf(int length) {
        return padded ? withPadding(array, length) : of(Words.of(Arrays.copyOf(words.array(), length)));
    }

    /** Returns a buffer through which bits on the heap are filled. */
    public LongBuffer asLongBuffer() {
        return padded
                ? ByteBuffer.wrap(array).order(LITTLE_ENDIAN).asLongBuffer().limit(words.length())
                : LongBuffer.wrap(words.array());
    }
}
