package io.tamis.quotient;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import java.util.stream.LongStream;

/** Seeded specs and keys. Keys from 0 up are added, and negative ones are known to be absent. */
final class Keys {
    private Keys() {}

    static FilterSpec spec(long keys, double fpr) {
        return FilterSpec.of(keys, fpr).withHasher(KeyHasher.fast());
    }

    static long[] range(long from, long to) {
        return LongStream.range(from, to).toArray();
    }

    static QuotientFilter filled(FilterSpec spec, long from, long to) {
        QuotientFilter filter = QuotientFilter.create(spec);
        filter.addAll(range(from, to));
        return filter;
    }

    static boolean[] answers(FilterView filter, long from, long to) {
        boolean[] answers = new boolean[(int) (to - from)];
        filter.mightContainEach(range(from, to), answers);
        return answers;
    }

    static int found(FilterView filter, long from, long to) {
        return filter.mightContainEach(range(from, to), new boolean[(int) (to - from)]);
    }

    /** Checks the false positives against a rate, with a chance of a false alarm under one in a million. */
    static void assertRate(FilterView filter, double fpr, int probes) {
        double expected = fpr * probes;
        double margin = 5 * Math.sqrt(expected) + 4;
        assertThat((double) found(filter, -probes, 0)).isBetween(expected - margin, expected + margin);
    }
}
