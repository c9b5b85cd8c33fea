package io.tamis.bench.lab.rules;

import static io.tamis.bench.lab.rules.Evidence.by;
import static io.tamis.bench.lab.rules.Evidence.measured;
import static io.tamis.bench.lab.rules.Evidence.need;
import static io.tamis.bench.results.Quantities.number;
import static io.tamis.bench.results.Quantities.rate;
import static io.tamis.bench.results.Selection.value;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Ruling;
import io.tamis.bench.results.Selection;
import io.tamis.bench.results.Setting;
import io.tamis.bench.results.StudyName;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Rules about which structure is larger than which. */
final class SpaceRules {
    private static final String BLOOM = "bloom";
    private static final String CUCKOO = "cuckoo";

    /** The strictest crossover that still counts as "about 3%". */
    private static final double ABOUT_THREE_PERCENT = 0.02;

    private static final double RARELY = 0.001;

    private SpaceRules() {}

    static Ruling counting(Evidence evidence) {
        double ratio = value(evidence.size("counting")) / value(evidence.size(BLOOM));
        List<Measurement> stuck = by(Parameter.COPIES, evidence.of(StudyName.DELETE, Metric.LEFT_BEHIND, "counting"));
        Measurement once = stuck.get(0);
        Measurement often = stuck.get(stuck.size() - 1);
        String words =
                "It is " + number(ratio) + " times a Bloom filter. Once all keys are removed, full counters leave "
                        + measured(once) + " of them behind, and " + measured(often) + " if each was added "
                        + number(often.number(Parameter.COPIES)) + " times.";
        if (Math.abs(ratio - 4) > 0.4 || value(once) > RARELY) {
            return Ruling.holdsIf(false, words);
        }
        return value(often) > RARELY
                ? Ruling.onlyWhen("keys are not added many times over", words)
                : Ruling.holdsIf(true, words);
    }

    static Ruling cuckoo(Evidence evidence) {
        Optional<Double> plain = alwaysSmallerFrom(sizeRatios(evidence, CUCKOO, BLOOM));
        String words = "The plain table is " + smaller(plain) + ".";
        String semiSorted = "cuckoo/semi-sorted";
        if (evidence.any(StudyName.CROSSOVER, Metric.BITS_PER_KEY)
                .variant(semiSorted)
                .first()
                .isPresent()) {
            NavigableMap<Double, Double> ratios = sizeRatios(evidence, semiSorted, BLOOM);
            words += " Semi-sorted, it is " + smaller(alwaysSmallerFrom(ratios))
                    + ratios.descendingMap().entrySet().stream()
                            .filter(entry -> entry.getValue() < 1)
                            .findFirst()
                            .map(entry -> ", and first wins at " + rate(entry.getKey()) + ".")
                            .orElse(".");
        }
        return plain.isEmpty() || plain.get() >= ABOUT_THREE_PERCENT
                ? Ruling.holdsIf(plain.isPresent(), words)
                : Ruling.onlyWhen("the target is " + rate(plain.get()) + " or stricter", words);
    }

    private static String smaller(Optional<Double> from) {
        return from.map(target -> "smaller at every target from " + rate(target) + " down")
                .orElse("not smaller at the strictest target");
    }

    private static Optional<Double> alwaysSmallerFrom(NavigableMap<Double, Double> ratios) {
        return ratios.entrySet().stream()
                .takeWhile(entry -> entry.getValue() < 1)
                .map(entry -> entry.getKey())
                .max(Double::compare);
    }

    /** One variant's size over another's, by target. */
    private static NavigableMap<Double, Double> sizeRatios(Evidence evidence, String variant, String other) {
        Selection others = evidence.of(StudyName.CROSSOVER, Metric.BITS_PER_KEY, other);
        NavigableMap<Double, Double> ratios = new TreeMap<>();
        for (Measurement row :
                evidence.of(StudyName.CROSSOVER, Metric.BITS_PER_KEY, variant).rows()) {
            others.where(Parameter.TARGET_FPR, row.number(Parameter.TARGET_FPR))
                    .first()
                    .ifPresent(same -> ratios.put(row.number(Parameter.TARGET_FPR), value(row) / value(same)));
        }
        return ratios;
    }

    static Ruling quotient(Evidence evidence) {
        NavigableMap<Double, Double> ratios = sizeRatios(evidence, "quotient", CUCKOO);
        long larger = ratios.values().stream().filter(ratio -> ratio > 1).count();
        boolean merges =
                isZero(evidence.of(StudyName.MERGE, Metric.REFUSALS, CUCKOO).where(Parameter.SIZED_FOR, "union"))
                        && isZero(evidence.of(StudyName.MERGE, Metric.KEYS_LOST, CUCKOO));
        boolean grows = isZero(evidence.of(StudyName.RESIZE, Metric.KEYS_LOST, CUCKOO)
                .where(Parameter.STRATEGY, Setting.GROWS_TO_MAX_KEYS));
        String words = "It is the larger at " + larger + " of " + ratios.size() + " targets. A cuckoo filter "
                + (merges ? "merged" : "did not merge") + " and " + (grows ? "grew" : "did not grow")
                + " without a refusal or a lost key.";
        return Ruling.holdsIf(2 * larger > ratios.size() && !(merges && grows), words);
    }

    private static boolean isZero(Selection rows) {
        return rows.highest().filter(row -> value(row) == 0).isPresent();
    }

    static Ruling exactSet(Evidence evidence) {
        double bloom = value(evidence.size(BLOOM));
        Selection exact = evidence.any(StudyName.SPACE, Metric.HEAP_BITS_PER_KEY)
                .where(row -> evidence.results().isOf(ContenderInfo.Kind.EXACT, row));
        Selection longs = exact.where(Parameter.KEY_TYPE, Setting.LONG_KEYS);
        need(longs.first());
        List<String> within = new ArrayList<>();
        List<String> cases = new ArrayList<>();
        for (Measurement row : longs.rows()) {
            double ratio = value(row) / bloom;
            if (ratio >= 10 && ratio <= 30) {
                within.add(row.variant());
            }
            cases.add(row.variant() + " takes " + number(ratio) + " times a Bloom filter with long keys"
                    + exact.variant(row.variant())
                            .where(Parameter.KEY_TYPE, Setting.URL_KEYS)
                            .first()
                            .map(urls -> ", and " + number(value(urls) / bloom) + " times with URLs.")
                            .orElse("."));
        }
        return Ruling.ofCases(
                within.size(),
                cases.size(),
                "the exact set is " + String.join(" or ", within),
                String.join(" ", cases));
    }
}
