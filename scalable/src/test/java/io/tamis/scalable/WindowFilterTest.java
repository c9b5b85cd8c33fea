package io.tamis.scalable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.internal.table.Clocks;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WindowFilterTest {
    private static final long SPAN = Duration.ofMinutes(10).toMillis();

    /** So strict that a forgotten key is never taken for a false positive. */
    private static final FilterSpec STRICT = FilterSpec.of(1000, 1e-10).withHasher(KeyHasher.fast());

    private long now = 1_000_000;
    private final InstantSource clock = () -> Instant.ofEpochMilli(now);

    private WindowFilter timed(FilterSpec spec) {
        return WindowFilter.create(spec.withOption("span", "10min").withClock(clock));
    }

    private static long[] range(long from, long to) {
        return LongStream.range(from, to).toArray();
    }

    private static int found(FilterView view, long from, long to) {
        return view.mightContainEach(range(from, to), new boolean[(int) (to - from)]);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7, 100})
    void itFindsTheLastWindowAndForgetsAfterTwo(int window) {
        WindowFilter filter = WindowFilter.create(STRICT.withKeys(window));
        for (long key = 0; key < 10L * window; key++) {
            filter.add(key);
            long first = Math.max(0, key + 1 - window);
            assertThat(found(filter, first, key + 1)).isEqualTo(key + 1 - first);
            assertThat(filter.mightContain(key - 2L * window)).isFalse();
        }
        assertThat(filter.windowAdds()).isEqualTo(window);
        assertThat(filter.span()).isEmpty();
    }

    @Test
    void addIfAbsentRenewsAKeyAndCountsAsAnAdd() {
        WindowFilter filter = WindowFilter.create(STRICT);
        filter.add("once");
        assertThat(filter.addIfAbsent("often")).isTrue();

        assertThat(IntStream.range(0, 2000)).noneMatch(i -> filter.addIfAbsent("often"));
        assertThat(filter.mightContain("once")).isFalse();
    }

    @Test
    @Tag("slow")
    void theRateHoldsForEverInUnderTwiceABloomFilter() {
        FilterSpec spec = STRICT.withKeys(20_000).withFpr(0.01);
        WindowFilter filter = WindowFilter.create(spec);
        FilterPlan plan = Filters.plan("window", spec);
        long hits = 0;
        for (long window = 1; window <= 50; window++) {
            filter.addAll(range((window - 1) * 20_000, window * 20_000));
            hits += window == 1 ? 0 : found(filter, -window * 20_000, (1 - window) * 20_000);
            assertThat(filter.stats().overfilled()).isFalse();
        }

        assertThat(plan.fprAt(1_000_000)).isBetween(0.0098, 0.01);
        assertThat(hits / (49 * 20_000.0)).isCloseTo(plan.fprAt(1_000_000), within(0.0005));
        assertThat(filter.stats().bits())
                .isEqualTo(plan.bits())
                .isLessThan(2 * Filters.plan("bloom", spec).bits());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 30, 300, 3000})
    @Tag("slow")
    void anyTrafficIsFoundForOneSpanAndForgottenAfterTwo(int largestBurst) {
        WindowFilter filter = timed(STRICT);
        SplittableRandom random = new SplittableRandom(largestBurst);
        List<Long> times = new ArrayList<>();
        for (int step = 0; step < 100; step++) {
            int adds = random.nextInt(largestBurst + 1);
            filter.addAll(range(times.size(), times.size() + adds));
            times.addAll(Collections.nCopies(adds, now));
            now += random.nextInt(5) * SPAN / 8;

            long recent = times.stream().filter(time -> now - time < SPAN).count();
            assertThat(found(filter, times.size() - recent, times.size())).isEqualTo(recent);
            if (filter.stats().expectedFpr() < 1e-8) {
                assertThat(found(
                                filter,
                                0,
                                times.stream()
                                        .filter(time -> now - time >= 2 * SPAN)
                                        .count()))
                        .isZero();
            }
        }
        now += 2 * SPAN;
        assertThat(found(filter, 0, times.size())).isZero();
    }

    @Test
    void thePlannedTrafficIsNoBurstHoweverItBunches() {
        WindowFilter filter = timed(STRICT);
        for (int step = 0; step < 60; step++) {
            int parts = step < 10 ? 1 : 10;
            LongStream.range(step * 1000L, step * 1000L + 1000 / parts).forEach(filter::add);
            assertThat(filter.stats().overfilled()).as("step %d", step).isFalse();
            now += SPAN / parts;
        }
    }

    @Test
    void aBurstShowsInStatsUntilItExpires() {
        WindowFilter filter = timed(STRICT.withFpr(0.01));
        filter.addAll(range(0, 3000));
        now += SPAN;

        assertThat(found(filter, 0, 3000)).isEqualTo(3000);
        assertThat(filter.stats().overfilled()).isTrue();
        assertThat(filter.stats().expectedFpr())
                .isCloseTo(Filters.plan("window", filter.spec()).fprAt(3000), withinPercentage(15));

        now++;
        assertThat(filter.stats().overfilled()).isFalse();
        assertThat(filter.stats().expectedFpr()).isZero();
    }

    @Test
    void aClockThatJumpsBackShortensNothing() {
        WindowFilter filter = timed(STRICT);
        filter.add("before");
        now -= 5 * SPAN;
        filter.addAll(range(0, 2000));
        now += 6 * SPAN - 1;
        filter.add("after");

        assertThat(filter.mightContain("before")).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void lateEventsExpireNoKeyEarly(boolean loaded) throws IOException {
        MembershipFilter filter = timed(STRICT);
        for (long key = 0; key < 2400; key++) {
            now += SPAN / 1000;
            filter.add(key);
        }
        if (loaded) {
            filter = FilterFiles.reader().clock(clock).fromBytes(FilterFiles.toBytes(filter), MembershipFilter.class);
        }
        long present = now;
        for (now -= 20 * SPAN; now < present; now += SPAN / 2) {
            filter.add("late at " + now);
        }
        filter.add("on time");

        assertThat(found(filter, 1400, 2400)).isEqualTo(1000);
    }

    @Test
    void aTimeOfDayFromTheFarFutureDelaysForgettingOnlyBriefly() {
        Clocks.TimeOfDay timeOfDay = clock::instant;
        WindowFilter filter =
                WindowFilter.create(STRICT.withOption("span", "10min").withClock(timeOfDay));
        now += 1000 * SPAN;
        filter.add("misdated");
        now -= 1000 * SPAN;

        for (long key = 0; key < 40; key++, now += SPAN / 10) {
            filter.add(key);
        }

        assertThat(filter.mightContain("misdated")).isFalse();
        assertThat(LongStream.range(0, 15)).noneMatch(filter::mightContain);
        assertThat(LongStream.range(31, 40)).allMatch(filter::mightContain);
    }

    @Test
    void savedWindowsGoOnExpiring(@TempDir Path folder) throws IOException {
        WindowFilter filter = timed(STRICT);
        filter.add("key");
        Path file = folder.resolve("window.tamis");
        FilterFiles.save(filter, file);
        List<FilterView> views = List.of(
                FilterFiles.reader().clock(clock).load(file),
                FilterFiles.reader().clock(clock).map(file),
                filter.freeze());

        now += SPAN;
        assertThat(views).allMatch(view -> view.mightContain("key"));
        now += SPAN;
        assertThat(views).noneMatch(view -> view.mightContain("key"));
    }

    @Test
    void aBuiltWindowHasEveryKeyInItsPlaceAlsoTheFalsePositives(@TempDir Path folder) throws IOException {
        FilterBuilder builder =
                Filters.builder("window", STRICT.withKeys(10_000).withFpr(0.1));
        builder.addAll(range(0, 10_000));
        builder.addAll(range(0, 10_000));
        Path file = folder.resolve("window.tamis");
        FilterFiles.save(builder.build(), file);
        MembershipFilter loaded = FilterFiles.load(file, MembershipFilter.class);

        loaded.addAll(range(10_000, 15_001));

        assertThat(found(loaded, 5_001, 15_001)).isEqualTo(10_000);
    }

    @Test
    void aBuiltWindowsSpanStartsAtTheBuild() {
        FilterBuilder builder =
                Filters.builder("window", STRICT.withOption("span", "10m").withClock(clock));
        builder.add("key");
        now += 5 * SPAN;
        FilterView built = builder.build();
        now += SPAN - 1;

        assertThat(built.mightContain("key")).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"1ms, PT0.001S", "30s, PT30S", "1.5 m, PT90S", "2h, PT2H", "7d, P7D"})
    void spansTakeAUnit(String text, Duration span) {
        assertThat(WindowFilter.create(STRICT.withOption("span", text)).span()).hasValue(span);
    }

    @ParameterizedTest
    @ValueSource(strings = {"10", "0s", "-1m", "10 moons", "99999d", ""})
    void otherSpansAreRefused(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> WindowFilter.create(STRICT.withOption("span", text)))
                .withMessageContaining("such as 10m");
    }

    @Test
    void theDefaultClockIgnoresAStepOfTheSystemsAndReportsIt() {
        long[] nanos = {-5_000_000};
        SteadyClock steady = new SteadyClock(() -> now, () -> nanos[0]);
        nanos[0] += 7_000_000;
        now += 8;
        assertThat(steady.instant()).isEqualTo(Instant.ofEpochMilli(1_000_007));
        assertThat(steady.step()).isZero();
        now += 5 * SPAN;
        assertThat(steady.millis()).isEqualTo(1_000_007);
        assertThat(steady.step()).isEqualTo(5 * SPAN + 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {-144, 144})
    void aStepOfTheSystemClockLosesNoKeyHereOrInTheNextProcess(int spans) throws IOException {
        long[] nanos = {0};
        WindowFilter filter = WindowFilter.create(
                STRICT.withOption("span", "10min").withClock(new SteadyClock(() -> now, () -> nanos[0])));
        filter.add("key");
        now += spans * SPAN;
        FilterView next = FilterFiles.reader().clock(clock).fromBytes(FilterFiles.toBytes(filter));
        now += SPAN;
        nanos[0] += SPAN * 1_000_000;
        assertThat(List.of(filter, next)).allMatch(view -> view.mightContain("key"));
        now++;
        assertThat(next.mightContain("key")).isFalse();
    }
}
