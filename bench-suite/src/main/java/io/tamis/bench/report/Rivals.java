package io.tamis.bench.report;

import io.tamis.bench.plan.KeyFigures;
import io.tamis.bench.report.Block.Cell;
import io.tamis.bench.report.Block.Tone;
import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.ContenderInfo.Kind;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Pairs;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.Selection;
import io.tamis.bench.results.Setting;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.Units;
import io.tamis.bench.results.Verdicts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Where another library's filter beats ours. It is held against those of ours that could replace it: that add and
 * delete if it does, and are no larger at its rate. So a fast, large variant of ours can't hide a slow, small one.
 */
final class Rivals {
    /** Sizes at another rate are interpolated, and so only this exact. */
    private static final double SIZE_MARGIN = 1.03;

    /** What a reader should know about a library, for as long as this version of it is the one that is measured. */
    private static final Map<String, String> CAVEATS = Map.of(
            "io.github.fastfilter:fastfilter:1.0.2",
            "FastFilter has a newer release, 1.0.5, which is not on Maven Central and so could not be tested. It has a binary fuse filter that builds about as fast as ours, so we claim no win in building.");

    private final Results results;
    private final KeyFigures figures;
    private final List<String> smaller = new ArrayList<>();
    private final List<List<Cell>> faster = new ArrayList<>();
    /** For each other filter that is faster at lookups or at adds, the largest factor by which it is. */
    private final Map<String, Win> wins = new LinkedHashMap<>();

    private record Win(double factor, String words) {}

    private final List<String> compared = new ArrayList<>();

    Rivals(Results results) {
        this.results = results;
        this.figures = new KeyFigures(results);
        contenders(Kind.PEER).forEach(this::compare);
    }

    /** A few sentences for the first page; none if no other library was compared. */
    List<String> findings() {
        if (compared.isEmpty()) {
            return List.of();
        }
        List<String> findings = new ArrayList<>();
        if (!Boolean.TRUE.equals(results.input().get(Results.FULL)) || wins.isEmpty()) {
            findings.add("Of other libraries' filters, this run compared only " + String.join(", ", compared)
                    + ". It says nothing of the rest. The option --peers chooses them.");
        }
        findings.addAll(smaller);
        if (smaller.isEmpty()) {
            findings.add("No filter that was compared is smaller than ours at the same false-positive rate.");
        }
        wins.values().forEach(win -> findings.add(win.words()));
        if (wins.isEmpty()) {
            findings.add(noneFaster());
        }
        contenders(Kind.PEER)
                .map(ContenderInfo::library)
                .distinct()
                .filter(CAVEATS::containsKey)
                .map(CAVEATS::get)
                .forEach(findings::add);
        return findings;
    }

    private String noneFaster() {
        if (Pairs.noise(results).isPresent()) {
            return "The machine was too noisy for a verdict on speed.";
        }
        return times().rows().isEmpty()
                ? "Speed was not measured."
                : "None of them is clearly faster than a variant of ours that could replace it.";
    }

    List<Block> blocks() {
        List<Block> blocks = new ArrayList<>();
        if (compared.isEmpty()) {
            blocks.add(new Block.Paragraph(Tone.PLAIN, "This run measured no other library that could be compared."));
        } else {
            blocks.add(new Block.Paragraph(
                    Tone.PLAIN,
                    "Each of the other filters is held against the best of ours that could replace it: one that adds"
                            + " and deletes if it does, and is no larger at its false-positive rate. Ours use a hash secret and are thread-safe"
                            + " by default, which most others are not. Compared: " + String.join(", ", compared)
                            + ". Only --full times our fastest settings."));
            blocks.add(new Block.Bullets(Tone.PLAIN, findings()));
            blocks.add(new Block.Table(
                    "Where they are faster, one key at a time",
                    List.of("Filter", "At", "Theirs", "Ours, defaults", "Ours, fastest settings", "Ours, in batches"),
                    faster));
        }
        blocks.add(new Block.Details("Where another library failed a check", Problems.ofOtherLibraries(results)));
        return blocks;
    }

    private void compare(ContenderInfo peer) {
        Measurement bits = figures.bitsPerKey(peer.name()).orElse(null);
        double rate = figures.rate(peer.name()).map(Selection::value).orElse(0.0);
        if (bits == null || rate == 0) {
            return;
        }
        NavigableMap<String, Double> sizes = new TreeMap<>();
        contenders(Kind.TAMIS)
                .filter(ours -> canReplace(ours, peer))
                .forEach(ours -> sizeAt(ours.name(), rate).ifPresent(size -> sizes.put(ours.name(), size)));
        if (sizes.isEmpty()) {
            return;
        }
        compared.add(peer.name());
        Map.Entry<String, Double> least =
                sizes.entrySet().stream().min(Map.Entry.comparingByValue()).orElseThrow();
        if (least.getValue() > Selection.value(bits) * SIZE_MARGIN) {
            smaller.add(peer.name() + " is smaller: " + Quantities.measured(bits)
                    + " bits per key at a false-positive rate of "
                    + Quantities.rate(rate) + ", where " + least.getKey() + " would take about "
                    + Quantities.format(least.getValue(), Units.BITS_PER_KEY) + ".");
        }
        double limit = Math.max(least.getValue(), Selection.value(bits)) * SIZE_MARGIN;
        Selection ours = times().where(row -> sizes.getOrDefault(row.variant(), Double.NaN) <= limit);
        if (Pairs.noise(results).isEmpty()) {
            times().variant(peer.name())
                    .where(Setting.SINGLE)
                    .where(row -> row.has(results.needs().lookups()) || row.has(Setting.ADD))
                    .rows()
                    .forEach(theirs -> compareTime(theirs, ours));
        }
    }

