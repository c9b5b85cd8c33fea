package io.tamis.spi.internal.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tamis.spi.ClearableFilter;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterStats;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.provider.AtomicFilter;
import io.tamis.spi.provider.FilterTable;
import io.tamis.spi.provider.Shape;
import io.tamis.spi.provider.Words;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When {@code addIfAbsent} reads a filter's stats, and what it makes of them. */
class FillWatchTest {
    private static final int CAPACITY = 640;

    private record Plan(FilterSpec spec) implements Shape {
        @Override
        public String variant() {
            return "counter";
        }

        @Override
        public Map<String, Long> layout() {
            return Map.of();
        }

        @Override
        public long bits() {
            return 0;
        }

        @Override
        public double fprAt(long keys) {
            return 0;
        }

        @Override
        public boolean refusesWhenFull() {
            return false;
        }
    }

    /** Counts its keys, finds none, and states the rate that it is told to. */
    private static final class Counter extends FilterTable {
        final Plan plan;
        long keys;
        double fpr;
        int readings;

        Counter(double target) {
            this.plan = new Plan(FilterSpec.of(CAPACITY, target).withHasher(KeyHasher.fast()));
        }

        @Override
        public Shape shape() {
            return plan;
        }

        @Override
        public boolean contains(long hash) {
            return false;
        }

        @Override
        public FilterStats stats() {
            readings++;
            return FilterStats.of(0, keys, CAPACITY, fpr, keys > CAPACITY);
        }

        @Override
        public List<Words> payload() {
            return List.of();
        }
    }

    private static final class Watched extends AtomicFilter<Counter> implements ClearableFilter, MergeableFilter {
        final Counter counter;

        Watched(double target, long keys, double fpr) {
            super(new Counter(target));
            this.counter = table();
            counter.keys = keys;
            counter.fpr = fpr;
        }

        @Override
        protected void insert(long hash, boolean atomic) {
            counter.keys++;
        }

        @Override
        public void clear() {
            clearTable(table -> table.keys = 0);
        }

        @Override
        public void merge(FilterView other) {
            mergeTables(other, (ours, theirs, atomic) -> ours.keys += theirs.keys);
        }
    }

    private static boolean refuses(MembershipFilter filter) {
        try {
            return !filter.addHashIfAbsent(1);
        } catch (FilterFullException full) {
            return true;
        }
    }

    @ParameterizedTest
    @CsvSource({
        "0.01, 641, 0.1, true",
        "0.01, 641, 0.099, false",
        "0.01, 640, 0.9, false",
        "0.2, 641, 0.6, true",
        "0.2, 641, 0.59, false"
    })
    void refusesWhenOverfilledAndFarOverTheTarget(double target, long keys, double fpr, boolean refused) {
        assertThat(refuses(new Watched(target, keys, fpr))).isEqualTo(refused);
    }

    @ParameterizedTest
    @CsvSource({"0, 640", "620, 40", "641, 10"})
    void readsTheStatsOnlyWhenTheVerdictCouldHaveChanged(long keys, int addsPerReading) {
        Watched filter = new Watched(0.01, keys, 0);
        for (int i = 0; i < addsPerReading; i++) {
            filter.addHashIfAbsent(i);
        }
        assertThat(filter.counter.readings).isOne();

        filter.addHashIfAbsent(-1);

        assertThat(filter.counter.readings).isEqualTo(2);
    }

    @Test
    void aBatchOrAMergeThatOverfillsIsSeenAtOnceAndSoIsAClear() {
        Watched filter = new Watched(0.01, 0, 0.5);
        assertThat(refuses(filter)).isFalse();
        filter.addHashes(new long[CAPACITY], 0, CAPACITY);
        assertThat(List.of(refuses(filter), refuses(filter))).containsOnly(true);
        assertThat(filter.counter.readings).as("a refusal stands until a write").isEqualTo(2);

        filter.clear();
        assertThat(refuses(filter)).isFalse();

        filter.merge(new Watched(0.01, CAPACITY, 0));
        assertThat(refuses(filter)).isTrue();
    }

    @Test
    void aJournalCanCheckFirstAndReplayWithoutTheCheck() {
        Watched filter = new Watched(0.01, 641, 0.5);

        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> Views.checkRoom(filter))
                .withMessageContainingAll("0.50 of all new keys", "641 keys", "planned for 640");
        assertThat(Views.insertIfAbsent(filter, 1)).isTrue();
        assertThat(filter.sharesEntries()).isFalse();
        filter.freeze();
        assertThatIllegalStateException().isThrownBy(() -> Views.checkRoom(filter));
    }
}
