package io.tamis.bench.compare.speed;

import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.compare.run.Settings;
import io.tamis.bench.compare.timing.Heat;
import io.tamis.bench.compare.timing.Heats;
import io.tamis.bench.compare.timing.Operation;
import io.tamis.bench.compare.timing.Timings;
import io.tamis.bench.results.ChartSpec;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Setting;
import io.tamis.bench.results.StudyInfo;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.TableSpec;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The charts and tables of the study. Those that match no row of a run are not drawn. */
final class SpeedPages {
    private SpeedPages() {}

    static StudyInfo declare(List<Timings> heats, Settings settings) {
        StudyInfo info = StudyInfo.of(
                StudyName.SPEED,
                "Speed",
                "How long does a key take, hashing included?",
                "The contenders take short turns in the same JVMs, so the times of one chart or table can be compared"
                        + " with each other; shorter is better. Intervals are 95% and cover the differences between"
                        + " JVMs. Read a time beside the false-positive rate and the size: a filter can be quick"
                        + " because it is larger or less exact. \"Defaults\" have a hash secret and are thread-safe;"
                        + " \"fastest\" is KeyHasher.fast() with singleThreaded().");
        Needs needs = settings.needs();
        for (Timings timings : heats) {
            Heat heat = timings.heat();
            boolean own = timings.equals(heats.get(0));
            Setting lookups = timed(heat, needs.lookups()) ? needs.lookups() : Setting.HALF;
            double target = own || timed(heat, settings.targetFpr()) ? settings.targetFpr() : Schedule.USUAL_TARGET;
            info = info.chart(chart("Lookups, " + presentShare(lookups, heat) + " present", lookups, heat, target))
                    .chart(chart("Adds", Setting.ADD, heat, target))
                    .table(times(heat));
        }
        return info.table(Heats.selfCheckTable());
    }

    private static boolean timed(Heat heat, Setting action) {
        return heat.entries().stream().anyMatch(entry -> heat.operations(entry).contains(Operation.single(action)));
    }

    private static boolean timed(Heat heat, double target) {
        return heat.entries().stream().anyMatch(entry -> entry.targetFpr() == target);
    }

    private static String presentShare(Setting lookups, Heat heat) {
        return lookups == Setting.HALF ? "half" : Quantities.rate(heat.presentShare());
    }

    private static String keys(Heat heat) {
        Keys keys = heat.keys();
        String type = switch (keys.type()) {
            case LONG_KEYS -> "long keys";
            case FILE_KEYS -> "keys of the file";
            case URL_KEYS -> "URLs of " + keys.keyBytes() + " bytes";
            default -> "keys of " + keys.keyBytes() + " bytes";
        };
        return String.format(Locale.ROOT, "%,d %s", keys.count(), type);
    }

    private static ChartSpec chart(String title, Setting action, Heat heat, double target) {
        return ChartSpec.bars(title + ", " + keys(heat), Metric.NANOS_PER_KEY)
                .where(Parameter.KEYS, heat.keys().count())
                .where(Parameter.KEY_TYPE, heat.keys().type())
                .where(Parameter.TARGET_FPR, target)
                .where(Parameter.OPERATION, action)
                .where(Parameter.THREADS, 1)
                .seriesBy(Parameter.SETTINGS, Parameter.MODE);
    }

    private static TableSpec times(Heat heat) {
        TableSpec table = TableSpec.of("Time per key, " + keys(heat))
                .where(Parameter.KEYS, heat.keys().count())
                .where(Parameter.KEY_TYPE, heat.keys().type())
                .alsoBy(Parameter.TARGET_FPR)
                .alsoBy(Parameter.SETTINGS)
                .column("FPR", Metric.FPR)
                .column("Bits per key", Metric.BITS_PER_KEY);
        List<Operation> operations = heat.entries().stream()
                .flatMap(entry -> heat.operations(entry).stream())
                .distinct()
                .toList();
        for (Operation operation : operations) {
            table = table.column(label(operation, heat), Metric.NANOS_PER_KEY, cell(operation));
        }
        return table.column("Allocated by an add", Metric.BYTES_PER_KEY, cell(Operation.single(Setting.ADD)))
                .column("Allocated by a lookup", Metric.BYTES_PER_KEY, cell(Operation.single(Setting.ABSENT)));
    }

    private static String label(Operation operation, Heat heat) {
        String what = switch (operation.action()) {
            case ADD -> "Add";
            case REMOVE -> "Remove";
            case ABSENT -> "Absent";
            case PRESENT -> "Present";
            case HALF -> "Half present";
            default -> Quantities.rate(heat.presentShare()) + " present";
        };
        return what
                + (operation.batch() ? ", batch" : "")
                + (operation.threads() > 1 ? ", " + operation.threads() + " threads" : "");
    }

    private static Map<Parameter, Object> cell(Operation operation) {
        return Map.of(
                Parameter.OPERATION,
                operation.action(),
                Parameter.MODE,
                operation.mode(),
                Parameter.THREADS,
                operation.threads());
    }
}
