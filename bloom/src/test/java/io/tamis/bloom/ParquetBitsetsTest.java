package io.tamis.bloom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyEncoder;
import io.tamis.spi.KeyForm;
import io.tamis.spi.KeyHasher;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.format.BloomFilterAlgorithm;
import org.apache.parquet.format.BloomFilterCompression;
import org.apache.parquet.format.BloomFilterHash;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.SplitBlockAlgorithm;
import org.apache.parquet.format.Uncompressed;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.XxHash;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
    void anInt32ColumnRefusesTheLongThatJavaWidensItsValueTo() throws IOException {
        ByteBuffer bitset = ByteBuffer.wrap(parquetsBitset());
        BlockedFilter column = ParquetBitsets.read(bitset, KeyForm.of("int"));

        assertThat(IntStream.range(0, 200)).allMatch(value -> column.mightContain(value, KeyEncoder.ints()));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> column.mightContain(7))
                .withMessageContaining("KeyEncoder.ints()");
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> ParquetBitsets.read(bitset, KeyForm.of("string").ignoringCase()))
                .withMessageContaining("as it is");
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

    @ParameterizedTest
    @CsvSource({"0, 32", "10000, 16384", "12000, 16384", "13000, 32768", "100000000, 134217728"})
    void aPlannedBitsetIsTheSmallestPowerOfTwoThatKeepsTheTarget(long keys, long bytes) {
        FilterPlan plan = new BlockedProvider().plan(ParquetBitsets.spec(keys, 0.01));

        assertThat(plan.bits()).isEqualTo(8 * bytes);
        assertThat(plan.fprAt(keys)).isLessThanOrEqualTo(0.01);
        assertThat(plan.spec().hasher()).isEqualTo(KeyHasher.xxh64());
    }

    @Test
    void aBitsetThatNoReaderTakesIsNotPlanned() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ParquetBitsets.spec(110_000_000, 0.01))
                .withMessageContaining("128 MiB");
    }

    @Test
    void aBitsetCutToParquetsMaxBytesGivesParquetsAnswers() throws IOException {
        BlockSplitBloomFilter capped = new BlockSplitBloomFilter(4096, 1000);
        LongStream.range(0, 800).forEach(key -> capped.insertHash(capped.hash(key)));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        capped.writeTo(bytes);
        assertThat(bytes.size()).isEqualTo(1000);

        BlockedFilter ours = ParquetBitsets.read(ByteBuffer.wrap(bytes.toByteArray()));

        assertThat(LongStream.range(0, 20_000))
                .allMatch(key -> ours.mightContain(key) == capped.findHash(capped.hash(key)));
    }

    @ParameterizedTest
    @ValueSource(ints = {32, 1000, 1008, 1024, 1 << 20})
    void aHeaderIsRecognizedWhateverTheLength(int bytes) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        Util.writeBloomFilterHeader(
                new BloomFilterHeader(
                        bytes,
                        BloomFilterAlgorithm.BLOCK(new SplitBlockAlgorithm()),
                        BloomFilterHash.XXHASH(new XxHash()),
                        BloomFilterCompression.UNCOMPRESSED(new Uncompressed())),
                file);
        int header = file.size();
        file.write(new byte[bytes]);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> ParquetBitsets.read(ByteBuffer.wrap(file.toByteArray())))
                .withMessageContainingAll("Thrift header", "first " + header + " bytes");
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
