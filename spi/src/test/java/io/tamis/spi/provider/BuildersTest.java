package io.tamis.spi.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterStats;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.internal.table.FillingBuilder;
import io.tamis.spi.internal.table.TableView;
import io.tamis.spi.internal.table.Views;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuildersTest {
    private static FilterBuilder builder(String kind, long keys) {
        return new ListProvider()
                .builder(FilterSpec.of(keys, 0.01).withHasher(KeyHasher.fast()).withOption("kind", kind));
    }

    private static List<Long> hashesOf(FilterView built) {
        return Views.withSnapshot((TableView) built, table -> ((ListProvider.Table) table).hashes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"locked", "unlocked", "expiring"})
    void distinctKeysAllArriveInOrderAndShareNoEntry(String kind) {
        FilterBuilder builder = builder(kind, 4);
        builder.addHash(0);
        builder.addHashes(new long[] {9, 8, 7, 6}, 1, 3);
        builder.add("key");
        FilterView built = builder.build();

        assertThat(hashesOf(built)).containsExactly(0L, 8L, 7L, KeyHasher.fast().hash("key"));
        assertThat(built.sharesEntries()).isFalse();
        assertThat(hashesOf(builder.build())).hasSize(4);
        assertThatIllegalStateException().isThrownBy(() -> builder.addHash(0));
    }

    @Test
    void aFilterThatCountsCopiesGetsOneOfEachKey() {
        FilterBuilder builder = builder("locked", 3);
        builder.addHashes(new long[] {1, 2, 1, 1, 3}, 0, 5);

        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> builder.addHashes(new long[] {0, 0, 0, 1, 2, 4}, 3, 6))
                .extracting(FilterFullException::accepted)
                .isEqualTo(2);
        assertThat(hashesOf(builder.build())).containsExactly(1L, 2L, 3L);
        assertThat(builder.build().sharesEntries()).isFalse();
    }

    /** Reports every key, so that every new key that a builder asks about is a false positive. */
    private static final class Blind extends LockedFilter<FilterTable> implements DeletableFilter {
        long copies;

        Blind() {
            super(new FilterTable() {
                @Override
                public Shape shape() {
                    return new ListProvider.Plan(FilterSpec.of(3_000_000, 0.01).singleThreaded(), 0);
                }

                @Override
                public boolean contains(long hash) {
                    return true;
                }

                @Override
                public FilterStats stats() {
                    throw new AssertionError("a builder takes any number of keys");
                }

                @Override
                public List<Words> payload() {
                    return List.of();
                }
            });
        }

        @Override
        protected boolean insert(long hash) {
            return ++copies > 0;
        }

        @Override
        public boolean removeHash(long hash) {
            return false;
        }
    }

    @Test
    void repeatsAreFoundByTheirHashesUpToTwoMillionKeysAndThenByAskingTheFilter() {
        Blind filter = new Blind();
        FilterBuilder builder = new FillingBuilder(filter);
        LongStream.range(0, 2_000_000).forEach(builder::addHash);
        LongStream.range(0, 1_000).forEach(builder::addHash);
        assertThat(filter.copies).isEqualTo(2_000_000);
        assertThat(filter.sharesEntries()).isFalse();

        builder.addHashes(new long[] {-1, -2, -3}, 0, 3);

        assertThat(filter.copies).isEqualTo(2_000_001);
        assertThat(builder.build().sharesEntries()).isTrue();
    }

    @Test
    void otherFiltersAreNotAskedBeforeAnAdd() {
        FilterBuilder builder = builder("unlocked", 3);
        builder.addHashes(new long[] {1, 1}, 0, 2);
        builder.addHash(1);

        assertThat(hashesOf(builder.build())).containsExactly(1L, 1L, 1L);
    }

    @Test
    void aWindowGetsEachDistinctKeyOnceAndNoMoreThanItRemembers() {
        long[] hashes = new SplittableRandom(1).longs(2000, -300, 300).toArray();
        List<Long> distinct = LongStream.of(hashes).distinct().boxed().toList();
        FilterBuilder builder = builder("expiring", distinct.size());
        builder.addHashes(hashes, 0, hashes.length);

        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> builder.addHash(300))
                .withMessageContaining("room for " + distinct.size() + " distinct keys");
        assertThat(hashesOf(builder.build())).isEqualTo(distinct);
    }
}
