package io.tamis.scalable;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.provider.BloomSizing;
import io.tamis.spi.provider.Settings;
import io.tamis.spi.provider.Shape;
import io.tamis.spi.provider.Words;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;

/**
 * The generations of a window and the model of their false-positive rate. All but the newest together hold a whole
 * window, and each has an equal share of the target. Two generations would take 2.3 times a Bloom filter; three take
 * 1.9 times.
 *
 * @param spanMillis the length of the window in time, or 0 if it is measured in adds
 */
record WindowShape(FilterSpec spec, long windowAdds, long spanMillis, BloomSizing generation) implements Shape {
    static final String NAME = "window";
    static final String SPAN = "span";

    private static final String WINDOW_ADDS = "window-adds";
    private static final String SPAN_MILLIS = "span-millis";
    private static final String BITS = "generation-bits";
    private static final String HASHES = "hashes";

    private static final long MAX_SPAN_MILLIS = Duration.ofDays(36_500).toMillis();

    /** A window that counts its adds reads no clock, and so needs none when it is loaded. */
    WindowShape {
        spec = spanMillis == 0 ? spec.withClock(InstantSource.system()) : spec;
    }

    static WindowShape size(FilterSpec spec) {
        long adds = Math.max(1, spec.keys());
        double share = -StrictMath.expm1(StrictMath.log1p(-spec.targetFpr()) / generations(adds));
        if (share <= Shape.withHashFloor(0, generationAdds(adds))) {
            throw new IllegalArgumentException("each generation would need a rate under the floor of 64-bit hashes.");
        }
        String span = spec.options().get(SPAN);
        return new WindowShape(
                spec,
                adds,
                span == null ? 0 : parseSpan(span),
                BloomSizing.smallest(generationAdds(adds), share, Long.SIZE));
    }

    static WindowShape restore(FilterSpec spec, Map<String, Long> layout) {
        return new WindowShape(
                spec,
                Settings.field(layout, WINDOW_ADDS, 1, Math.max(1, spec.keys())),
                Settings.field(layout, SPAN_MILLIS, 0, MAX_SPAN_MILLIS),
                new BloomSizing(Settings.field(layout, BITS, 1, Words.MAX_BITS), (int)
                        Settings.field(layout, HASHES, 1, BloomSizing.MAX_HASHES)));
    }

    private static long parseSpan(String text) {
        double millis;
        try {
            millis = Settings.duration(text).toNanos() / 1e6;
        } catch (IllegalArgumentException noTime) {
            millis = 0;
        }
        if (millis < 1 || millis > MAX_SPAN_MILLIS) {
            throw new IllegalArgumentException(
                    "option span must be from 1ms to 36500d, a number with the unit ms, s, min,"
                            + " h or d such as 10min, but was \"" + text + "\".");
        }
        return Math.round(millis);
    }

    /** With a window of one add, a third generation would remember a key for longer than two windows. */
    private static int generations(long windowAdds) {
        return windowAdds == 1 ? 2 : 3;
    }

    private static long generationAdds(long windowAdds) {
        return (windowAdds + 1) / 2;
    }

    int generations() {
        return generations(windowAdds);
    }

    long generationAdds() {
        return generationAdds(windowAdds);
    }

    @Override
    public String variant() {
        return NAME;
    }

    @Override
    public Map<String, Long> layout() {
        return Map.of(WINDOW_ADDS, windowAdds, SPAN_MILLIS, spanMillis, BITS, generation.cells(), HASHES, (long)
                generation.hashes());
    }

    @Override
    public long bits() {
        return generations() * generation.cells();
    }

    /** With a span, takes the keys to come within one span: those beyond the plan all go to the newest generation. */
    @Override
    public double fprAt(long keys) {
        if (keys <= 0) {
            return 0;
        }
        long full = Math.min((keys - 1) / generationAdds(), generations() - 1L);
        long inNewest = spanMillis == 0 ? (keys - 1) % generationAdds() + 1 : keys - full * generationAdds();
        double fpr = generation.fprAt(inNewest);
        for (int i = 0; i < full; i++) {
            fpr = Layer.either(fpr, generation.fprAt(generationAdds()));
        }
        return fpr;
    }

    @Override
    public double promisedFpr() {
        return fprAt(generations() * generationAdds());
    }

    @Override
    public boolean refusesWhenFull() {
        return false;
    }
}
