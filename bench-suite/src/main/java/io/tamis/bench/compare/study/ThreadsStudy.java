package io.tamis.bench.compare.study;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.contender.ProviderSubject;
import io.tamis.bench.compare.contender.SimpleContender;
import io.tamis.bench.compare.run.Crew;
import io.tamis.bench.compare.run.Interval;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.compare.run.Rate;
import io.tamis.bench.compare.run.SimpleStudy;
import io.tamis.bench.compare.run.StudyContext;
import io.tamis.bench.plan.Capability;
import io.tamis.bench.results.ChartSpec;
import io.tamis.bench.results.ContenderInfo.Kind;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.StudyInfo;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.TableSpec;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.MembershipFilter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** What unsynchronized writers lose, and what safe, single-threaded and frozen filters deliver. */
public final class ThreadsStudy extends SimpleStudy {
    private static final String SAFE = "safe";
    private static final String SINGLE = "single-threaded";
    private static final String FROZEN = "frozen";
    private static final long TIMED_KEYS = 100_000;

    /** Writers collide more often in a small filter. */
    private static final long RACED_KEYS = 10_000;

    private final String example;

    /** A study that shows what unsynchronized writers lose on the variant of this name. */
    public ThreadsStudy(String example) {
        super(StudyName.THREADS, settings -> (settings.full() ? 7 : 2.5) * threadCounts().length);
        this.example = example;
    }

    @Override
    public StudyInfo run(StudyContext context) {
        context.needsKeys(TIMED_KEYS);
        FilterSpec spec = context.spec(TIMED_KEYS, context.settings().targetFpr(), 0);
        try (Crew crew = new Crew()) {
            List<Contender> entrants = context.contendersThatCan(Capability.THREAD_SAFE, "it is not safe for threads");
            context.forEach(entrants, 0, 0.9, contender -> {
                if (context.accepts(contender, spec)) {
                    throughput(crew, Rows.of(context, contender, spec));
                    if (contender.can(Capability.ADD)) {
                        race(crew, context, contender, 10);
                    }
                }
            });
            context.contender(example).ifPresent(plain -> {
                Contender misused = SimpleContender.flawed(
                        "unsynchronized",
                        "A " + example
                                + " filter that was made with singleThreaded(), and is written by several threads.",
                        asked -> plain.create(asked.singleThreaded()));
                context.enter(misused);
                context.forEach(List.of(misused), 0.9, 1, each -> race(crew, context, misused, 100));
            });
        }
        context.note(
                "Throughput is of single calls on one filter of %,d keys, with half the lookups present. Writers race"
                        + " on filters of %,d keys; what they lose depends on timing, and no seed repeats it.",
                TIMED_KEYS, RACED_KEYS);
        if (cores() == 1) {
            context.note("This machine has one core, on which writers hardly ever collide.");
        }
        context.note(Rows.CLOCK_NOTE);
        return describe();
    }

    private static int cores() {
        return Runtime.getRuntime().availableProcessors();
    }

    private static int[] threadCounts() {
        return IntStream.concat(
                        IntStream.iterate(1, count -> count < cores(), count -> 2 * count), IntStream.of(cores()))
                .toArray();
    }

    private static void race(Crew crew, StudyContext context, Contender contender, int usualRounds) {
        int threads = Math.max(2, cores());
        int fewestRounds = usualRounds * (context.settings().full() ? 2 : 1);
        // On a busy machine the writers seldom run at the same moment, and a race takes longer to show.
        int mostRounds = contender.kind() == Kind.FLAWED ? 10 * usualRounds : fewestRounds;
        Rows rows = Rows.of(
                        context,
                        contender,
                        context.spec(RACED_KEYS, context.settings().targetFpr(), 0))
                .with(Parameter.THREADS, threads);
        long lost = 0;
        int rounds = 0;
        while (rounds < fewestRounds || (lost == 0 && rounds < mostRounds)) {
            Trial trial = rows.emptyTrial(rounds++);
            addAll(crew, trial, RACED_KEYS, threads);
            lost += trial.missing(0, RACED_KEYS);
        }
        if (contender.kind() == Kind.FLAWED) {
            rows.add(Metric.KEYS_LOST, (double) lost);
        } else {
            rows.addLost(lost);
        }
        rows.add(Metric.KEYS_ADDED, (double) (rounds * RACED_KEYS));
        rows.add(Metric.LOST_SHARE, Rate.ofEvents(lost, rounds * RACED_KEYS));
    }

