package io.tamis.bloom;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyForm;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.provider.BloomSizing;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;

/**
 * Converts between {@link BlockedFilter} and the bitset of an Apache Parquet Bloom filter: the bytes that follow its
 * Thrift header, and that parquet-java's {@code BloomFilter.writeTo} writes.
 *
 * <pre>{@code
 * BlockedFilter column = ParquetBitsets.read(ByteBuffer.wrap(bitset), KeyForm.of("long"));
 * column.mightContainEach(int64Values, answers);
 * }</pre>
 *
 * <p>Parquet hashes a value's plain encoding. So the key type is {@code long} for INT64 and for the raw bits of a DOUBLE,
 * {@code int} for INT32 and for the raw bits of a FLOAT, and {@code binary} for BYTE_ARRAY.
 *
 * <p>To write a bitset, plan its filter with {@link #spec}: not every reader takes every size.
 *
 * <p>Safe for any number of threads. A bitset has every add that had finished before {@link #write} was called.
 */
public final class ParquetBitsets {
    private static final int BLOCK_BYTES = BlockedShape.BLOCK_BITS / Byte.SIZE;

    /** A bitset does not say what it was planned for, so it is taken to be for Parquet's default rate. */
    private static final double ASSUMED_FPR = 0.01;

    /** Arrow C++ refuses a larger bitset, and parquet-java ignores it. */
    private static final long MAX_PORTABLE_BYTES = 128 << 20;

    /**
     * A Thrift header is the tag of the bitset's length, that length in one to five bytes, and these bytes, which say
     * "split blocks, XXH64, uncompressed".
     */
    private static final ByteBuffer HEADER_END = ByteBuffer.wrap(HexFormat.of().parseHex("1c1c00001c1c00001c1c000000"));

    private static final int SHORTEST_HEADER = 15;
    private static final int LONGEST_HEADER = 19;

    private ParquetBitsets() {}

    /**
     * Plans a {@code blocked} filter whose bitset every Parquet reader takes. It hashes with {@link KeyHasher#xxh64()},
     * and its size is the smallest power of two that keeps the target, since Arrow C++ reads no other sizes. The size is
     * set through the option {@code blocks}, so {@code withKeys} and {@code withFpr} don't change it.
     *
     * @throws IllegalArgumentException if the bitset would be larger than 128 MiB
     */
    public static FilterSpec spec(long keys, double fpr) {
        FilterSpec spec = FilterSpec.of(keys, fpr).withHasher(KeyHasher.xxh64());
        long needed = new BlockedProvider().plan(spec).bits() / BlockedShape.BLOCK_BITS;
        long blocks = Long.highestOneBit(2 * needed - 1);
        if (blocks * BLOCK_BYTES > MAX_PORTABLE_BYTES) {
            throw new IllegalArgumentException(keys + " keys at a false-positive rate of " + fpr + " need "
                    + needed * BLOCK_BYTES + " bytes, and Parquet's readers take at most 128 MiB. Write smaller row"
                    + " groups, or accept a higher rate.");
        }
        return spec.withOption(BlockedShape.BLOCKS, Long.toString(blocks));
    }

