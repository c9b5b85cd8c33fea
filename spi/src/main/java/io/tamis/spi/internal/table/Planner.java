package io.tamis.spi.internal.table;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.provider.Shape;
import io.tamis.spi.provider.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.DoublePredicate;
import java.util.function.Function;

/** Turns a spec into a shape for any variant, by way of its sizing function. */
public final class Planner<S extends Shape> {
    /** More keys than fit the size limit at any useful rate, and few enough that sizing can't overflow. */
    private static final long MAX_KEYS = 1L << 40;

    private static final double LOOSEST_FPR = 0.99;
    private static final double STRICTEST_FPR = 0x1p-64;

    /** Halvings of the range of rates, on a log scale: they leave a relative error of 3e-6. */
    private static final int RATE_STEPS = 24;

    private static final String SIZE_LIMIT = "the size limit of just under 16 GiB";

    private final String variant;
    private final Function<FilterSpec, S> sizing;
    private final BiFunction<FilterSpec, Map<String, Long>, S> restoring;

    public Planner(
            String variant, Function<FilterSpec, S> sizing, BiFunction<FilterSpec, Map<String, Long>, S> restoring) {
        this.variant = variant;
        this.sizing = sizing;
        this.restoring = restoring;
    }

    public S plan(FilterSpec spec) {
        Map<String, Long> layout = spec.layout(variant);
        if (!layout.isEmpty()) {
            checkKeys(spec);
            return checkSize(restoring.apply(spec, layout), 0);
        }
        if (spec.maxBytes().isPresent()) {
            return withinBudget(spec, spec.maxBytes().getAsLong());
        }
        try {
            return size(spec);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(e.getMessage() + nearest(spec), e);
        }
    }

    private S size(FilterSpec spec) {
        checkKeys(spec);
        double floor = Shape.withHashFloor(0, Math.max(1, spec.maxKeys()));
        if (spec.targetFpr() <= floor) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT,
                    "64-bit hashes of %d keys put a floor of %.3g under the rate, so %s cannot be reached.",
                    spec.maxKeys(),
                    floor,
                    spec.targetFpr()));
        }
        S shape = checkSize(sizing.apply(spec), 0);
        if (spec.maxKeys() > spec.keys() && shape.maxKeys() < spec.maxKeys()) {
            throw new IllegalArgumentException("it cannot grow from " + spec.keys() + " to the " + spec.maxKeys()
                    + " keys of withMaxKeys. Plan it for that many from the start, or pick a variant that grows.");
        }
        return checkSize(shape, spec.maxKeys());
    }

    private static void checkKeys(FilterSpec spec) {
        if (spec.maxKeys() > MAX_KEYS) {
            throw new IllegalArgumentException(spec.maxKeys() + " keys are beyond " + SIZE_LIMIT + ".");
        }
    }

    private S checkSize(S shape, long keys) {
        long bits = keys == 0 ? shape.bits() : shape.bitsAt(keys);
        if (bits > Words.MAX_BITS) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT, "the filter would take %.1f GiB, which is beyond %s.", bits / 0x1p33, SIZE_LIMIT));
        }
        return shape;
    }

    private S withinBudget(FilterSpec spec, long bytes) {
        long smallest = bytesOf(size(spec.withFpr(LOOSEST_FPR)));
        if (smallest > bytes) {
            throw new IllegalArgumentException(
                    "this many keys need a budget of at least " + smallest + " bytes, but it was " + bytes + ".");
        }
        S shape = size(spec.withFpr(strictest(fpr -> fits(spec.withFpr(fpr), bytes))));
        double rate = Math.max(STRICTEST_FPR, Math.min(shape.promisedFpr(), Math.nextDown(1.0)));
        return restoring.apply(spec.withFpr(rate).withLayout(variant, shape.layout()), shape.layout());
    }

    private static long bytesOf(Shape shape) {
        return (shape.bitsAt(shape.spec().maxKeys()) + Byte.SIZE - 1) / Byte.SIZE;
    }

    private boolean fits(FilterSpec spec, long bytes) {
        try {
            return bytesOf(size(spec)) <= bytes;
        } catch (IllegalArgumentException refused) {
            return false;
        }
    }

    private boolean honours(FilterSpec spec) {
        return fits(spec, Long.MAX_VALUE);
    }

    /** Returns the lowest rate that passes a test, which the loosest rate does. */
    private static double strictest(DoublePredicate passes) {
        double passing = LOOSEST_FPR;
        double failing = STRICTEST_FPR;
        for (int step = 0; step < RATE_STEPS; step++) {
            double middle = Math.sqrt(passing * failing);
            if (passes.test(middle)) {
                passing = middle;
            } else {
                failing = middle;
            }
        }
        return passing;
    }

    /** Describes the specs nearest to a refused one that differ from it in the keys alone or in the rate alone. */
    private String nearest(FilterSpec spec) {
        List<String> specs = new ArrayList<>();
        if (honours(withMostKeys(spec, 1))) {
            long passing = 1;
            long failing = Math.min(spec.maxKeys(), MAX_KEYS + 1);
            while (failing - passing > 1) {
                long middle = (passing + failing) / 2;
                if (honours(withMostKeys(spec, middle))) {
                    passing = middle;
                } else {
                    failing = middle;
                }
            }
            specs.add("0 to " + passing + " keys at this rate");
        }
        if (honours(spec.withFpr(LOOSEST_FPR))) {
            double fpr = strictest(rate -> honours(spec.withFpr(rate)));
            double roundedUp = new BigDecimal(fpr)
                    .round(new MathContext(2, RoundingMode.UP))
                    .doubleValue();
            specs.add("a rate of " + roundedUp + " or more for these keys");
        }
        return specs.isEmpty() ? "" : " The nearest it can honour: " + String.join(", or ", specs) + ".";
    }

    private static FilterSpec withMostKeys(FilterSpec spec, long keys) {
        return spec.withKeys(Math.min(spec.keys(), keys)).withMaxKeys(keys);
    }
}