    private static void throughput(Crew crew, Rows rows) {
        Contender contender = rows.contender();
        Keys keys = rows.context().keys(contender, 0);
        Trial filled = rows.filledTrial(0);
        if (contender.can(Capability.ADD)) {
            for (int threads : threadCounts()) {
                Rows safe = rows.with(Parameter.MODE, SAFE).with(Parameter.THREADS, threads);
                time(
                        safe,
                        Metric.ADDS_PER_SECOND,
                        TIMED_KEYS,
                        round -> addAll(crew, rows.emptyTrial(round), TIMED_KEYS, threads));
                time(safe, Metric.LOOKUPS_PER_SECOND, threads * TIMED_KEYS, round -> lookUp(crew, filled, threads));
            }
        }
        if (contender.kind() != Kind.TAMIS) {
            return;
        }
        if (contender.can(Capability.ADD)) {
            FilterSpec spec = rows.spec().singleThreaded();
            Rows single = rows.with(Parameter.MODE, SINGLE).with(Parameter.THREADS, 1);
            Trial alone = Trial.filled(contender, spec, keys, TIMED_KEYS);
            time(
                    single,
                    Metric.ADDS_PER_SECOND,
                    TIMED_KEYS,
                    round -> addAll(crew, Trial.empty(contender, spec, keys), TIMED_KEYS, 1));
            time(single, Metric.LOOKUPS_PER_SECOND, TIMED_KEYS, round -> lookUp(crew, alone, 1));
        }
        Trial frozen = filled.subject().view().orElseThrow() instanceof MembershipFilter live
                ? new Trial(new ProviderSubject(live.freeze()), keys)
                : filled;
        for (int threads : threadCounts()) {
            Rows shared = rows.with(Parameter.MODE, FROZEN).with(Parameter.THREADS, threads);
            time(shared, Metric.LOOKUPS_PER_SECOND, threads * TIMED_KEYS, round -> lookUp(crew, frozen, threads));
        }
    }

    /** The first round only warms up. */
    private static void time(Rows rows, Metric metric, long calls, IntToLongFunction nanosOfRound) {
        int rounds = rows.context().settings().full() ? 8 : 6;
        double[] perSecond = IntStream.rangeClosed(0, rounds)
                .mapToDouble(round -> calls * 1e9 / nanosOfRound.applyAsLong(round))
                .toArray();
        Interval timing = Interval.ofTimings(Arrays.copyOfRange(perSecond, 1, perSecond.length));
        rows.add(metric, timing);
    }

    private static long addAll(Crew crew, Trial trial, long keys, int threads) {
        return crew.run(threads, thread -> {
            for (long i = keys * thread / threads; i < keys * (thread + 1) / threads; i++) {
                if (!trial.offer(i)) {
                    throw Trial.refusedWithinPlan(i);
                }
            }
        });
    }

    private static long lookUp(Crew crew, Trial trial, int threads) {
        Trial absent = trial.withAbsentKeys();
        AtomicLong answers = new AtomicLong();
        return crew.run(threads, thread -> {
            long found = 0;
            for (long i = 0; i < TIMED_KEYS / 2; i++) {
                found += (trial.finds(i) ? 1 : 0) + (absent.finds(i) ? 1 : 0);
            }
            // An answer that nobody reads need not be computed.
            answers.addAndGet(found);
        });
    }

    private static ChartSpec chart(String title, Metric metric, String mode) {
        return ChartSpec.lines(title, metric, Parameter.THREADS).where(Parameter.MODE, mode);
    }

    private static TableSpec table(String title, Metric metric) {
        String all = cores() + " threads";
        TableSpec table = TableSpec.of(title)
                .column("singleThreaded()", metric, Map.of(Parameter.MODE, SINGLE))
                .column("Safe, 1 thread", metric, Map.of(Parameter.MODE, SAFE, Parameter.THREADS, 1))
                .column("Frozen, 1 thread", metric, Map.of(Parameter.MODE, FROZEN, Parameter.THREADS, 1));
        return cores() == 1
                ? table
                : table.column("Safe, " + all, metric, Map.of(Parameter.MODE, SAFE, Parameter.THREADS, cores()))
                        .column("Frozen, " + all, metric, Map.of(Parameter.MODE, FROZEN, Parameter.THREADS, cores()));
    }

    private StudyInfo describe() {
        return StudyInfo.of(
                        name(),
                        "Threads",
                        "What do unsynchronized writers lose, and what does safety cost?",
                        "A safe filter must lose no key; \"unsynchronized\" shows what happens without that care. A"
                                + " line that rises with the threads scales, and a flat or falling one waits for a lock"
                                + " or for shared memory.")
                .chart(chart("Lookups in a safe filter", Metric.LOOKUPS_PER_SECOND, SAFE))
                .chart(chart("Lookups in a frozen filter", Metric.LOOKUPS_PER_SECOND, FROZEN))
                .chart(chart("Adds to a safe filter", Metric.ADDS_PER_SECOND, SAFE))
                .table(TableSpec.of("Keys lost by racing writers")
                        .column("Keys added", Metric.KEYS_ADDED)
                        .column("Keys lost", Metric.KEYS_LOST)
                        .column("Share", Metric.LOST_SHARE))
                .table(table("Lookups per second", Metric.LOOKUPS_PER_SECOND))
                .table(table("Adds per second", Metric.ADDS_PER_SECOND));
    }
}
