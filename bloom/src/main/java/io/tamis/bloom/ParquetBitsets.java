package io.tamis.bloom;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.provider.BloomSizing;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * Converts between {@link BlockedFilter} and the bitset of an Apache Parquet Bloom filter: the bytes that follow its
 * Thrift header, and that parquet-java's {@code BloomFilter.writeTo} writes.
 *
 * <pre>{@code
 * BlockedFilter column = ParquetBitsets.read(ByteBuffer.wrap(bitset));
 * column.mightContainEach(int64Values, answers);
 * column.mightContainHash(column.hasher().hashInt(int32Value));
 * }</pre>
 *
 * <p>Parquet hashes a value's plain encoding. INT64 and BYTE_ARRAY values are the keys {@code long}, {@code String} and
 * {@code byte[]}. A DOUBLE is the {@code long} of its raw bits, so +0.0 and -0.0 differ. <b>INT32 and FLOAT values have
 * four bytes: hash them with {@link KeyHasher#hashInt}, never as a {@code long}.</b> parquet-java ignores bitsets over
 * 128 MiB.
 *
 * <p>Safe for any number of threads. A bitset has every add that had finished before {@link #write} was called.
 */
public final class ParquetBitsets {
    private static final int BLOCK_BYTES = BlockedShape.BLOCK_BITS / Byte.SIZE;

    /** A bitset does not say what it was planned for, so it is taken to be for Parquet's default rate. */
    private static final double ASSUMED_FPR = 0.01;

    private ParquetBitsets() {}

    /**
     * Copies the buffer's remaining bytes, without moving its position, into a thread-safe filter that hashes with
     * {@link KeyHasher#xxh64()}. Its capacity is what the bitset holds at a rate of 1%.
     *
     * @throws IllegalArgumentException if they are not a whole number of blocks
     */
    public static BlockedFilter read(ByteBuffer bitset) {
        int bytes = bitset.remaining();
        if (bytes == 0 || bytes % BLOCK_BYTES != 0) {
            throw new IllegalArgumentException("a Parquet bitset is a multiple of " + BLOCK_BYTES + " bytes long, but"
                    + " this one has " + bytes + ". Leave out the Thrift header that precedes it in a file.");
        }
        FilterSpec spec = FilterSpec.of(0, ASSUMED_FPR).withHasher(KeyHasher.xxh64());
        BlockedShape sized = new BlockedShape(spec, bytes / BLOCK_BYTES);
        long capacity = BloomSizing.least(keys -> sized.fprAt(keys + 1) > ASSUMED_FPR, sized.bits());
        BlockTable table = new BlockTable(new BlockedShape(spec.withKeys(capacity), sized.blocks()));
        bitset.slice()
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer()
                .get(blocks(table.payload()).array(), BlockTable.LEAD, bytes / Long.BYTES);
        return new BlockedFilter(table);
    }

    /**
     * Returns the bitset of a live, frozen or mapped {@code blocked} filter.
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

    private static Words blocks(List<Words> payload) {
        return payload.get(1);
    }
}
