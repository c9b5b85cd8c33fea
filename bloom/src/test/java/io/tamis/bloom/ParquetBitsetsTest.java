package io.tamis.bloom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;

class ParquetBitsetsTest {
    private static final int BLOCKS = 37;
    private static final FilterSpec SPEC =
            FilterSpec.of(900, 0.01).withHasher(KeyHasher.xxh64()).withOption("blocks", "" + BLOCKS);

    private final BlockSplitBloomFilter parquet = new BlockSplitBloomFilter(new byte[BLOCKS * 32]);

    private byte[] parquetsBitset() throws IOException {
        for (int i = 0; i < 200; i++) {
            parquet.insertHash(parquet.hash((long) i));
            parquet.insertHash(parquet.hash(i));
            parquet.insertHash(parquet.hash(i + 0.5));
            parquet.insertHash(parquet.hash(Binary.fromString("é" + i)));
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        parquet.writeTo(bytes);
        return bytes.toByteArray();
    }

    @Test
    void theSameKeysGiveTheSameBytes() throws IOException {
        byte[] expected = parquetsBitset();
        for (FilterSpec spec : List.of(SPEC, SPEC.singleThreaded())) {
            BlockedFilter ours = BlockedFilter.create(spec);
            ours.addAll(LongStream.range(0, 200).toArray());
            for (int i = 0; i < 200; i++) {
                ours.addHash(ours.hasher().hashInt(i));
                ours.add(Double.doubleToRawLongBits(i + 0.5));
                ours.add("é" + i);
            }
            assertThat(ParquetBitsets.write(ours.freeze())).isEqualTo(expected);
        }
    }

    @Test
    void parquetsBitsetGivesParquetsAnswers() throws IOException {
        byte[] bitset = parquetsBitset();
        BlockedFilter ours = ParquetBitsets.read(
                ByteBuffer.allocate(bitset.length + 15).put(15, bitset).position(15));
        long[] probes = LongStream.range(0, 20_000).toArray();
        boolean[] answers = new boolean[probes.length];

        assertThat(ours.mightContainEach(probes, answers)).isBetween(201, 500);
        assertThat(IntStream.range(0, probes.length))
                .allMatch(i -> answers[i] == parquet.findHash(parquet.hash(probes[i])));
        assertThat(ours.stats().capacity()).isCloseTo((long) (BLOCKS * 256 / 10.53), withinPercentage(2));
        assertThat(ParquetBitsets.write(ours)).isEqualTo(bitset);
    }

    @Test
    void whatParquetCouldNotUseIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ParquetBitsets.read(ByteBuffer.allocate(1040)))
                .withMessageContaining("Thrift header");
        assertThatIllegalArgumentException().isThrownBy(() -> ParquetBitsets.read(ByteBuffer.allocate(0)));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ParquetBitsets.write(BlockedFilter.create(SPEC.withHasher(KeyHasher.fast()))))
                .withMessageContaining("xxh64()");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ParquetBitsets.write(
                        BloomFilter.create(FilterSpec.of(1, 0.1).withHasher(KeyHasher.xxh64()))));
    }
}
