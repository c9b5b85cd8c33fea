package io.tamis.bench.compare.run;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.Skipped;
import io.tamis.bench.results.StudyInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Runs studies one after another and gathers their rows into {@link Results}. */
public final class Runner {
    /** Some filters are built from one array of all their keys. */
    public static final long MAX_KEYS = 2_000_000_000;

    /** The collector needs room to move, and large arrays need whole regions. */
    private static final double USABLE_HEAP = 0.8;

    private final Settings settings;
    private final Contenders installed;
    private final List<Contender> contenders;
    private final List<Study> studies;

    /** @throws IllegalArgumentException in one line, if the run is impossible or can't fit the heap */
    public Runner(Settings settings, Contenders installed, List<Contender> contenders, List<Study> studies) {
        this.settings = settings;
        this.installed = installed;
        this.contenders = List.copyOf(contenders);
        this.studies = List.copyOf(studies);
        long keys = settings.keys().count();
        if (keys < 1 || keys > MAX_KEYS) {
            throw new IllegalArgumentException(
                    String.format(Locale.ROOT, "a comparison takes from 1 to %,d keys, not %,d", MAX_KEYS, keys));
        }
        if (!(settings.targetFpr() > 0 && settings.targetFpr() < 1)) {
            throw new IllegalArgumentException(
                    "the target false-positive rate must be between 0 and 1, not " + settings.targetFpr());
        }
        requireHeap();
    }

    /** About how long the run will take on two cores. */
    public Duration estimate() {
        return Duration.ofSeconds(Math.round(seconds()));
    }

    private double seconds() {
        return studies.stream()
                .mapToDouble(study -> study.seconds(settings, contenders))
                .sum();
    }

    /** Runs every study. After each but the last, the results so far go to {@code afterStudy}, to be kept safe. */
    public Results run(ProgressListener listener, Consumer<Results> afterStudy) {
        Findings findings = new Findings();
        contenders.forEach(findings::enter);
        installed.problems().forEach(problem -> findings.add(Skipped.failure("loading", "a provider", problem)));
        Map<String, Object> environment = Environment.describe();
        Progress progress = new Progress(seconds(), listener, System::nanoTime);
        List<StudyInfo> finished = new ArrayList<>();
        for (Study study : studies) {
            progress.begin(study.name().toString(), study.seconds(settings, contenders));
            finished.add(runOne(study, findings, progress));
            if (finished.size() < studies.size()) {
                afterStudy.accept(results(environment, finished, findings));
            }
        }
        progress.report("done", 1);
        return results(environment, finished, findings);
    }

    private StudyInfo runOne(Study study, Findings findings, Progress progress) {
        StudyContext context =
                new StudyContext(study.name(), settings, installed, contenders, findings, progress::report);
        StudyInfo[] described = {StudyInfo.of(study.name(), study.name().toString(), "", "This study did not finish.")};
        context.attempt("the study", () -> described[0] = study.run(context));
        StudyInfo info = described[0];
        for (String note : context.notes()) {
            info = info.note(note);
        }
        return info;
    }

    private Results results(Map<String, Object> environment, List<StudyInfo> finished, Findings findings) {
        Map<String, Object> input = new LinkedHashMap<>();
        input.put(Results.SOURCE, settings.keys().source());
        input.put(Results.DISTINCT_KEYS, settings.keys().count());
        if (settings.keys().fromFile() > 0) {
            input.put(Results.KEYS_IN_FILE, settings.keys().fromFile());
        }
        input.put(Results.TARGET_FPR, settings.targetFpr());
        input.put(Results.SEED, settings.seed());
        input.put(Results.FULL, settings.full());
        Trace trace = settings.trace();
        if (trace != null) {
            input.put("trace", trace.source());
        }
        input.put(Results.COMPLETE, finished.size() == studies.size());
        return new Results(
                Results.SCHEMA,
                settings.command(),
                environment,
                input,
                settings.needs(),
                findings.contenders(),
                finished,
                findings.judgedRows(),
                findings.skipped());
    }

    private void requireHeap() {
        for (Study study : studies) {
            long bytes = study.heapBytes(settings);
            if (bytes > USABLE_HEAP * freeHeap()) {
                // Only now is it worth telling garbage from the keys that stay.
                System.gc();
            }
            if (bytes > USABLE_HEAP * freeHeap()) {
                long most = Runtime.getRuntime().maxMemory();
                long wanted = (long) (bytes / USABLE_HEAP * 1.1) + most - freeHeap();
                throw new IllegalArgumentException(String.format(
                        Locale.ROOT,
                        "the %s study needs a heap of about %,d MiB for %,d keys, and this one has %,d MiB."
                                + " Use fewer keys, or set JAVA_OPTS=-Xmx%dm",
                        study.name(),
                        wanted >> 20,
                        settings.keys().count(),
                        most >> 20,
                        wanted >> 20));
            }
        }
    }

    private static long freeHeap() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
    }
}
