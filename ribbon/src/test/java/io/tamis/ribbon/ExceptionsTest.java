package io.tamis.ribbon;

import static io.tamis.ribbon.Lists.NONE;
import static io.tamis.ribbon.Lists.built;
import static io.tamis.ribbon.Lists.found;
import static io.tamis.ribbon.Lists.range;
import static io.tamis.ribbon.Lists.spec;
import static io.tamis.spi.ExceptingBuilder.ANY_FPR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tamis.spi.ConflictingKeyException;
import io.tamis.spi.ExceptingBuilder;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeySink;
import io.tamis.spi.internal.table.HashLog;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExceptionsTest {
    private static final long FAR = 1L << 40;

    @Test
    void memoryDoesNotGrowWithTheExceptions() {
        SplittableRandom random = new SplittableRandom(1);
        HashLog listed = new HashLog();
        random.longs(1000).forEach(listed::add);
        SeparatorBuilder builder = new SeparatorBuilder(FilterSpec.of(1000, ANY_FPR), listed, 0);

        random.longs(1_000_000).forEach(builder::deny);

        assertThat(builder.keptKeys()).isLessThan(100_000);
    }

    /** The ideal is the least of r + 1 + exceptions / 2^r bits for each key, over the r that hold the target. */
    @ParameterizedTest
    @CsvSource({
        "10000, 100000, 0.01,  6.92",
        "10000, 1,      0.01,  6.72",
        "2000,  600000, 0.01,  10.17",
        "10000, 30000,  0.3,   3.5",
        "10000, 10000,  0.4,   2.5",
        "10000, 10000,  0.6,   2",
        "10000, 1000,   0.9,   1.1",
        "5000,  500000, any,   8.56",
        "10000, 15000,  any,   2.5",
        "10000, 7000,   any,   1.7",
        "32000, 4000,   any,   0.625"
    })
    void itIsExactForBothListsAndNearlyAsSmallAsItCanBe(int keys, int exceptions, String target, double idealBits)
            throws IOException {
        double fpr = target.equals("any") ? ANY_FPR : Double.parseDouble(target);
        FilterView built = built(spec(fpr), range(0, keys), range(FAR, exceptions));
        FilterView filter = FilterFiles.fromBytes(FilterFiles.toBytes(built));

        assertThat(found(filter, range(0, keys))).isEqualTo(keys);
        assertThat(found(filter, range(FAR, exceptions))).isZero();
        assertThat(filter.stats()).isEqualTo(built.stats());
        assertThat((double) filter.stats().bits() / keys).isBetween(0.99 * idealBits, 1.07 * idealBits);
        assertThat(filter.stats().keys()).isEqualTo(keys);
        assertThat(filter.stats().expectedFpr()).isLessThanOrEqualTo(fpr);
        assertThat(filter.stats().overfilled()).isFalse();
        assertThat(Lists.deviationsFromStatedRate(filter)).isLessThan(4);
    }

    @Test
    void theOrderAndTheRepeatsOfExceptionsLeaveNoTrace() {
        long[] repeated =
                LongStream.range(0, 200_000).map(i -> FAR + 49_999 - i % 50_000).toArray();

        assertThat(FilterFiles.toBytes(built(spec(ANY_FPR), range(0, 20_000), repeated)))
                .isEqualTo(FilterFiles.toBytes(built(spec(ANY_FPR), range(0, 20_000), range(FAR, 50_000))));
    }

    @Test
    void anEmptyListReportsNothingAndTakesNoRoom() {
        FilterView filter = built(spec(ANY_FPR), NONE, range(FAR, 1_000));

        assertThat(found(filter, range(FAR - 500, 1_000))).isZero();
        assertThat(filter.stats().bits()).isZero();
        assertThat(filter.stats().expectedFpr()).isZero();
    }

    @Test
    void theWidestSieveIsNotWidened() {
        FilterView filter = built(spec(2.4e-10), range(0, 300), range(FAR, 10));

        assertThat(found(filter, range(0, 300))).isEqualTo(300);
        assertThat(filter.stats().expectedFpr()).isBetween(1e-10, 2.4e-10);
    }

    @Test
    void onlyAFilterWithExceptionsHasTheNewLayout() throws IOException {
        for (long[] exceptions : new long[][] {NONE, range(FAR, 1)}) {
            FilterView filter = built(spec(0.01), range(0, 100), exceptions);
            byte[] file = FilterFiles.toBytes(Filters.copy(filter));

            assertThat(FilterFiles.reader()
                            .header(new ByteArrayInputStream(file))
                            .layoutVersion())
                    .isEqualTo(1 + exceptions.length);
            assertThat(new RibbonProvider().hasExceptions(filter)).isEqualTo(exceptions.length > 0);
        }
    }

    @Test
    void itsSpecGivesAPlainFilterAtTheTarget() {
        FilterSpec spec = built(spec(0.01), range(0, 5_000), range(FAR, 10)).spec();
        FilterView plain = built(spec(0.01), range(0, 5_000), NONE);
        FilterPlan plan = Filters.plan("ribbon", spec);

        assertThat(FilterFiles.toBytes(built(spec, range(0, 5_000), NONE))).isEqualTo(FilterFiles.toBytes(plain));
        assertThat(plan.bits()).isEqualTo(plain.stats().bits()).isLessThan(plan.bitsAt(6_000));
        assertThat(plan.fprAt(5_000)).isEqualTo(plain.stats().expectedFpr());
        assertThat(plan.refusesWhenFull()).isFalse();
        assertThat(plan.parameters()).isEqualTo(Map.of("exceptions", "yes", "updates", "0"));
    }

    @Test
    void everyListedKeyIsRefusedAsAnExceptionWithItsPosition() {
        ExceptingBuilder builder = Lists.builder(spec(0.01), range(0, 300));
        for (long key : range(0, 300)) {
            builder.exceptions().add(FAR + key);
            assertThatExceptionOfType(ConflictingKeyException.class)
                    .isThrownBy(() -> builder.exceptions().add(key))
                    .withMessageContaining("position " + (2 * key + 1) + " ");
        }

        assertThat(found(builder.build(), range(0, 300))).isEqualTo(300);
    }

    @Test
    void callsOutOfOrderAndABudgetAreRefused() {
        ExceptingBuilder builder = Lists.builder(spec(0.01), range(0, 10));
        KeySink exceptions = builder.exceptions();
        exceptions.add(FAR);

        assertThatIllegalStateException()
                .isThrownBy(() -> builder.add(11))
                .withMessageContaining("before the first exception");
        assertThat(builder.build()).isSameAs(builder.build());
        assertThatIllegalStateException().isThrownBy(() -> exceptions.add(FAR + 1));
        assertThatIllegalStateException()
                .isThrownBy(
                        () -> Lists.builder(FilterSpec.ofBytes(10, 1_000), NONE).exceptions())
                .withMessageContaining("memory budget");
    }

    /** Small tables often need a second seed, under which the denied keys must stay denied. */
    @Test
    void everySmallSizeIsExact() {
        for (int keys = 1; keys < 400; keys++) {
            FilterView filter = built(spec(0.6), range(0, keys), range(FAR, keys));

            assertThat(found(filter, range(0, keys))).isEqualTo(keys);
            assertThat(found(filter, range(FAR, keys))).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource({"10000000, 0.01, 7.1", "100000000, 0.9999999999999999, 9.1", "1000000000, 0.01, 12.2"})
    @Tag("large")
    void aMillionKeysMeetTheirGoals(long exceptions, double fpr, double mostBits) {
        ExceptingBuilder builder = Lists.builder(spec(fpr), range(0, 1_000_000));
        LongStream.range(FAR, FAR + exceptions).forEach(builder.exceptions()::add);
        FilterView filter = builder.build();

        assertThat(FilterFiles.sizeOf(filter) * 8 / 1e6).isLessThanOrEqualTo(mostBits);
        assertThat(found(filter, range(0, 1_000_000))).isEqualTo(1_000_000);
        assertThat(LongStream.range(FAR, FAR + exceptions).filter(filter::mightContain))
                .isEmpty();
    }
}
