package io.tamis.counting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.provider.Words;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.LongPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CountingFilterTest {
    private static final FilterSpec SPEC = FilterSpec.of(600, 0.01).withHasher(KeyHasher.fast());
    private static final long[] HASHES = new SplittableRandom(1).longs(1500).toArray();

    private static long[] words(CountingFilter filter) throws IOException {
        List<Words> sections = new ArrayList<>();
        new CountingProvider().write(filter, (spec, payload) -> sections.addAll(payload));
        return sections.get(0).array();
    }

    @ParameterizedTest
    @CsvSource({"2, true", "4, true", "4, false", "8, false", "16, true"})
    void batchesMergesAndFilesGiveTheCountersAndAnswersOfSingleCalls(String counterBits, boolean shared)
            throws IOException {
        FilterSpec spec = (shared ? SPEC : SPEC.singleThreaded()).withOption("counter-bits", counterBits);
        CountingFilter single = CountingFilter.create(spec);
        CountingFilter batched = CountingFilter.create(spec);
        CountingFilter other = CountingFilter.create(spec);
        Arrays.stream(HASHES, 3, 1000).forEach(single::addHash);
        batched.addHashes(HASHES, 3, 600);
        other.addHashes(HASHES, 600, 1000);
        batched.merge(other);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        FilterFiles.writer().save(batched, file);
        CountingFilter loaded =
                FilterFiles.reader().load(new ByteArrayInputStream(file.toByteArray()), CountingFilter.class);

        assertThat(words(loaded)).isEqualTo(words(single));
        boolean[] answers = new boolean[HASHES.length];
        int found = loaded.mightContainHashes(HASHES, 3, HASHES.length, answers);
        for (int i = 3; i < HASHES.length; i++) {
            assertEquals(single.mightContainHash(HASHES[i]), answers[i]);
            assertTrue(answers[i] || i >= 1000);
        }
        assertThat(found)
                .isEqualTo(Arrays.stream(HASHES, 3, HASHES.length)
                        .filter(single::mightContainHash)
                        .count())
                .isLessThan(1100);
    }

    @Test
    void statsCountCopiesAndTakeTheRateFromTheCountersInUse() throws IOException {
        CountingFilter filter = CountingFilter.create(SPEC);
        filter.addHashes(HASHES, 0, 300);
        filter.addHashes(HASHES, 0, 300);
        BitSet bits = BitSet.valueOf(words(filter));
        Map<String, Long> layout = filter.spec().layout("counting");
        double inUse = (double) bits.stream().map(bit -> bit / 4).distinct().count() / layout.get("counters");

        assertThat(filter.stats().keys()).isEqualTo(600);
        assertThat(filter.stats().expectedFpr()).isCloseTo(Math.pow(inUse, layout.get("hashes")), within(1e-12));
        assertThat(filter.stats().overfilled()).isFalse();
        filter.addHash(HASHES[0]);
        assertThat(filter.stats().overfilled()).isTrue();
    }

    @Test
    void anotherLayoutIsNotMergedAndAFrozenFilterTakesNoWrite() {
        CountingFilter filter = CountingFilter.create(SPEC);
        filter.addHash(1);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> filter.merge(CountingFilter.create(SPEC.withOption("counter-bits", "8"))))
                .withMessageContaining("counter-bits (4 and 8)");
        FilterView frozen = filter.freeze();
        assertThatIllegalStateException().isThrownBy(() -> filter.addHash(2));
        assertThatIllegalStateException().isThrownBy(() -> filter.removeHash(1));
        assertThat(frozen.mightContainHash(1)).isTrue();
    }

    @Test
    void aPlanIsWholeWordsOfCountersThatKeepTheTarget() {
        FilterPlan plan = Filters.plan("counting", SPEC);
        Function<Long, FilterSpec> counters =
                count -> SPEC.withLayout("counting", Map.of("counters", count, "hashes", 7L, "counter-bits", 4L));

        assertThat(plan.fprAt(600)).isBetween(0.0098, 0.01);
        assertThat(plan.refusesWhenFull()).isFalse();
        assertThat(Filters.plan("counting", counters.apply(16L)).bits()).isEqualTo(64);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Filters.plan("counting", counters.apply(24L)))
                .withMessageContaining("whole words");
    }

    @Test
    void theProviderDescribesItself() {
        assertThat(new CountingProvider().description()).contains("counters");
        assertThat(new CountingProvider().coordinates()).isEqualTo("io.tamis:tamis-counting");
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 0.25, 0.1, 0.03, 0.01, 0.004, 1e-4})
    void aRemoveTakesBackItsAddWithAnyNumberOfHashes(double target) throws IOException {
        CountingFilter filter = CountingFilter.create(SPEC.withFpr(target));
        filter.addHash(HASHES[0]);

        assertThat(filter.removeHash(HASHES[0])).isTrue();
        assertThat(words(filter)).containsOnly(0);
        assertThat(filter.removeHash(HASHES[0])).isFalse();
    }

    /** The table is a word or two, so every write of one thread contends with the other's. */
    @Test
    void twoThreadsThatAddAndRemoveNeverDisturbEachOthersCounters() throws IOException {
        CountingFilter filter = CountingFilter.create(SPEC.withKeys(2));
        Phaser start = new Phaser(2);
        LongPredicate neverLost = hash -> {
            start.arriveAndAwaitAdvance();
            boolean found = true;
            for (int round = 0; round < 100_000 && found; round++) {
                filter.addHash(hash);
                found = filter.removeHash(hash);
            }
            return found;
        };

        CompletableFuture<Boolean> rival =
                CompletableFuture.supplyAsync(() -> neverLost.test(HASHES[0]), task -> new Thread(task).start());
        assertThat(List.of(neverLost.test(HASHES[1]), rival.join())).containsOnly(true);
        assertThat(words(filter)).containsOnly(0);
        assertThat(filter.removeHash(HASHES[0])).isFalse();
    }

    /** A remove that skipped the key's lock could take a last copy out twice, and with it other keys' counts. */
    @Test
    void twoThreadsThatRemoveOneKeyTakeEachCopyOutOnce() throws IOException {
        CountingFilter filter = CountingFilter.create(SPEC);
        Phaser start = new Phaser(2);
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Long> rival = CompletableFuture.supplyAsync(
                () -> {
                    start.arriveAndAwaitAdvance();
                    long removed = 0;
                    while (!done.get()) {
                        removed += filter.removeHash(HASHES[0]) ? 1 : 0;
                    }
                    return removed;
                },
                task -> new Thread(task).start());

        start.arriveAndAwaitAdvance();
        long added = 0;
        long removed = 0;
        // Until the rival has taken enough copies to show that the two ran side by side.
        for (; added - removed < 20_000 && added < 5_000_000; added++) {
            filter.addHash(HASHES[0]);
            removed += filter.removeHash(HASHES[0]) ? 1 : 0;
        }
        done.set(true);

        assertThat(removed + rival.join()).isEqualTo(added);
        assertThat(words(filter)).containsOnly(0);
    }
}
