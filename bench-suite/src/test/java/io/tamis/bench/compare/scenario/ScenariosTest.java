package io.tamis.bench.compare.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.contender.SimpleContender;
import io.tamis.bench.compare.contender.Subject;
import io.tamis.bench.compare.run.Contenders;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.compare.run.PlainRuns;
import io.tamis.bench.compare.run.Runner;
import io.tamis.bench.compare.run.Settings;
import io.tamis.bench.compare.run.Study;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.Skipped;
import io.tamis.spi.FilterSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScenariosTest {
    private static final Contenders INSTALLED = Contenders.installed(List.of());
    private static final int KEYS = 8_000;

    @Test
    void aSortedFileAnswersAsAMapDoes(@TempDir Path folder) throws IOException {
        Map<String, Long> entries = new HashMap<>(Map.of("", 0L, "长".repeat(5_000), 1L));
        for (long i = 2; i < 2_000; i += 2) {
            entries.put("key " + i, i);
        }
        try (SortedFile file = new SortedFile(folder.resolve("sorted"), entries)) {
            for (Map.Entry<String, Long> entry : entries.entrySet()) {
                assertThat(file.get(entry.getKey().getBytes(UTF_8))).isEqualTo(entry.getValue());
                assertThat(file.get((entry.getKey() + "1").getBytes(UTF_8))).isEqualTo(SortedFile.NOT_FOUND);
            }
        }
    }

    /** Without a filter a present key takes 8.5 reads of 16 files and an absent one 16; with one, 1% of the wasted. */
    @Test
    void filtersSaveAllButTheirRateOfTheWastedReads() {
        Results results = run(new LsmScenario(), named("bloom", "hashset"));

        assertThat(value(results, "no filter", "readsPerLookup")).isBetween(12.0, 12.4);
        assertThat(value(results, "hashset", "readsPerLookup")).isEqualTo(0.5);
        assertThat(value(results, "bloom", "readsPerLookup")).isBetween(0.59, 0.64);
    }

    @Test
    void aFilterThatLosesKeysIsReportedAndTheOthersGoOn() {
        Contender forgetful = SimpleContender.flawed("forgetful", "", spec -> new Forgetful());
        for (Study study : List.of(new LsmScenario(), new BlocklistScenario())) {
            Results results = run(study, List.of(forgetful, INSTALLED.named("bloom")));

            assertThat(results.skipped()).extracting(Skipped::variant).containsExactly("forgetful");
            assertThat(results.measurements()).extracting(Measurement::variant).contains("bloom");
        }
    }

    @Test
    void admissionKeepsPagesThatAreAskedForOnceOutOfTheCache() {
        List<String> requests = List.of("a", "a", "x", "a", "y", "a", "z", "a");
        var door = new CacheScenario.Doorkeeper(INSTALLED.named("hashset"), FilterSpec.of(100, 0.01));

        assertThat(CacheScenario.replay(requests, 1, key -> true)).isEqualTo(new CacheScenario.Outcome(1, 7));
        assertThat(CacheScenario.replay(requests, 1, door)).isEqualTo(new CacheScenario.Outcome(3, 1));
    }

    @Test
    void aCrawlerLosesPagesToAFilterThatCannotGrow() {
        Results results = run(new CrawlerScenario(), named("bloom", "quotient", "hashset"));

        assertThat(value(results, "hashset", "neverFetched", "surprise", 16)).isZero();
        assertThat(value(results, "bloom", "neverFetchedShare", "surprise", 1)).isLessThan(0.01);
        assertThat(value(results, "bloom", "neverFetchedShare", "surprise", 16)).isGreaterThan(0.5);
        assertThat(value(results, "quotient", "neverFetchedShare", "surprise", 16))
                .isLessThan(0.01);
        assertThat(value(results, "no filter", "refetched", "surprise", 1)).isPositive();
    }

    @Test
    void aBlocklistDriftsUnlessItsFilterDeletes() {
        Results results = run(new BlocklistScenario(), named("bloom", "counting", "fuse", "ribbon", "hashset"));

        assertThat(value(results, "hashset", "needless", "update", 5)).isZero();
        assertThat(value(results, "counting", "needless", "update", 5)).isBetween(0.008, 0.012);
        assertThat(value(results, "bloom", "needless", "update", 5)).isGreaterThan(0.014);
        assertThat(value(results, "no filter", "escalated", "update", 5)).isEqualTo(1);
        assertThat(value(results, "fuse", "updateBytes")).isGreaterThan(4.5 * value(results, "fuse", "fileBytes"));
        assertThat(value(results, "ribbon", "updateBytes")).isLessThan(value(results, "ribbon", "fileBytes"));
        assertThat(value(results, "ribbon", "popularBlocked")).isZero();
        assertThat(value(results, "fuse", "popularBlocked")).isGreaterThan(100);
        assertThat(value(results, "ribbon", "bitsPerKey", "case", "10 exceptions per key"))
                .isBetween(6.9, 7.2);
    }

    @Test
    void everyScenarioRunsOnOneKey() {
        List<Study> studies = List.of(new LsmScenario(), new CrawlerScenario(), new BlocklistScenario());
        Settings settings = PlainRuns.settings(Keys.ofFile("one", List.of("key")), 0.01);

        assertThat(PlainRuns.finish(new Runner(settings, INSTALLED, named("bloom"), studies))
                        .skipped())
                .isEmpty();
        assertThat(PlainRuns.finish(new Runner(settings, INSTALLED, named("ribbon"), List.of(new BlocklistScenario())))
                        .skipped())
                .isEmpty();
    }

    private static List<Contender> named(String... names) {
        return Arrays.stream(names).map(INSTALLED::named).toList();
    }

    private static Results run(Study study, List<Contender> contenders) {
        return PlainRuns.finish(
                new Runner(PlainRuns.settings(Keys.generated(KEYS, 1), 0.01), INSTALLED, contenders, List.of(study)));
    }

    private static double value(Results results, String variant, String metric) {
        return value(results, variant, metric, "variant", variant);
    }

    private static double value(Results results, String variant, String metric, String parameter, Object setting) {
        return results.measurements().stream()
                .filter(row -> row.variant().equals(variant) && row.metric().equals(metric))
                .filter(row -> row.matches(Map.of(parameter, setting)))
                .findFirst()
                .orElseThrow()
                .value();
    }

    private static final class Forgetful implements Subject {
        @Override
        public boolean mightContain(long key) {
            return false;
        }

        @Override
        public boolean add(long key) {
            return true;
        }

        @Override
        public long bits() {
            return 0;
        }

        @Override
        public Object delegate() {
            return this;
        }
    }
}
