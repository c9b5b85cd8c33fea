package io.tamis.fuse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FuseShapeTest {
    private static final FilterSpec SPEC = FilterSpec.of(100, 0.01).withHasher(KeyHasher.fast());

    private static FuseShape plan(FilterSpec spec) {
        return (FuseShape) new FuseProvider().plan(spec);
    }

    private static FilterView build(FilterSpec spec, int keys) {
        FilterBuilder builder = FuseFilter.builder(spec);
        builder.addAll(LongStream.range(0, keys).toArray());
        return builder.build();
    }

    @Test
    void fingerprintsAreTheNarrowestThatKeepTheTarget() {
        for (int width = 1; width <= 32; width++) {
            FuseShape shape = plan(SPEC.withKeys(0).withFpr(Math.pow(2, -width)));

            assertThat(shape.fingerprintBits()).isEqualTo(width);
            assertThat(shape.promisedFpr()).isEqualTo(Math.pow(2, -width));
            assertThat(shape.fprAt(0)).isZero();
        }
        assertThat(plan(SPEC).refusesWhenFull()).isFalse();
    }

    @Test
    void moreKeysThanPlannedGetTheShapeOfAPlanForThem() {
        // The hashes of a billion keys collide often enough to cost this target a bit.
        FilterSpec spec = SPEC.withFpr(1.01 * 0x1p-30);
        FuseShape large = plan(spec.withKeys(1_000_000_000));

        assertThat(large.fingerprintBits()).isEqualTo(31);
        assertThat(plan(spec).bitsAt(1_000_000_000)).isEqualTo(large.bits());
        assertThat(plan(spec).bitsAt(1)).isEqualTo(plan(spec).bits());
        assertThat(plan(spec.withOption("fingerprint-bits", "3")).holding(1_000).fingerprintBits())
                .isEqualTo(3);
    }

    @Test
    void aPinnedLayoutIsKeptForFewerKeysAndOutgrownByMore() {
        FilterSpec pinned = build(SPEC, 100).spec();

        assertThat(build(pinned, 10).spec().layout("fuse")).isEqualTo(pinned.layout("fuse"));
        assertThat(build(pinned, 10).stats().overfilled()).isFalse();
        assertThat(build(pinned, 500).stats())
                .isEqualTo(build(SPEC.withKeys(500), 500).stats());
        assertThat(build(SPEC.withMaxKeys(100), 10).spec())
                .isEqualTo(SPEC.withKeys(10).withMaxKeys(10));
        assertThat(build(SPEC.withOption("fingerprint-bits", "1"), 100).stats().overfilled())
                .isFalse();
    }

    @Test
    void aBudgetIsUsedToItsLastByteByMoreKeysThanPlanned() {
        long bytes =
                plan(SPEC.withKeys(500).withOption("fingerprint-bits", "3")).bits() / 8;

        assertThat(build(FilterSpec.ofBytes(100, bytes), 500).spec().layout("fuse"))
                .containsEntry("fingerprint-bits", 3L);
    }

    @ParameterizedTest
    @CsvSource({"12, 2, 1, ", "13, 2, 1, 13 keys cannot fit", "0, 18, 8189, ", "0, 18, 8190, from 1 to 8189"})
    void aLayoutHasASlotForEachKeyAndFitsAnArray(long keys, long segmentBits, long segments, String refusal) {
        FilterSpec spec = SPEC.withKeys(keys)
                .withLayout("fuse", Map.of("fingerprint-bits", 7L, "segment-bits", segmentBits, "segments", segments));
        if (refusal == null) {
            assertThat(plan(spec).segments().slots()).isEqualTo((segments + 2) << segmentBits);
        } else {
            assertThatIllegalArgumentException().isThrownBy(() -> plan(spec)).withMessageContaining(refusal);
        }
    }

    @Test
    void aBuilderBuildsOnceAndThenTakesNoKey() {
        FilterBuilder builder = FuseFilter.builder(SPEC);

        assertThat(builder.build()).isSameAs(builder.build());
        assertThatIllegalStateException().isThrownBy(() -> builder.addHash(1));
        assertThatIllegalStateException().isThrownBy(() -> builder.addHashes(new long[0], 0, 0));
    }

    @Test
    void theProviderDescribesItself() {
        assertThat(new FuseProvider().description()).contains("binary fuse");
        assertThat(new FuseProvider().coordinates()).isEqualTo("io.tamis:tamis-fuse");
    }
}
