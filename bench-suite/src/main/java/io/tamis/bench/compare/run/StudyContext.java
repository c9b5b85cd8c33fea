package io.tamis.bench.compare.run;

import com.google.errorprone.annotations.FormatMethod;
import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.plan.Capability;
import io.tamis.bench.results.ContenderInfo.Kind;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Skipped;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.Verdicts;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.provider.Mixing;
import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Predicate;

/**
 * What one study is given, and where it puts what it finds. The methods that give may be called from any thread, those
 * that record only from the study's own.
 */
public final class StudyContext {
    private final StudyName study;
    private final Settings settings;
    private final Contenders installed;
    private final List<Contender> contenders;
    private final Findings findings;
    private final ObjDoubleConsumer<String> progress;
    private final Set<String> notes = new LinkedHashSet<>();

    StudyContext(
            StudyName study,
            Settings settings,
            Contenders installed,
            List<Contender> contenders,
            Findings findings,
            ObjDoubleConsumer<String> progress) {
        this.study = study;
        this.settings = settings;
        this.installed = installed;
        this.contenders = contenders;
        this.findings = findings;
        this.progress = progress;
    }

    public Settings settings() {
        return settings;
    }

    /** Everything that is installed, chosen for this run or not. */
    public Contenders installed() {
        return installed;
    }

    /** The variants and peers of this run. */
    public List<Contender> contenders() {
        return contenders;
    }

    /** Those that have a capability. The others are listed as skipped, with the reason. */
    public List<Contender> contendersThatCan(Capability capability, String reason) {
        return admit(contenders, contender -> contender.can(capability), reason);
    }

    /** The candidates that pass a test. The others are listed as skipped, with the reason. */
    public List<Contender> admit(List<Contender> candidates, Predicate<Contender> test, String reason) {
        candidates.stream().filter(test.negate()).forEach(each -> skip(each.name(), reason));
        return candidates.stream().filter(test).toList();
    }

    /** The variant that a study is about. If it is not in this run, it is listed as skipped. */
    public Optional<Contender> contender(String name) {
        Optional<Contender> found =
                contenders.stream().filter(each -> each.name().equals(name)).findFirst();
        if (found.isEmpty()) {
            skip(name, "part of this study is about it, and it is not among the variants of this run");
        }
        return found;
    }

    /** Whether the contender can make a filter for the spec. If not, it is listed as skipped, with its reason. */
    public boolean accepts(Contender contender, FilterSpec spec) {
        Optional<String> refusal = contender.refusal(spec);
        refusal.ifPresent(reason -> skip(contender.name(), reason));
        return refusal.isEmpty();
    }

    /** Lists in the results a contender that the study made itself, such as a flawed filter. */
    public void enter(Contender contender) {
        findings.enter(contender);
    }

    /** A seed for anything random in this study, the same in every run with this run's seed. */
    public long seed(String label) {
        return Seeds.derive(Seeds.derive(settings.seed(), study.toString()), label);
    }

    /** The default kind of hasher, with a secret that follows from the seed and differs from trial to trial. */
    public KeyHasher hasher(int trial) {
        long seed = Seeds.derive(seed("hasher"), trial);
        return KeyHasher.keyed(ByteBuffer.allocate(16)
                .putLong(seed)
                .putLong(Mixing.remix(seed))
                .array());
    }

    /** A spec with the trial's hasher. */
    public FilterSpec spec(long keys, double targetFpr, int trial) {
        return FilterSpec.of(keys, targetFpr).withHasher(hasher(trial));
    }

    /** The keys for a trial. Another library may ignore the spec's hasher, so its trials differ in their keys. */
    public Keys keys(Contender contender, int trial) {
        Keys keys = settings.keys();
        return contender.kind() == Kind.PEER ? keys.saltedForTrial(trial) : keys.forTrial(trial);
    }

    /** Says in a note, if so, that the study uses more keys than the key file has. */
    public void needsKeys(long count) {
        Keys keys = settings.keys();
        if (keys.fromFile() > 0 && count > keys.fromFile()) {
            note(
                    "This study needs %,d keys and the file has %,d. The others are its keys with a numbered suffix.",
                    count, keys.fromFile());
        }
    }

    /** Measures each contender in turn and reports progress. One that throws is reported, and the others go on. */
    public void forEach(List<? extends Contender> entrants, Consumer<Contender> measure) {
        forEach(entrants, 0, 1, measure);
    }

    /** As {@link #forEach(List, Consumer)}, for the part of the study's time between two fractions. */
    public void forEach(List<? extends Contender> entrants, double from, double to, Consumer<Contender> measure) {
        for (int i = 0; i < entrants.size(); i++) {
            Contender contender = entrants.get(i);
            progress(contender.name(), from + (to - from) * i / entrants.size());
            attempt(contender.name(), () -> measure.accept(contender));
        }
    }

    /** Runs a measurement. If it throws, the variant is reported as failed and the study goes on. */
    public void attempt(String variant, Runnable measure) {
        Failures.of(measure).ifPresent(reason -> fail(variant, reason));
    }

    /** Says what is being measured now, and how much of this study is done, from 0 to 1. */
    public void progress(String doing, double fraction) {
        progress.accept(doing, fraction);
    }

    /** A row of this study, still without parameters or a value. */
    public Measurement row(String variant, Metric metric) {
        return Measurement.of(study, variant, metric);
    }

    public void add(Measurement row) {
        findings.add(row);
    }

    /** Adds a rate with its interval. If the row has a model, the rate is judged against it. */
    public void addRate(Measurement row, Rate rate) {
        addRate(row, rate, Double.NaN);
    }

    /** As {@link #addRate(Measurement, Rate)}, and judges it against the target it was promised, unless that is NaN. */
    public void addRate(Measurement row, Rate rate, double promisedFpr) {
        findings.addRate(rate.interval().into(row), rate, promisedFpr);
    }

    /** For a rate too low to estimate: adds the row with no value but the interval's upper end, and judges it. */
    public void addBound(Measurement row, Rate rate, double promisedFpr) {
        findings.addRate(row.measured(Double.NaN, Double.NaN, rate.interval().high()), rate, promisedFpr);
    }

    /** Adds a count of keys that were lost in correct use. Any but zero is a failure. */
    public void addLost(Measurement row, long lost) {
        add(lost == 0 ? row.measured(0) : row.measured((double) lost).judged(Verdicts.LOSES_KEYS));
        if (lost > 0) {
            fail(row.variant(), "lost keys: it did not find some that it had accepted");
        }
    }

    /** Lists a variant that cannot take part, in the study or in some of it. */
    public void skip(String variant, String reason) {
        findings.add(Skipped.because(study.toString(), variant, reason));
    }

    /** Lists a variant that threw or broke a promise. */
    public void fail(String variant, String reason) {
        findings.add(Skipped.failure(study.toString(), variant, reason));
    }

    /** Adds a sentence to those shown with the study. */
    public void note(String sentence) {
        notes.add(sentence);
    }

    /** Adds a sentence with figures, which are formatted alike in every locale. */
    @FormatMethod
    public void note(String format, Object... figures) {
        note(String.format(Locale.ROOT, format, figures));
    }

    Set<String> notes() {
        return notes;
    }
}
