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

    /** A payload that can hand out its words as bytes. */
    public interface Source {
        /** Does what {@link FilterInput#readWords} does, for no more words than fit an array of bytes. */
        PackedBits readPacked(long count) throws IOException;
    }

    private final Words words;

    // The same bits lie in one of these two, or only in the words.
    private final byte @Nullable [] array;
    private final @Nullable ByteBuffer buffer;

    private final int offset;

    /** The last byte at which a load stays within the words. A field that starts later is read from there. */
    private final int lastStart;

    /** Whether the array is this object's own, and so is padded and may be written. */
    private final boolean padded;

    private PackedBits(Words words, byte @Nullable [] array, int offset, boolean padded, @Nullable ByteBuffer buffer) {
        this.words = words;
        this.array = array;
        this.buffer = buffer;
        this.offset = offset;
        this.lastStart = (Math.min(words.length(), MAX_ARRAY_WORDS) - 1) * Long.BYTES;
        this.padded = padded;
    }

    /** Returns this many zero words on the heap. */
    public static PackedBits allocate(long words) {
        return words > MAX_ARRAY_WORDS ? of(Words.allocate(words)) : withPadding(new byte[0], (int) words);
    }

    /** A word of padding lets a load start at any byte. */
    private static PackedBits withPadding(byte[] start, int words) {
        int length = words * Long.BYTES;
        byte[] array = Arrays.copyOf(start, length + Long.BYTES);
        return new PackedBits(Words.wrap(ByteBuffer.wrap(array, 0, length)), array, 0, true, null);
    }

    /** Uses these words as they are. Their fields may have any width up to 64 bits. */
    public static PackedBits of(Words words) {
        return new PackedBits(words, null, 0, false, null);
    }

    /** Wraps a buffer's remaining bytes, which are whole words, to be read only. */
    public static PackedBits wrap(ByteBuffer bytes) {
        Words words = Words.wrap(bytes);
        return bytes.hasArray()
                ? new PackedBits(words, bytes.array(), bytes.arrayOffset() + bytes.position(), false, null)
                : new PackedBits(words, null, 0, false, bytes.slice().order(LITTLE_ENDIAN));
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
        byte[] bytes = array;
        if (bytes != null && padded) {
            return window(bytes, bit);
        }
        int start = Math.min((int) (bit >>> 3), lastStart);
        int shift = (int) bit - start * Byte.SIZE;
        if (bytes != null) {
            return longAt(bytes, offset + start) >>> shift;
        }
        return buffer != null ? buffer.getLong(start) >>> shift : BitFields.window(words, bit, width);
    }

    /** Returns the byte with this index in the low bits, and touches no other cache line. The bits above are arbitrary. */
    public long byteAt(long index) {
        if (array != null) {
            return array[offset + (int) index];
        }
        return buffer != null ? buffer.get((int) index) : words.get((int) (index >>> 3)) >>> (index << 3);
    }

    /** Inverts the bits of the field that are set in {@code difference}, which must fit the width. */
    public void flip(long bit, int width, long difference) {
        byte[] bytes = paddedArray();
        if (bytes == null) {
            BitFields.flip(words, bit, width, difference);
            return;
        }
        int index = (int) (bit >>> 3);
        LONGS.set(bytes, index, longAt(bytes, index) ^ (difference << (bit & 7)));
    }

    /** Sets all bits to zero. */
    public void clear() {
        byte[] bytes = paddedArray();
        if (bytes == null) {
            words.clear();
        } else {
            Arrays.fill(bytes, (byte) 0);
        }
    }

    /** Returns a copy of bits on the heap, with zeros up to this many words. */
    public PackedBits copyOf(int length) {
        byte[] bytes = paddedArray();
        return bytes == null ? of(Words.of(Arrays.copyOf(words.array(), length))) : withPadding(bytes, length);
    }

    /** Returns a buffer through which bits on the heap are filled. */
    public LongBuffer asLongBuffer() {
        byte[] bytes = paddedArray();
        return bytes == null
                ? LongBuffer.wrap(words.array())
                : ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).asLongBuffer().limit(words.length());
    }
}