    private void compareTime(Measurement theirs, Selection candidates) {
        boolean adds = theirs.has(Setting.ADD);
        Selection ours = candidates.where(row -> Stream.of(Parameter.OPERATION, Parameter.KEY_TYPE, Parameter.KEYS)
                .allMatch(each -> row.text(each).equals(theirs.text(each))));
        // A filter that is built once has no single add: its build counts as both.
        Selection single = ours.where(row -> row.has(Setting.SINGLE) || (adds && isBuiltOnce(row)));
        Optional<Measurement> defaults =
                single.where(results.needs().settings()).lowest();
        Optional<Measurement> fastest = single.where(Setting.FASTEST).lowest();
        Optional<Measurement> batch = ours.where(Setting.BATCH).lowest();
        Measurement best = defaults.or(() -> fastest).or(() -> batch).orElse(null);
        if (best == null || !isFaster(theirs, best)) {
            return;
        }
        String keys =
                Quantities.number(theirs.number(Parameter.KEYS)) + " " + theirs.text(Parameter.KEY_TYPE) + " keys";
        faster.add(List.of(
                Cell.of(Tone.VARIANT, theirs.variant()),
                new Cell(Tone.PLAIN, adds ? "Adds" : "Lookups", keys),
                StudyTables.value(theirs),
                cell(defaults),
                cell(fastest),
                cell(batch)));
        String words = theirs.variant() + (adds ? " adds" : " looks up") + " a key in " + Quantities.measured(theirs)
                + ", where " + best.variant() + " takes " + Quantities.measured(best)
                + fastest.filter(row -> !row.equals(best))
                        .map(row -> " and our fastest settings " + Quantities.measured(row))
                        .orElse("")
                + " (" + keys + ").";
        wins.merge(
                theirs.variant() + (adds ? " adds" : ""),
                new Win(Selection.value(best) / Selection.value(theirs), words),
                (a, b) -> a.factor() >= b.factor() ? a : b);
    }

    /** By the paired ratio, or by the intervals if the two were not timed side by side. */
    private boolean isFaster(Measurement time, Measurement other) {
        return Pairs.ratio(results, time, other)
                .map(ratio -> Verdicts.FASTER.equals(ratio.verdict()))
                .orElseGet(() -> Selection.isBelow(time, other));
    }

    private boolean isBuiltOnce(Measurement row) {
        return results.contender(row.variant())
                .filter(contender -> !contender.can(ContenderInfo.ADD))
                .isPresent();
    }

    private static Cell cell(Optional<Measurement> time) {
        return time.map(row -> new Cell(Tone.NUMBER, Quantities.measured(row), row.variant()))
                .orElse(Cell.EMPTY);
    }

    private static boolean canReplace(ContenderInfo ours, ContenderInfo peer) {
        return !ours.can(ContenderInfo.EXPIRE)
                && Stream.of(ContenderInfo.ADD, ContenderInfo.DELETE)
                        .allMatch(need -> ours.can(need) || !peer.can(need));
    }

    /** A variant's bits per key at a rate, from its nearest measured size: bits go with the logarithm of the rate. */
    private Optional<Double> sizeAt(String variant, double rate) {
        NavigableMap<Double, Double> byLogRate = new TreeMap<>();
        Selection rates = Selection.of(results, StudyName.ACCURACY, Metric.FPR)
                .variant(variant)
                .where(Parameter.FILL, 1);
        for (Measurement bits : Selection.of(results, StudyName.SPACE, Metric.BITS_PER_KEY)
                .variant(variant)
                .where(Setting.BY_TARGET)
                .rows()) {
            rates.where(Parameter.TARGET_FPR, bits.number(Parameter.TARGET_FPR))
                    .withLargest(Parameter.KEYS)
                    .map(Selection::value)
                    .filter(measured -> measured > 0)
                    .ifPresent(measured -> byLogRate.put(-Math.log(measured), Selection.value(bits)));
        }
        figures.rate(variant)
                .filter(row -> Selection.value(row) > 0)
                .ifPresent(row -> figures.bitsPerKey(variant)
                        .ifPresent(bits -> byLogRate.put(-Math.log(Selection.value(row)), Selection.value(bits))));
        double wanted = -Math.log(rate);
        Map.Entry<Double, Double> below = byLogRate.floorEntry(wanted);
        Map.Entry<Double, Double> above = byLogRate.higherEntry(wanted);
        if (below != null && above != null) {
            double share = (wanted - below.getKey()) / (above.getKey() - below.getKey());
            return Optional.of(below.getValue() + share * (above.getValue() - below.getValue()));
        }
        return byLogRate.entrySet().stream()
                .min(Comparator.comparingDouble(point -> Math.abs(point.getKey() - wanted)))
                .map(point -> point.getValue() * wanted / point.getKey());
    }

    private Selection times() {
        return Selection.of(results, StudyName.SPEED, Metric.NANOS_PER_KEY)
                .where(Setting.STANDARD)
                .where(Parameter.TARGET_FPR, results.inputNumber(Results.TARGET_FPR))
                .where(Parameter.THREADS, 1);
    }

    private Stream<ContenderInfo> contenders(Kind kind) {
        return results.contenders().stream().filter(contender -> contender.kind() == kind);
    }
}
