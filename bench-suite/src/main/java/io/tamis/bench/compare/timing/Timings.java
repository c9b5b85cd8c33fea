package io.tamis.bench.compare.timing;

import io.tamis.bench.compare.run.Interval;
import io.tamis.bench.compare.run.Rate;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * What the forks of a heat measured. Times are divided within a round, so that the machine's pace cancels. Each fork
 * gives one figure, the median of its rounds, and an interval is Student's over the forks' figures: it covers the
 * spread between rounds, which is in every figure, and that between forks.
 */
public final class Timings {
    private record Series(Entry entry, Operation operation) {}

    private final Heat heat;
    private final List<Map<Entry, Outcome>> forks;
    private final int groups;
    private final Map<Entry, String> failures = new LinkedHashMap<>();
    private final Map<Series, double[]> timesByFork = new LinkedHashMap<>();

    Timings(Heat heat, List<Map<Entry, Outcome>> forks, int groups) {
        this.heat = heat;
        this.forks = forks;
        this.groups = groups;
        for (Entry entry : heat.entries()) {
            forks.stream()
                    .map(fork -> fork.get(entry))
                    .filter(Objects::nonNull)
                    .map(Outcome::failure)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresent(reason -> failures.put(entry, reason));
        }
        for (int fork = 0; fork < forks.size(); fork++) {
            levelRounds(fork);
        }
        levelForks();
    }

    public Heat heat() {
        return heat;
    }

    /** Into how many groups the heat was split for lack of heap; 1 if it was not. */
    public int groups() {
        return groups;
    }

    /** The entries that were timed in all their forks. */
    public List<Entry> finishers() {
        return heat.entries().stream()
                .filter(entry -> forks.get(0).containsKey(entry) && !failures.containsKey(entry))
                .toList();
    }

    /** The entries that threw or broke a promise, with the reason. */
    public Map<Entry, String> failures() {
        return Collections.unmodifiableMap(failures);
    }

    /** The entries that no fork had the heap for. */
    public List<Entry> tooLarge() {
        return heat.entries().stream()
                .filter(entry -> !forks.get(0).containsKey(entry))
                .toList();
    }

    public boolean has(Entry entry, Operation operation) {
        return timesByFork.containsKey(new Series(entry, operation));
    }

    /** Nanoseconds per key at the usual pace of the machine during this heat. The interval leaves that pace out. */
    public Interval time(Entry entry, Operation operation) {
        if (heat.hasIntervalsByRound()) {
            double[] pace = pace(finishers().stream()
                    .filter(each -> has(each, operation))
                    .map(each -> outcome(0, each).rounds(operation))
                    .toList());
            return Interval.ofTimings(ratios(outcome(0, entry).rounds(operation), pace));
        }
        return Interval.ofRatios(Objects.requireNonNull(timesByFork.get(new Series(entry, operation))));
    }

    /** The first time over the second. Adds can be set only against adds, which have their own rounds. */
    public Interval ratio(Entry entry, Operation operation, Entry other, Operation otherOperation) {
        if (heat.hasIntervalsByRound()) {
            double[] over = outcome(0, entry).rounds(operation);
            return Interval.ofTimings(ratios(over, outcome(0, other).rounds(otherOperation)));
        }
        return Interval.ofRatios(IntStream.range(0, Math.min(heat.forks(entry), heat.forks(other)))
                .mapToDouble(fork -> medianRatio(
                        outcome(fork, entry).rounds(operation),
                        outcome(fork, other).rounds(otherOperation)))
                .toArray());
    }

    /** Bytes allocated per key. */
    public double allocated(Entry entry, Operation operation) {
        return Interval.median(IntStream.range(0, heat.forks(entry))
                .mapToDouble(fork -> outcome(fork, entry).bytes().getOrDefault(operation, Double.NaN))
                .toArray());
    }

    public Rate falsePositives(Entry entry) {
        long[] hits = IntStream.range(0, heat.forks(entry))
                .mapToLong(fork -> outcome(fork, entry).hits())
                .toArray();
        return new Rate(hits, outcome(0, entry).probes(), heat.keys().count() / entry.growth());
    }

    public double bitsPerKey(Entry entry) {
        return (double) outcome(0, entry).bits() / (double) heat.keys().count();
    }

    public boolean usedVectors(Entry entry) {
        return outcome(0, entry).vector();
    }

    /** A round's pace is how much longer than usual the typical entry took in it. */
    private void levelRounds(int fork) {
        Map<Operation, Map<Entry, double[]>> byOperation = new LinkedHashMap<>();
        for (Entry entry :
                finishers().stream().filter(each -> fork < heat.forks(each)).toList()) {
            heat.operations(entry)
                    .forEach(operation -> byOperation
                            .computeIfAbsent(operation, any -> new LinkedHashMap<>())
                            .put(entry, outcome(fork, entry).rounds(operation)));
        }
        byOperation.forEach((operation, rounds) -> {
            double[] pace = pace(rounds.values());
            rounds.forEach((entry, own) -> timesByFork
                            .computeIfAbsent(new Series(entry, operation), any -> new double[heat.forks(entry)])[fork] =
                    medianRatio(own, pace));
        });
    }

    /** Likewise for a fork, over all its operations. */
    private void levelForks() {
        List<double[]> inAll = timesByFork.values().stream()
                .filter(times -> times.length == forks.size())
                .toList();
        if (!inAll.isEmpty()) {
            double[] pace = pace(inAll);
            timesByFork.values().forEach(times -> Arrays.setAll(times, fork -> times[fork] / pace[fork]));
        }
    }

    /** For each position, the median over the series of its time there over its own median. */
    private static double[] pace(Collection<double[]> series) {
        List<double[]> relative = series.stream()
                .map(times -> {
                    double usual = Interval.median(times);
                    return Arrays.stream(times).map(time -> time / usual).toArray();
                })
                .toList();
        return IntStream.range(0, relative.get(0).length)
                .mapToDouble(i -> Interval.median(
                        relative.stream().mapToDouble(each -> each[i]).toArray()))
                .toArray();
    }

    private static double medianRatio(double[] over, double[] under) {
        return Interval.median(ratios(over, under));
    }

    private static double[] ratios(double[] over, double[] under) {
        return IntStream.range(0, over.length)
                .mapToDouble(i -> over[i] / under[i])
                .toArray();
    }

    private Outcome outcome(int fork, Entry entry) {
        return Objects.requireNonNull(forks.get(fork).get(entry));
    }
}
