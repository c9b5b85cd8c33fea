package io.tamis.bench.plan;

import io.tamis.bench.results.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The form of the model of time, which is the same for every variant:
 *
 * <pre>
 * time = hashing(key length) + work(target) + misses(target) * latency(bytes of the table)
 * </pre>
 *
 * It is written as a sum of terms. Each term is a usual value times a product of <em>effects</em>, which {@link TimeFit}
 * finds. Some effects are shared by all variants, some by all calls of one variant, and some belong to one call. So
 * every timing informs its neighbours, and a call that was never timed gets the effects that it shares.
 */
final class TimeFormula {
    /** The latency rises in steps, each evenly in the logarithm of the bytes from one of these sizes to the next. */
    static final List<Double> STEP_BYTES = List.of(0x1p15, 0x1p19, 0x1p22, 0x1p24, 0x1p26, 0x1p30, 0x1p34);

    private static final double[] USUAL_STEP_NANOS = {1, 6, 20, 50, 30, 20};
    private static final double USUAL_WORK_NANOS = 20;
    private static final double USUAL_HASH_NANOS = 5;
    /** What a string takes to reach and to encode, whatever its length. */
    private static final double USUAL_TEXT_NANOS = 30;

    private static final double USUAL_BYTE_NANOS = 0.2;
    private static final int NO_STEP = -1;

    /** How an effect depends on the target. All but the first leave the time at 1% as it is. */
    enum Shape {
        FLAT,
        /** A power of the bits that the target takes, as with a filter that probes once more for each. */
        POWER,
        /** A step from 1% to 0.1%, as with a filter that changes its layout there. */
        STRICT;

        double at(double target) {
            return switch (this) {
                case FLAT -> 1;
                case POWER -> Math.log(Math.log(target) / Math.log(0.01));
                case STRICT -> Math.min(1, Math.max(0, -Math.log10(target) - 2));
            };
        }
    }

    /**
     * A factor of a term, of which the logarithm is fitted.
     *
     * @param spread how far that logarithm is expected to lie from zero
     * @param own whether it describes one variant, and not the machine
     */
    record Effect(String name, Shape shape, double spread, boolean own) {}

    record Term(double usualNanos, int step, List<Effect> effects) {
        double nanos(Map<String, Double> logarithms, double bytes, double target) {
            double sum = 0;
            for (Effect effect : effects) {
                sum += logarithms.getOrDefault(effect.name(), 0.0)
                        * effect.shape().at(target);
            }
            return usualNanos * Math.exp(sum) * reached(bytes);
        }

        private double reached(double bytes) {
            if (step == NO_STEP) {
                return 1;
            }
            double from = STEP_BYTES.get(step);
            return Math.min(1, Math.max(0, Math.log(bytes / from) / Math.log(STEP_BYTES.get(step + 1) / from)));
        }
    }

    private TimeFormula() {}

    /** The effect that every timed variant has. */
    static String markOf(String variant) {
        return "work " + variant;
    }

    static List<Term> of(Call call) {
        List<Term> terms = new ArrayList<>(hashing(call.settings(), call.mode(), call.keyBytes()));
        if (call.keyBytes() != 0) {
            List<Effect> text = new ArrayList<>(List.of(shared(1, "text"), shared(0.3, "text", call.mode())));
            if (call.keyBytes() == Call.FILE_KEYS) {
                text.add(shared(1, "text file"));
            }
            terms.add(new Term(USUAL_TEXT_NANOS, NO_STEP, text));
        }
        operations(call).forEach((operation, share) -> {
            terms.add(new Term(share * USUAL_WORK_NANOS, NO_STEP, effects("work", call, operation)));
            for (int step = 0; step < USUAL_STEP_NANOS.length; step++) {
                List<Effect> misses = effects("misses", call, operation);
                misses.add(shared(0.7, "latency", step));
                terms.add(new Term(share * USUAL_STEP_NANOS[step], step, misses));
            }
        });
        return terms;
    }

    /** The hash function alone, on a number or on an array of bytes. */
    static List<Term> hashing(Setting settings, Setting mode, int keyBytes) {
        String hasher = settings == Setting.DEFAULTS ? "secret" : "fast";
        // Only numbers are hashed with vector instructions.
        Setting how = keyBytes == 0 ? mode : Setting.SINGLE;
        return List.of(
                new Term(USUAL_HASH_NANOS, NO_STEP, List.of(shared(1, "hash"), shared(1, "hash", hasher, how))),
                new Term(
                        USUAL_BYTE_NANOS * Math.max(0, keyBytes),
                        NO_STEP,
                        List.of(shared(1, "hash"), shared(1, "hash byte", hasher))));
    }

    /** Lookups are timed with none, half and all of the keys present, and other shares are mixed from the nearest two. */
    private static SortedMap<Setting, Double> operations(Call call) {
        double share = call.presentShare();
        SortedMap<Setting, Double> parts = new TreeMap<>(
                switch (call.kind()) {
                    case ADD -> Map.of(Setting.ADD, 1.0);
                    case REMOVE -> Map.of(Setting.REMOVE, 1.0);
                    case LOOKUP ->
                        Map.of(
                                Setting.ABSENT,
                                1 - 2 * share,
                                Setting.HALF,
                                1 - Math.abs(2 * share - 1),
                                Setting.PRESENT,
                                2 * share - 1);
                });
        parts.values().removeIf(part -> part <= 0);
        return parts;
    }

    private static List<Effect> effects(String part, Call call, Setting operation) {
        String variant = part + " " + call.variant();
        List<Effect> effects = new ArrayList<>(List.of(
                shared(0.7, part),
                shared(0.5, part, call.mode()),
                shared(0.5, part, call.mode(), call.kind()),
                own(Shape.FLAT, 0.5, variant),
                own(Shape.FLAT, 0.3, variant, call.mode()),
                own(Shape.FLAT, 0.4, variant, call.kind()),
                own(Shape.FLAT, 0.2, variant, call.mode(), call.kind()),
                own(Shape.FLAT, 0.1, variant, call.mode(), operation),
                own(Shape.POWER, 0.4, variant, "power"),
                own(Shape.POWER, 0.2, variant, "power", operation),
                own(Shape.STRICT, 0.15, variant, "strict")));
        if (call.settings() == Setting.FASTEST) {
            effects.add(own(Shape.FLAT, 0.4, variant, "unlocked", call.kind()));
        }
        if (call.threads() > 1) {
            effects.add(shared(0.3, part, "threads", call.kind()));
            effects.add(own(Shape.FLAT, 0.3, variant, "threads", call.kind()));
        }
        return effects;
    }

    private static Effect shared(double spread, Object... words) {
        return new Effect(Prose.words(words), Shape.FLAT, spread, false);
    }

    private static Effect own(Shape shape, double spread, Object... words) {
        return new Effect(Prose.words(words), shape, spread, true);
    }
}
