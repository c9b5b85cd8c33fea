package io.tamis.bench.lab.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.bench.plan.MadeUpRun;
import io.tamis.bench.results.ContenderInfo.Kind;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Ruling;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Shows that verdicts follow the rows. {@code RealRunTest} shows that the studies give the rows. */
class RulesOfThumbTest {
    private final MadeUpRun run = new MadeUpRun().ours("bloom", 10, 30, "add");

    @Test
    void aRuleWhoseStudyDidNotRunSaysSo() {
        Map<String, Ruling> rulings = RulesOfThumb.judge(new MadeUpRun().results(Needs.NONE));

        assertThat(rulings.values()).hasSize(12).allSatisfy(ruling -> {
            assertThat(ruling.verdict()).isEqualTo(Ruling.Verdict.UNTESTED);
            assertThat(ruling.evidence()).matches("The [a-z-]+ study did not run\\.");
        });
    }

    @Test
    void roundingHoldsUntilTheOtherNeighbourIsBetterBeyondTheIntervals() {
        rounding(6.64, 0.0101, 0.0100);
        assertThat(verdict(2)).isEqualTo("Holds");
        rounding(1.49, 0.4, 0.3);
        assertThat(verdict(2)).startsWith("Holds only when").endsWith("such as 1.49");
    }

    @Test
    void theLoadsOfAnOverfilledFilterAreInterpolated() {
        Map.of(1, 0.01, 2, 0.1, 3, 0.3, 5, 0.7)
                .forEach((load, rate) -> add("failure", "bloom", "fpr", Map.of("load", load), rate));

        assertThat(verdict(4)).isEqualTo("Holds only when a Bloom filter has about 2.5 to 4.0 times its keys");
    }

    @Test
    void theCrossoverIsTheTargetFromWhichCuckooAlwaysWins() {
        crossover(0.001, 9);
        crossover(0.03, 9);
        assertThat(verdict(7)).isEqualTo("Holds");
        crossover(0.01, 11);
        assertThat(verdict(7)).isEqualTo("Holds only when the target is 0.1% or stricter");
        crossover(1e-6, 11);
        assertThat(verdict(7)).isEqualTo("Fails");
    }

    @Test
    void theRuleOnExactSetsNamesTheSetsThatItFits() {
        exactSet("boxed", 520);
        assertThat(verdict(9)).isEqualTo("Fails");
        exactSet("primitive", 140);
        assertThat(verdict(9)).isEqualTo("Holds only when the exact set is primitive");
    }

    @Test
    void aRaceThatLostNothingProvesNothing() {
        add("threads", "unsynchronized", "keysAdded", Map.of("threads", 2), 1000);
        add("threads", "unsynchronized", "keysLost", Map.of("threads", 2), 0);

        assertThat(verdict(10)).isEqualTo("Not tested");
    }

    @Test
    void keyingIsFreeOnlyWhereItsCostIsWithinATenth() {
        add("chosen-keys", "KeyHasher.keyed()", "keyingCost", Map.of("calls", "single", "keyBytes", 64), 4);
        assertThat(verdict(12)).isEqualTo("Fails");
        add("chosen-keys", "KeyHasher.keyed()", "keyingCost", Map.of("calls", "batch of longs", "keyBytes", 8), 1);
        assertThat(verdict(12)).isEqualTo("Holds only when hashing longs in batches");
    }

    private void rounding(double ideal, double nearest, double other) {
        add("hash-count", "bloom", "roundingFpr", Map.of("idealHashes", ideal, "rounded", "nearest"), nearest);
        add("hash-count", "bloom", "roundingFpr", Map.of("idealHashes", ideal, "rounded", "other"), other);
    }

    private void crossover(double target, double cuckooBits) {
        add("crossover", "bloom", "bitsPerKey", Map.of("targetFpr", target), 10);
        add("crossover", "cuckoo", "bitsPerKey", Map.of("targetFpr", target), cuckooBits);
    }

    private void exactSet(String name, double bits) {
        run.with(Kind.EXACT, name, bits, 0, 50, "add");
        add("space", name, "heapBitsPerKey", Map.of("keyType", "long"), bits);
    }

    private void add(String study, String variant, String metric, Map<String, ?> parameters, double value) {
        run.row(new Measurement(study, variant, Map.of(), metric, "", null, null, null, null, null)
                .with(parameters)
                .measured(value, value * 0.99, value * 1.01));
    }

    private String verdict(int rule) {
        return List.copyOf(RulesOfThumb.judge(run.results(Needs.NONE)).values())
                .get(rule - 1)
                .words();
    }
}
