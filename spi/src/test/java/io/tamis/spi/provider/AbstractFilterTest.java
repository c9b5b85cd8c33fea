package io.tamis.spi.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterStats;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyForm;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.MergeableFilter;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the base classes promise to one thread, with and without a lock. */
class AbstractFilterTest {
    private static final FilterSpec SPEC = FilterSpec.of(3, 0.01).withHasher(KeyHasher.fast());

    private static Stream<FilterSpec> specs() {
        FilterSpec unlocked = SPEC.withOption("kind", "unlocked");
        return Stream.of(SPEC, SPEC.singleThreaded(), unlocked, unlocked.singleThreaded());
    }

    private static AbstractFilter<ListProvider.Table> holding(FilterSpec spec, long... hashes) {
        AbstractFilter<ListProvider.Table> filter = new ListProvider().create(spec);
        filter.addHashes(hashes, 0, hashes.length);
        return filter;
    }

    private static void merge(MembershipFilter filter, FilterView other) {
        ((MergeableFilter) filter).merge(other);
    }

    @ParameterizedTest
    @MethodSource("specs")
    void singleAddsGoInUntilOneIsRefusedByName(FilterSpec spec) {
        AbstractFilter<ListProvider.Table> filter = holding(spec);

        assertThat(filter.shared()).isEqualTo(!spec.isSingleThreaded());
        assertThat(filter.tryAddHash(-1)).isTrue();
        assertThat(filter.addHashIfAbsent(Long.MIN_VALUE)).isTrue();
        assertThat(filter.addHashIfAbsent(-1)).isFalse();
        filter.addHash(-1);

        assertThat(filter.tryAddHash(4)).isFalse();
        for (LongConsumer add : List.<LongConsumer>of(filter::addHash, filter::addHashIfAbsent)) {
            assertThatExceptionOfType(FilterFullException.class)
                    .isThrownBy(() -> add.accept(4))
                    .withMessage("list: the filter is full. Plan it for more keys.");
        }
        assertThat(filter.table().hashes).containsExactly(-1L, Long.MIN_VALUE, -1L);
        assertThat(filter.mightContainHash(-1)).isTrue();
        assertThat(filter.mightContainHash(4)).isFalse();
    }

    @ParameterizedTest
    @MethodSource("specs")
    void aBatchGoesInFromItsRangeAndARefusalCountsThePrefix(FilterSpec spec) {
        long[] hashes = LongStream.range(0, 1500).toArray();
        AbstractFilter<ListProvider.Table> filter = holding(spec.withKeys(1200));

        filter.addHashes(hashes, 5, 605);
        assertThat(filter.table().hashes).hasSize(600);
        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> filter.addHashes(hashes, 605, 1500))
                .withMessageEndingWith("The first 600 keys of the batch were added.")
                .extracting(FilterFullException::accepted)
                .isEqualTo(600);

        assertThat(filter.table().hashes)
                .isEqualTo(LongStream.range(5, 1205).boxed().toList());
    }

    @ParameterizedTest
    @MethodSource("specs")
    void aBatchLookupAnswersItsRangeAndNothingElse(FilterSpec spec) {
        long[] hashes = LongStream.range(0, 1100).map(i -> i % 3).toArray();
        boolean[] expected = new boolean[1100];
        for (int i = 4; i < 1090; i++) {
            expected[i] = i % 3 == 1;
        }
        for (FilterView view : List.of(holding(spec, 1), holding(spec, 1).freeze())) {
            boolean[] answers = new boolean[1100];

            assertThat(view.mightContainHashes(hashes, 4, 1090, answers)).isEqualTo(362);
            assertThat(answers).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @MethodSource("specs")
    void aFrozenFilterKeepsItsKeysAndTakesNoWrite(FilterSpec spec) {
        AbstractFilter<ListProvider.Table> filter = holding(spec, 1, 2);
        FilterView frozen = filter.freeze();

        List<Runnable> writes = List.of(
                () -> filter.tryAddHash(3),
                () -> filter.addHashIfAbsent(1),
                () -> filter.addHashes(new long[0], 0, 0),
                () -> merge(filter, filter));
        for (Runnable write : writes) {
            assertThatIllegalStateException()
                    .isThrownBy(write::run)
                    .withMessage("list: the filter was frozen and takes no more writes.");
        }
        assertThat(LongStream.range(0, 4).filter(frozen::mightContainHash)).containsExactly(1L, 2L);
        assertThat(frozen).isNotInstanceOf(MembershipFilter.class).hasToString("list " + spec);
        assertThat(frozen.stats()).isEqualTo(FilterStats.of(192, 2, 3, 0, false));
        assertThat(frozen.spec().layout("list")).isEqualTo(Map.of("room", 3L, "width", 64L));
        assertThat(frozen.sharesEntries()).isFalse();
    }

    @ParameterizedTest
    @MethodSource("specs")
    void aMergeTakesTheKeysOfAnOlderNewerOrFrozenFilterButNotItsOwn(FilterSpec small) {
        FilterSpec spec = small.withKeys(10);
        FilterView older = holding(spec, 1);
        AbstractFilter<ListProvider.Table> filter = holding(spec, 2);

        for (FilterView other :
                List.of(older, filter, holding(spec, 3), holding(spec, 4).freeze())) {
            merge(filter, other);
        }

        assertThat(filter.table().hashes).containsExactly(2L, 1L, 3L, 4L);
    }

    @Test
    void aMergeThatCouldLoseAKeyIsRefusedWithTheCause() {
        Map<String, FilterView> causes = Map.of(
                "variant is other", wrapper("other"),
                "Pass the one that it wraps", wrapper("list"),
                "different secrets or hashers", holding(SPEC.withHasher(KeyHasher.xxh64()), 1),
                "different key forms", holding(SPEC.withKeyForm(KeyForm.NONE.withNfc()), 1),
                "differ in room (3 and 4). Create", holding(SPEC.withKeys(4), 1),
                "resize the other alike", holding(SPEC.withKeys(4), 1));
        AbstractFilter<ListProvider.Table> filter = holding(SPEC);

        causes.forEach((cause, other) -> assertThatIllegalArgumentException()
                .isThrownBy(() -> merge(filter, other))
                .withMessageStartingWith("list: cannot merge: ")
                .withMessageContaining(cause));
        assertThat(filter.table().hashes).isEmpty();
        causes.forEach((cause, other) -> {
            assertThat(filter.whyCannotMerge(other).orElseThrow()).contains(cause);
            assertThat(((MergeableFilter) filter).canMerge(other)).isFalse();
        });
        assertThat(((MergeableFilter) filter).canMerge(holding(SPEC).freeze())).isTrue();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> merge(holding(SPEC.withOption("kind", "unlocked")), holding(SPEC.withKeys(4))))
                .withMessageEndingWith("the other's spec().");
    }

    @Test
    void aProviderWritesOnlyItsOwnFilters() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new ListProvider().write(wrapper("list"), (spec, payload) -> {}))
                .withMessageContaining("which this variant did not make");
    }

    private static FilterView wrapper(String variant) {
        Map<String, Object> answers = Map.of("variant", variant, "hasher", KeyHasher.fast(), "sharesEntries", false);
        return (FilterView) Proxy.newProxyInstance(
                FilterView.class.getClassLoader(),
                new Class<?>[] {FilterView.class},
                (proxy, method, arguments) -> answers.get(method.getName()));
    }
}
