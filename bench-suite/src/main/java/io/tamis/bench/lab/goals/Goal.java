package io.tamis.bench.lab.goals;

import io.tamis.bench.compare.timing.Entry;
import io.tamis.bench.compare.timing.Heat;
import io.tamis.bench.compare.timing.Heats;
import io.tamis.bench.compare.timing.Operation;
import io.tamis.bench.compare.timing.Timings;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Selection;
import io.tamis.bench.results.StudyName;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One of our entries should be at least {@code factor} times as fast as the fastest of its rivals. A factor under 1
 * allows it to be slower.
 *
 * @param theirOperation what the rivals do; one that has no batch calls uses its loop
 */
record Goal(Heat heat, Entry ours, Operation operation, List<Entry> rivals, Operation theirOperation, double factor) {
    static final String MET = "met";
    static final String MISSED = "missed";

    private static final String UNSURE = ", within noise";

    void enter() {
        heat.enter(ours, List.of(ours.nearest(operation)));
        rivals.forEach(rival -> heat.enter(rival, List.of(rival.nearest(theirOperation))));
    }

    /** The speed-up over the rival that leaves the least, or empty if one side was not timed. */
    Optional<Measurement> measure(Timings timings) {
        Operation own = ours.nearest(operation);
        return rivals.stream()
                .filter(rival -> timings.has(ours, own) && timings.has(rival, rival.nearest(theirOperation)))
                .map(rival -> timings.ratio(rival, rival.nearest(theirOperation), ours, own)
                        .into(Heats.row(StudyName.GOALS, timings, ours, operation, Metric.RATIO))
                        .with(Parameter.WHAT, what())
                        .with(Parameter.SETUP, setup())
                        .with(Parameter.AGAINST, against(rival))
                        .with(Parameter.GOAL, factor))
                .min(Comparator.comparingDouble(Selection::value));
    }

    /** The verdict is on the speed-up itself, and says so when its interval holds the goal too. No interval, no verdict. */
    static Measurement judged(Measurement speedUp, double factor) {
        if (speedUp.low() == null) {
            return speedUp;
        }
        boolean unsure = Selection.low(speedUp) < factor && factor < Selection.high(speedUp);
        return speedUp.judged((Selection.value(speedUp) >= factor ? MET : MISSED) + (unsure ? UNSURE : ""));
    }

    /** An entry in a real program shares a heat with its twin in the standard setup, so that the two are paired. */
    String setup() {
        return ours.inRealProgram() ? "real-program" : heat.setup().label();
    }

    private String against(Entry rival) {
        if (ours.inRealProgram()) {
            return "itself in the standard setup";
        }
        return rival.name() + (theirOperation.threads() < operation.threads() ? " on one thread" : "");
    }

    private String what() {
        String action = switch (operation.action()) {
            case ADD -> ours.contender().fillsByAdding() ? "adds" : "build";
            case REMOVE -> "removes";
            case ABSENT -> "absent lookups";
            default -> "lookups";
        };
        return action
                + (heat.keys().isText() ? " of URLs" : "")
                + (operation.threads() > 1 ? " on " + operation.threads() + " threads" : "")
                + (ours.targetFpr() == Goals.TARGET ? "" : " at " + Quantities.rate(ours.targetFpr()))
                + ", " + ours.settings()
                + (ours.growth() > 1 ? ", grown " + ours.growth() + " times" : "");
    }
}
