package io.tamis.bench.compare.study;

import com.google.common.math.DoubleMath;
import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.contender.Subject;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.compare.run.Settings;
import io.tamis.bench.compare.run.SimpleStudy;
import io.tamis.bench.compare.run.StudyContext;
import io.tamis.bench.plan.Capability;
import io.tamis.bench.results.ChartSpec;
import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.ContenderInfo.Kind;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Setting;
import io.tamis.bench.results.StudyInfo;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.TableSpec;
import io.tamis.spi.FilterSpec;
import java.util.Map;
import java.util.stream.LongStream;

/** Bits per key by target and by size, against the lower bound, the true footprint and exact sets. */
public final class SpaceStudy extends SimpleStudy {
    static final String LOWER_BOUND = "lower bound";

    private static final long MOST_KEYS_BY_TARGET = 1_000_000;

    private static final long MOST_KEYS_TO_FILL = 20_000_000;

    /** JOL visits each object, of which an exact set has two or three per key. */
    private static final long MOST_KEYS_TO_WALK = 50_000;

    public SpaceStudy() {
        super(StudyName.SPACE, settings -> 4 + Math.min(Budget.millions(settings), MOST_KEYS_TO_FILL / 1e6));
    }

    @Override
    public long heapBytes(Settings settings) {
        return Budget.heapForAllKeys(settings, MOST_KEYS_TO_FILL);
    }

    @Override
    public StudyInfo run(StudyContext context) {
        context.forEach(context.contenders(), contender -> {
            bySize(context, contender);
            if (contender.kind() == Kind.EXACT) {
                exactFootprints(context, contender);
            } else if (contender.followsTarget()) {
                byTarget(context, contender);
            } else {
                context.skip(
                        contender.name(), "its fingerprints have a fixed width, so it has one size for all targets");
            }
        });
        for (double target : targets(context.settings())) {
            context.add(context.row(LOWER_BOUND, Metric.BITS_PER_KEY)
                    .with(Parameter.KEYS, keysByTarget(context.settings()))
                    .with(Parameter.TARGET_FPR, target)
                    .with(Parameter.SWEEP, Setting.BY_TARGET)
                    .modelled(DoubleMath.log2(1 / target)));
        }
        return describe(context.settings());
    }

    /** The size of a filter that holds the spec's keys. */
    static double bitsPerKey(Contender contender, FilterSpec spec, Keys keys) {
        return sized(contender, spec, keys).bitsPerKey(spec.keys());
    }

    /** A filter at its full size. Where adds can't change that, they are left out. */
    private static Trial sized(Contender contender, FilterSpec spec, Keys keys) {
        return hasFixedSize(contender, spec)
                ? Trial.empty(contender, spec, keys)
                : Trial.filled(contender, spec, keys, spec.keys());
    }

    private static boolean hasFixedSize(Contender contender, FilterSpec spec) {
        return contender.can(Capability.ADD)
                && contender.kind() != ContenderInfo.Kind.EXACT
                && contender
                        .plan(spec)
                        .map(plan -> plan.bitsAt(spec.keys()) == plan.bits())
                        .orElse(true);
    }

    private static void byTarget(StudyContext context, Contender contender) {
        long keys = keysByTarget(context.settings());
        for (double target : targets(context.settings())) {
            FilterSpec spec = context.spec(keys, target, 0);
            if (context.accepts(contender, spec)) {
                context.add(Rows.of(context, contender, spec)
                        .with(Parameter.SWEEP, Setting.BY_TARGET)
                        .modelledBits(keys)
                        .measured(bitsPerKey(contender, spec, context.keys(contender, 0))));
            }
        }
    }

    private static void bySize(StudyContext context, Contender contender) {
        Settings settings = context.settings();
        boolean exact = contender.kind() == Kind.EXACT;
        long all = Math.min(settings.keys().count(), exact ? Budget.MOST_EXACT_KEYS : Long.MAX_VALUE);
        LongStream smaller = LongStream.iterate(100, keys -> keys < all, keys -> keys * 10);
        for (long keys : LongStream.concat(smaller, LongStream.of(all)).toArray()) {
            FilterSpec spec = context.spec(keys, settings.targetFpr(), 0);
            if (!context.accepts(contender, spec)) {
                continue;
            }
            Rows rows = Rows.of(context, contender, spec);
            Measurement size = rows.with(Parameter.SWEEP, Setting.BY_SIZE).modelledBits(keys);
            if (keys > MOST_KEYS_TO_FILL && !hasFixedSize(contender, spec)) {
                contender.plan(spec).ifPresent(plan -> context.add(size));
                context.note(
                        "Beyond %,d keys, a filter that has to be filled to show its size is given by its model, if it has one.",
                        MOST_KEYS_TO_FILL);
                continue;
            }
            Trial trial = sized(contender, spec, context.keys(contender, 0));
            context.add(size.measured(trial.bitsPerKey(keys)));
            if (keys == all && !exact) {
                long bytes = Footprint.bytes(trial.subject().delegate());
                rows.with(Parameter.KEY_TYPE, settings.keys().type()).add(Metric.HEAP_BITS_PER_KEY, 8.0 * bytes / keys);
                rows.add(Metric.HEAP_BYTES, (double) bytes);
                rows.add(Metric.OVER_LOWER_BOUND, trial.bitsPerKey(keys) / DoubleMath.log2(1 / spec.targetFpr()));
            }
        }
    }

