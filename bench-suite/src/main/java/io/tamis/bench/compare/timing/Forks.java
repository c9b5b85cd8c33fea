package io.tamis.bench.compare.timing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.regex.Pattern;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs heats in JMH forks. A fork gets only the flags given here, not this JVM's, which may limit its compiler.
 *
 * @param plugins jars with more providers
 * @param heapLimit the most heap that a fork may have
 * @param log takes what JMH and a fork printed
 */
public record Forks(long seed, List<Path> plugins, long heapLimit, Consumer<String> log) {
    private static final String VECTOR_MODULE = "jdk.incubator.vector";
    private static final long LEAST_LIMIT = 2L << 30;

    /**
     * A method is compiled at the call that makes it hot, while its thread waits. The code then does not depend on how
     * busy the compiler was, a warm-up can be counted in calls, and no compiler runs beside a turn.
     */
    private static final List<String> COMPILER_FLAGS =
            List.of("-Xbatch", "-XX:CICompilerCount=4", "-XX:-UseDynamicNumberOfCompilerThreads");

    static {
        // JMH's machine-wide lock file would fail this run while any other JMH runs, or if another user owns the file.
        System.setProperty("jmh.ignoreLock", "true");
    }

    /** Forks that may have as much heap as this JVM, which waits for them, has left. */
    public static Forks of(long seed, List<Path> plugins, Consumer<String> log) {
        System.gc(); // Gives back to the system what earlier studies took.
        Runtime runtime = Runtime.getRuntime();
        long left = runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
        return new Forks(seed, plugins, Math.max(LEAST_LIMIT, left), log);
    }

    /** Times a heat. Before each fork, {@code progress} hears what share of them is done. */
    public Timings run(Heat heat, DoubleConsumer progress) {
        Heaps heaps = new Heaps(heat.keys());
        List<List<Entry>> allGroups = heaps.groups(heat.entries(), heapLimit);
        List<Map<Entry, Outcome>> forks = new ArrayList<>();
        try (Handover handover = Handover.create()) {
            if (heat.keys().fromFile() > 0) {
                handover.writeKeys(heat.keys());
            }
            for (int number = 0; number < heat.forks(); number++) {
                Map<Entry, Outcome> outcomes = new LinkedHashMap<>();
                List<List<Entry>> groups = inFork(heat, allGroups, number);
                for (int i = 0; i < groups.size(); i++) {
                    progress.accept((number + (double) i / groups.size()) / heat.forks());
                    List<Entry> group = groups.get(i);
                    boolean pairs = gainsFromPairs(heat, group) && heaps.bytes(group) + heaps.buildBytes() <= heapLimit;
                    long heap = heaps.bytes(group) + (pairs ? heaps.buildBytes() : 0);
                    handover.writeOrder(order(heat, group, number, pairs));
                    join(outcomes, group, fork(heat.setup(), group, heap, handover));
                }
                forks.add(outcomes);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot reach the benchmark's forks through a temporary folder", e);
        }
        return new Timings(heat, forks, allGroups.size());
    }

    /** Whether it has several large builds, none of which is timed. */
    private static boolean gainsFromPairs(Heat heat, List<Entry> group) {
        List<Entry> built =
                group.stream().filter(entry -> entry.recipe().builtOnce()).toList();
        return Blocks.held(heat.keys()) < heat.keys().count()
                && built.size() > 1
                && built.stream()
                        .allMatch(entry -> heat.operations(entry).stream().noneMatch(Operation::isAdd));
    }

    private static List<List<Entry>> inFork(Heat heat, List<List<Entry>> groups, int number) {
        return groups.stream()
                .map(group -> group.stream()
                        .filter(entry -> number < heat.forks(entry))
                        .toList())
                .filter(group -> !group.isEmpty())
                .toList();
    }

    /** Adds a group's outcomes, on the scale of the first group's. Their first entry is the same. */
    static void join(Map<Entry, Outcome> all, List<Entry> group, List<Outcome> outcomes) {
        Outcome here = outcomes.get(0);
        Outcome there = all.computeIfAbsent(group.get(0), first -> here);
        for (int i = 1; i < group.size(); i++) {
            all.put(group.get(i), outcomes.get(i).rescaled(here, there));
        }
    }

    private Order order(Heat heat, List<Entry> group, int number, boolean buildsInPairs) {
        return new Order(
                group.stream()
                        .map(entry -> new Order.Part(entry.recipe(), heat.operations(entry)))
                        .toList(),
                heat.keys().count(),
                heat.keys().keyBytes(),
                heat.keys().fromFile() > 0,
                heat.presentShare(),
                heat.setup().mixed(),
                buildsInPairs,
                plugins.stream().map(Path::toString).toList(),
                seed,
                number);
    }

    private List<Outcome> fork(Setup setup, List<Entry> group, long heap, Handover handover) throws IOException {
        Options options = new OptionsBuilder()
                .include(Pattern.quote(HeatBenchmark.class.getName()))
                .param("folder", handover.folder().toString())
                .param("host", Long.toString(ProcessHandle.current().pid()))
                .jvm(setup.jdk().launcher().toString())
                .jvmArgs(flags(setup, group, heap).toArray(String[]::new))
                .forks(1)
                .warmupIterations(0)
                .measurementIterations(Lookups.ROUNDS)
                .timeout(TimeValue.days(1))
                .shouldFailOnError(true)
                .build();
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(printed, true, UTF_8);
        try {
            new Runner(options, OutputFormatFactory.createFormatInstance(out, VerboseMode.NORMAL)).run();
            return handover.readOutcomes();
        } catch (RunnerException e) {
            return Collections.nCopies(group.size(), Outcome.failed("its fork ended early: " + thrown(e)));
        } finally {
            log.accept(printed.toString(UTF_8));
        }
    }

    private static List<String> flags(Setup setup, List<Entry> group, long heap) {
        // A small young generation is reused from the warm-up on. In a large one, a library that allocates would be
        // charged for the first touch of every page.
        List<String> flags =
                new ArrayList<>(List.of("-Xms" + (heap >> 20) + "m", "-Xmx" + (heap >> 20) + "m", "-Xmn96m"));
        flags.addAll(COMPILER_FLAGS);
        if (setup.vectors() && ModuleLayer.boot().findModule(VECTOR_MODULE).isPresent()) {
            flags.add("--add-modules=" + VECTOR_MODULE);
        }
        group.stream()
                .flatMap(entry -> entry.contender().jvmFlags(setup.jdk().version()).stream())
                .distinct()
                .forEach(flags::add);
        flags.addAll(setup.flags());
        return flags;
    }

    /** JMH hangs what the fork threw on its own exception. */
    private static Throwable thrown(RunnerException e) {
        Throwable cause = e.getCause() == null ? e : e.getCause();
        return cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause;
    }
}
