package io.tamis.ribbon;

import static io.tamis.ribbon.Lists.NONE;
import static io.tamis.ribbon.Lists.built;
import static io.tamis.ribbon.Lists.diff;
import static io.tamis.ribbon.Lists.found;
import static io.tamis.ribbon.Lists.range;
import static io.tamis.ribbon.Lists.spec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tamis.spi.ConflictingKeyException;
import io.tamis.spi.ExceptingBuilder;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.UpdateBuilder;
import java.io.IOException;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class UpdatesTest {
    private static final long[] POPULAR = range(1L << 40, 5_000);

    @Test
    void everyDayHasItsListAndNeitherTheDelistedKeysNorTheExceptions() throws IOException {
        FilterView filter = built(spec(0.2), range(0, 2_000), POPULAR);
        for (int day = 1; day <= 12; day++) {
            long[] list = range(100L * day, 2_000 + day);
            long bitsBefore = filter.stats().bits();
            byte[] update = diff(filter, range(100L * (day - 1), 1_999 + day), list, POPULAR)
                    .build();
            filter = FilterFiles.fromBytes(FilterFiles.toBytes(Filters.patch(filter, update)));

            assertThat(found(filter, list)).isEqualTo(list.length);
            assertThat(found(filter, range(100L * (day - 1), 100))).isZero();
            assertThat(found(filter, POPULAR)).isZero();
            assertThat(filter.stats().keys()).isEqualTo(list.length);
            assertThat(filter.stats().bits() - bitsBefore).isBetween(4L * update.length, 8L * update.length);
        }
        assertThat(filter.spec().layout("ribbon")).isEqualTo(Map.of("exceptions", 1L, "updates", 12L));
        assertThat(Lists.deviationsFromStatedRate(filter)).isLessThan(4);
    }

    /** An added key takes log2(128 / 1%) = 13.6 bits, and one of fifty is removed with 5 + 1 + 50 / 32 = 7.6. */
    @Test
    void anUpdateTakesLittleMoreThanItsChangesMust() {
        FilterView filter = built(spec(0.01), range(0, 50_000), NONE);
        byte[] update =
                diff(filter, range(0, 50_000), range(1_000, 50_000), NONE).build();

        assertThat(update.length * 8 / 1_000.0).isBetween(21.2, 26.0);
    }

    @Test
    void aPlainFilterCanBeGivenExceptions() throws IOException {
        FilterView plain = built(spec(0.1), range(0, 500), NONE);
        assertThat(found(plain, POPULAR)).isGreaterThan(300);

        FilterView patched = Filters.patch(
                plain, diff(plain, range(0, 500), range(0, 500), POPULAR).build());

        assertThat(found(patched, POPULAR)).isZero();
        assertThat(found(patched, range(0, 500))).isEqualTo(500);
        assertThatIllegalStateException()
                .isThrownBy(diff(patched, range(0, 500), range(0, 501), NONE)::build)
                .withMessageContaining("has exceptions");
    }

    @Test
    void mostOfAListCanBeDelistedAndAnExceptionListed() throws IOException {
        FilterView filter = built(spec(0.05), range(0, 5_000), POPULAR);
        long[] list = LongStream.concat(LongStream.range(0, 100), LongStream.of(POPULAR[0]))
                .toArray();

        FilterView patched = Filters.patch(
                filter,
                diff(filter, range(0, 5_000), list, range(POPULAR[1], 10)).build());

        assertThat(found(patched, list)).isEqualTo(101);
        assertThat(found(patched, range(100, 4_900))).isZero();
        assertThat(Lists.deviationsFromStatedRate(patched)).isLessThan(4);
    }

    @Test
    void aNewFullFileIsDueBeforeTheRateIsAQuarterOverItsTarget() throws IOException {
        FilterView filter = built(spec(0.01), range(0, 20_000), NONE);
        for (int day = 0; day < BlocklistShape.MAX_UPDATES; day++) {
            UpdateBuilder diff = diff(filter, range(0, 20_000 + 500 * day), range(0, 20_500 + 500 * day), NONE);
            try {
                filter = Filters.patch(filter, diff.build());
            } catch (FilterFullException due) {
                assertThat(due).hasMessageContainingAll("over 1.25 times the target", "full file is due");
                assertThat(day).isGreaterThanOrEqualTo(32);
                break;
            }
        }
        assertThat(filter.stats().expectedFpr()).isBetween(0.0124, 0.0125);
        assertThat(filter.stats().overfilled()).isFalse();
    }

    @Test
    void aNewFullFileIsDueAfterTheLastUpdate() throws IOException {
        FilterView filter = built(spec(0.01), range(0, 10), NONE);
        for (int day = 0; day < 64; day++) {
            filter = Filters.patch(
                    filter, diff(filter, range(0, 10), range(0, 10), NONE).build());
        }
        FilterView last = FilterFiles.fromBytes(FilterFiles.toBytes(filter));

        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> Filters.diff(last))
                .withMessageContainingAll("64 updates", "full file is due");
    }

    @Test
    void aWrongOldListIsRefusedAndStaysRefused() {
        FilterView filter = built(spec(1e-6), range(0, 1_000), NONE);
        UpdateBuilder shifted = diff(filter, range(1, 1_000), range(2, 1_000), NONE);

        assertThatIllegalArgumentException()
                .isThrownBy(shifted::build)
                .withMessageContaining("has 1,000 keys, and the list has 1,000, of which 1 are not");
        assertThatIllegalStateException().isThrownBy(shifted::build);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> diff(filter, range(0, 999), range(0, 10), POPULAR))
                .withMessageContaining("the list has 999, of which 0 are not");
    }

    @Test
    void aKeyOfTheNewListIsRefusedAsAnExceptionAndStaysListed() throws IOException {
        FilterView filter = built(spec(0.01), range(0, 100), NONE);
        UpdateBuilder diff = diff(filter, range(0, 100), range(50, 100), NONE);
        for (long key : range(50, 100)) {
            assertThatExceptionOfType(ConflictingKeyException.class)
                    .isThrownBy(() -> diff.exceptions().add(key));
        }

        assertThat(found(Filters.patch(filter, diff.build()), range(50, 100))).isEqualTo(100);
    }

    @Test
    void aBuilderGivesItsUpdateAgainAndTakesNothingMore() {
        UpdateBuilder diff = diff(built(spec(0.01), range(0, 10), NONE), range(0, 10), range(1, 10), NONE);

        assertThat(diff.build()).isEqualTo(diff.build()).isNotSameAs(diff.build());
        assertThatIllegalStateException().isThrownBy(() -> diff.oldKeys().add(1));
        assertThatIllegalStateException().isThrownBy(() -> diff.newKeys().add(1));
        assertThatIllegalStateException().isThrownBy(() -> diff.exceptions().add(-1));
    }

    @Test
    void aFilterWithNoTargetTakesNoUpdates() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Filters.diff(built(spec(ExceptingBuilder.ANY_FPR), range(0, 10), POPULAR)))
                .withMessageContaining("any false-positive rate");
    }
}