    /**
     * Copies the buffer's remaining bytes, without moving its position, into a thread-safe filter that hashes with
     * {@link KeyHasher#xxh64()}. Its capacity is what the bitset holds at a false-positive rate of 1%.
     *
     * <p>parquet-java writes a part of a block at the end if its {@code max.bytes} is not a multiple of 32. It never uses
     * those bytes, and they are left out here too.
     *
     * @param form the column's type, which a bitset does not record
     * @throws IllegalArgumentException if there is no whole block, or the bytes seem to include the Thrift header
     */
    public static BlockedFilter read(ByteBuffer bitset, KeyForm form) {
        int bytes = wholeBlocks(bitset) * BLOCK_BYTES;
        FilterSpec spec =
                FilterSpec.of(0, ASSUMED_FPR).withHasher(KeyHasher.xxh64()).withKeyForm(form);
        if (!spec.hasher().equals(KeyHasher.xxh64())) {
            throw new IllegalArgumentException(
                    "Parquet hashes text as it is, and the key form \"" + form + "\" would change it.");
        }
        BlockedShape sized = new BlockedShape(spec, bytes / BLOCK_BYTES);
        long capacity = BloomSizing.least(keys -> sized.fprAt(keys + 1) > ASSUMED_FPR, sized.bits());
        BlockTable table = new BlockTable(new BlockedShape(spec.withKeys(capacity), sized.blocks()));
        bitset.slice()
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer()
                .get(blocks(table.payload()).array(), BlockTable.LEAD, bytes / Long.BYTES);
        return new BlockedFilter(table);
    }

    /** Reads a bitset into a filter that takes every kind of key, for a caller who has hashed the values already. */
    public static BlockedFilter read(ByteBuffer bitset) {
        return read(bitset, KeyForm.NONE);
    }

    /**
     * Returns the bitset of a live, frozen or mapped {@code blocked} filter. parquet-java reads any size up to 128 MiB,
     * and Arrow C++ only the sizes that {@link #spec} plans.
     *
     * @throws IllegalArgumentException unless it hashes with {@link KeyHasher#xxh64()} and is smaller than 2 GiB
     */
    public static byte[] write(FilterView filter) {
        if (!filter.variant().equals(BlockedShape.NAME) || !filter.hasher().equals(KeyHasher.xxh64())) {
            throw new IllegalArgumentException(
                    "Parquet reads only blocked filters with the hasher KeyHasher.xxh64(), but this is "
                            + filter.variant() + " with the hasher " + filter.hasher() + ".");
        }
        BlockedProvider provider = new BlockedProvider();
        long bytes = provider.plan(filter.spec()).bits() / Byte.SIZE;
        if (bytes > Integer.MAX_VALUE) {
            throw new IllegalArgumentException(
                    "a Parquet bitset is smaller than 2 GiB, but this has " + bytes + " bytes.");
        }
        ByteBuffer bitset = ByteBuffer.allocate((int) bytes).order(ByteOrder.LITTLE_ENDIAN);
        try {
            provider.write(filter, (spec, payload) -> blocks(payload).copyTo(BlockTable.LEAD, bitset.asLongBuffer()));
        } catch (IOException e) {
            throw new AssertionError("a copy in memory does no I/O", e);
        }
        return bitset.array();
    }

    /** A bitset that is read with its header loses its keys, so a length that a header would explain is refused too. */
    private static int wholeBlocks(ByteBuffer bitset) {
        int bytes = bitset.remaining();
        int spare = bytes % BLOCK_BYTES;
        if (bytes < BLOCK_BYTES) {
            throw new IllegalArgumentException(
                    "a Parquet bitset has at least " + BLOCK_BYTES + " bytes, but this one has " + bytes + ".");
        }
        for (int header = SHORTEST_HEADER; header <= LONGEST_HEADER; header++) {
            int end = bitset.position() + header - HEADER_END.capacity();
            if (bitset.slice(end, HEADER_END.capacity()).equals(HEADER_END)) {
                throw new IllegalArgumentException("these bytes start with the Thrift header that precedes a Parquet"
                        + " bitset in a file. Leave out the first " + header + " bytes.");
            }
        }
        if (spare >= SHORTEST_HEADER && spare <= LONGEST_HEADER) {
            throw new IllegalArgumentException("this Parquet bitset has " + bytes + " bytes, which is " + spare
                    + " more than a whole number of blocks. If parquet-java wrote it with that max.bytes, pass the first "
                    + (bytes - spare) + ". If those " + spare + " bytes are a Thrift header, leave it out.");
        }
        return bytes / BLOCK_BYTES;
    }

    private static Words blocks(List<Words> payload) {
        return payload.get(1);
    }
}
