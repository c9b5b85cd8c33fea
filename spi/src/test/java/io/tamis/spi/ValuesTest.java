package io.tamis.spi;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.internal.hash.HashFunction;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Equality and text of the small public types. */
class ValuesTest {
    private static final FilterSpec SPEC = FilterSpec.of(10, 0.01).withHasher(KeyHasher.fast());

    private static void assertEachEqualsOnlyItsTwin(Supplier<List<Object>> values) {
        List<Object> twins = values.get();
        for (Object value : values.get()) {
            assertThat(twins).filteredOn(value::equals).singleElement().hasSameHashCodeAs(value);
        }
        assertThat(twins.stream().map(Object::hashCode)).doesNotHaveDuplicates();
    }

    @Test
    void statsSpecsAndHashersAreEqualByEveryField() {
        InstantSource stopped = InstantSource.fixed(Instant.EPOCH);
        assertEachEqualsOnlyItsTwin(() -> List.of(
                FilterStats.of(1, 2, 3, 0.5, false),
                FilterStats.of(9, 2, 3, 0.5, false),
                FilterStats.of(1, 9, 3, 0.5, false),
                FilterStats.of(1, 2, 9, 0.5, false),
                FilterStats.of(1, 2, 3, 0.9, false),
                FilterStats.of(1, 2, 3, 0.5, true),
                SPEC.withKeys(10),
                SPEC.withKeys(11),
                SPEC.withHasher(KeyHasher.xxh64()),
                SPEC.withClock(stopped),
                SPEC.singleThreaded()));
        assertEachEqualsOnlyItsTwin(() -> List.of(hasher(0, 0, 0), hasher(0, 1, 0), hasher(0, 0, 1), hasher(0, 1, 1)));
        assertEachEqualsOnlyItsTwin(() -> List.of(hasher(1, 0, 0), hasher(1, 1, 0), KeyHasher.external("id")));
    }

    /** As a file stores it: kind 0 has two words of key, and kind 1 one word of check value. */
    private static KeyHasher hasher(int kind, long first, long second) {
        return new KeyHasher(
                kind == 0
                        ? new HashFunction(HashFunction.Kind.RANDOM, first, second, 0, "")
                        : new HashFunction(HashFunction.Kind.LOCKED, 0, 0, first, ""),
                KeyForm.NONE);
    }

    @Test
    void statsGiveBackTheirFields() {
        FilterStats stats = FilterStats.of(1, 2, 3, 0.5, true);

        assertThat(List.of(stats.bits(), stats.keys(), stats.capacity())).containsExactly(1L, 2L, 3L);
        assertThat(stats).hasToString("FilterStats[bits=1, keys=2, capacity=3, expectedFpr=0.5, overfilled=true]");
    }

    @Test
    void aSpecNamesOnlyWhatWasSet() {
        assertThat(SPEC).hasToString("FilterSpec[keys=10, targetFpr=0.01, hasher=fast (XXH3-64)]");
        assertThat(FilterSpec.ofBytes(10, 1)
                        .withMaxKeys(11)
                        .withOption("a", "b")
                        .singleThreaded())
                .hasToString("FilterSpec[keys=10, maxBytes=1, maxKeys=11, options={a=b}, hasher=random (SipHash-1-3),"
                        + " singleThreaded]");
    }

    @Test
    void aPlanListsItsLayoutAndTheFloorOfTheHashOnlyWhereThatMatters() {
        assertThat(Filters.plan("list", SPEC).parameters())
                .isEqualTo(Map.of("room", "10", "width", "64", "fpr-floor", "5.42e-19"));
        FilterPlan plan = SavedFiles.PROVIDER.plan(SPEC.withFpr(1e-6));
        assertThat(plan.parameters()).containsOnlyKeys("words");
        assertThat(plan.bitsAt(1000)).isEqualTo(plan.bits());
    }
}
