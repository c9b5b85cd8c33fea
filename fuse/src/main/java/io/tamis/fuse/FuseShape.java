package io.tamis.fuse;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.internal.table.CollectingBuilder;
import io.tamis.spi.provider.Settings;
import io.tamis.spi.provider.Shape;
import java.util.Map;

/** Sizing and the rate model. The keys decide the segments, and the target decides the width of a slot. */
record FuseShape(FilterSpec spec, Segments segments, int fingerprintBits) implements Shape {
    static final String NAME = "fuse";
    static final String FINGERPRINT_BITS = "fingerprint-bits";
    static final int MAX_FINGERPRINT_BITS = 32;

    static final long MAX_KEYS = CollectingBuilder.MAX_KEYS;

    private static final String SEGMENT_BITS = "segment-bits";
    private static final String SEGMENTS = "segments";

    static FuseShape size(FilterSpec spec) {
        if (spec.keys() > MAX_KEYS) {
            throw new IllegalArgumentException("one filter holds at most " + MAX_KEYS + " keys.");
        }
        long width = Settings.option(spec, FINGERPRINT_BITS, 1, MAX_FINGERPRINT_BITS)
                .orElseGet(() -> widthFor(spec.targetFpr(), spec.keys()));
        if (width > MAX_FINGERPRINT_BITS) {
            throw new IllegalArgumentException("fingerprints have at most " + MAX_FINGERPRINT_BITS
                    + " bits, so a rate of " + spec.targetFpr() + " cannot be reached.");
        }
        return new FuseShape(spec, Segments.forKeys(spec.keys()), (int) width);
    }

    static FuseShape restore(FilterSpec spec, Map<String, Long> layout) {
        int width = (int) Settings.field(layout, FINGERPRINT_BITS, 1, MAX_FINGERPRINT_BITS);
        int lengthBits = (int) Settings.field(layout, SEGMENT_BITS, 1, Segments.MAX_LENGTH_BITS);
        long mostSegments = Math.min(Segments.MAX_COUNT, (Segments.MAX_SLOTS >> lengthBits) - 2);
        Segments segments = new Segments(lengthBits, (int) Settings.field(layout, SEGMENTS, 1, mostSegments));
        if (spec.keys() > segments.slots()) {
            throw new IllegalArgumentException(spec.keys() + " keys cannot fit in " + segments.slots() + " slots.");
        }
        return new FuseShape(spec, segments, width);
    }

    /** The narrowest fingerprint that holds the target, or one more than the widest if none does. */
    private static int widthFor(double targetFpr, long keys) {
        int width = 1;
        while (width <= MAX_FINGERPRINT_BITS && rate(width, keys) > targetFpr) {
            width++;
        }
        return width;
    }

    private static double rate(int width, long keys) {
        return Shape.withHashFloor(Math.scalb(1.0, -width), keys);
    }

    /** The shape at this one's target for the number of keys that a builder really got. */
    FuseShape holding(long keys) {
        int needed = Math.min(MAX_FINGERPRINT_BITS, widthFor(spec.targetFpr(), keys));
        int width = spec.options().containsKey(FINGERPRINT_BITS) ? fingerprintBits : Math.max(fingerprintBits, needed);
        return new FuseShape(specFor(keys), Segments.forKeys(keys), width);
    }

    private FilterSpec specFor(long keys) {
        FilterSpec resized = spec.withKeys(keys);
        return resized.maxKeys() > keys ? resized.withMaxKeys(keys) : resized;
    }

    FuseShape withFingerprintBits(int width) {
        return new FuseShape(spec, segments, width);
    }

    long words() {
        return Slots.wordsFor(segments.slots(), fingerprintBits);
    }

    @Override
    public String variant() {
        return NAME;
    }

    @Override
    public Map<String, Long> layout() {
        return Map.of(
                FINGERPRINT_BITS, (long) fingerprintBits,
                SEGMENT_BITS, (long) segments.lengthBits(),
                SEGMENTS, (long) segments.count());
    }

    @Override
    public long bits() {
        return words() * Long.SIZE;
    }

    /** A builder that gets more keys than planned makes a larger table. With fewer, this is an upper limit. */
    @Override
    public long bitsAt(long keys) {
        return keys <= spec.keys() ? bits() : holding(Math.min(keys, MAX_KEYS)).bits();
    }

    @Override
    public double fprAt(long keys) {
        return keys <= 0 ? 0 : rate(fingerprintBits, keys);
    }

    @Override
    public double promisedFpr() {
        return rate(fingerprintBits, spec.keys());
    }

    @Override
    public boolean refusesWhenFull() {
        return false;
    }
}