    /** Unlike a filter, an exact set holds its keys, so it is measured with numbers, URLs and the user's keys. */
    private static void exactFootprints(StudyContext context, Contender contender) {
        Settings settings = context.settings();
        int count = (int) Math.min(settings.keys().count(), MOST_KEYS_TO_WALK);
        FilterSpec spec = context.spec(count, settings.targetFpr(), 0);
        Rows rows = Rows.of(context, contender, spec);
        Keys generated = Keys.generated(count, settings.seed());
        addFootprint(rows, Setting.LONG_KEYS, contender.build(spec, generated.longs(0, count)));
        if (contender.can(Capability.STRINGS)) {
            addFootprint(rows, Setting.URL_KEYS, contender.build(spec, generated.strings(0, count)));
        }
        if (settings.keys().isText() && settings.keys().type() != Setting.URL_KEYS) {
            addFootprint(
                    rows,
                    settings.keys().type(),
                    contender.build(spec, settings.keys().strings(0, count)));
        }
        context.note("The heap footprint of an exact set is taken at %,d keys.", count);
    }

    private static void addFootprint(Rows rows, Setting keyType, Subject set) {
        double bits = 8.0 * Footprint.bytes(set.delegate());
        rows.with(Parameter.KEY_TYPE, keyType)
                .add(Metric.HEAP_BITS_PER_KEY, bits / rows.spec().keys());
    }

    private static double[] targets(Settings settings) {
        return Rows.targetsWith(settings.targetFpr(), 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6);
    }

    private static long keysByTarget(Settings settings) {
        return Math.min(settings.keys().count(), MOST_KEYS_BY_TARGET);
    }

    private StudyInfo describe(Settings settings) {
        long keys = settings.keys().count();
        Map<Parameter, Object> ownSize = Map.of(Parameter.SWEEP, Setting.BY_SIZE, Parameter.KEYS, keys);
        Map<Parameter, Setting> ownKeys =
                Map.of(Parameter.KEY_TYPE, settings.keys().type());
        Map<Parameter, Setting> urls = Map.of(Parameter.KEY_TYPE, Setting.URL_KEYS);
        return StudyInfo.of(
                        name(),
                        "Space",
                        "How many bits does a key take?",
                        "Lower is better. No filter can go under the lower bound, log2(1 / FPR). Stated bits are"
                                + " what the filter reports; the heap footprint counts every object it holds on to.")
                .chart(ChartSpec.lines("Bits per key by target FPR", Metric.BITS_PER_KEY, Parameter.TARGET_FPR)
                        .where(Parameter.SWEEP, Setting.BY_TARGET)
                        .logX()
                        .logY()
                        .reverseX())
                .chart(ChartSpec.lines("Bits per key by number of keys", Metric.BITS_PER_KEY, Parameter.KEYS)
                        .where(Parameter.SWEEP, Setting.BY_SIZE)
                        .logX()
                        .logY())
                .table(TableSpec.of("Bits per key by target FPR")
                        .where(Parameter.SWEEP, Setting.BY_TARGET)
                        .column("Bits per key", Metric.BITS_PER_KEY)
                        .across(Parameter.TARGET_FPR))
                .table(TableSpec.of("Stated size and heap footprint, at the run's keys and target")
                        .column("Stated bits per key", Metric.BITS_PER_KEY, ownSize)
                        .column("Over the lower bound", Metric.OVER_LOWER_BOUND)
                        .column("Heap bits per key", Metric.HEAP_BITS_PER_KEY, ownKeys)
                        .column("With 60-byte URLs", Metric.HEAP_BITS_PER_KEY, urls)
                        .column("Heap", Metric.HEAP_BYTES));
    }
}
