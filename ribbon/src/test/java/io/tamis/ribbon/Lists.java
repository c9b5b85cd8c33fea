package io.tamis.ribbon;

import io.tamis.spi.ExceptingBuilder;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.UpdateBuilder;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Filters and updates of lists of numbers. Absent keys are negative. */
final class Lists {
    static final long[] NONE = {};

    private Lists() {}

    static FilterSpec spec(double fpr) {
        return FilterSpec.of(10, fpr).withHasher(KeyHasher.fast());
    }

    static long[] range(long from, long count) {
        return LongStream.range(from, from + count).toArray();
    }

    static ExceptingBuilder builder(FilterSpec spec, long[] keys) {
        ExceptingBuilder builder = Filters.builder("ribbon", spec, ExceptingBuilder.class);
        builder.addAll(keys);
        return builder;
    }

    static FilterView built(FilterSpec spec, long[] keys, long[] exceptions) {
        ExceptingBuilder builder = builder(spec, keys);
        builder.exceptions().addAll(exceptions);
        return builder.build();
    }

    static UpdateBuilder diff(FilterView filter, long[] old, long[] list, long[] exceptions) {
        UpdateBuilder diff = Filters.diff(filter);
        diff.oldKeys().addAll(old);
        diff.newKeys().addAll(list);
        diff.exceptions().addAll(exceptions);
        return diff;
    }

    /** Counts the keys that are reported, and fails unless a batch gives the same answers as single lookups. */
    static int found(FilterView filter, long[] keys) {
        boolean[] answers = new boolean[keys.length];
        Arrays.fill(answers, 0, keys.length / 2, true);
        int inBatch = filter.mightContainEach(keys, answers);
        int alone = 0;
        for (int i = 0; i < keys.length; i++) {
            if (answers[i] != filter.mightContain(keys[i])) {
                throw new AssertionError("a batch answers otherwise for " + keys[i]);
            }
            alone += answers[i] ? 1 : 0;
        }
        if (inBatch != alone) {
            throw new AssertionError("a batch counts " + inBatch + " for " + alone);
        }
        return alone;
    }

    /** Returns by how many standard deviations the false positives differ from those that the filter states. */
    static double deviationsFromStatedRate(FilterView filter) {
        int probes = 100_000;
        double fpr = filter.stats().expectedFpr();
        return Math.abs(found(filter, range(-probes, probes)) - fpr * probes) / Math.sqrt(probes * fpr * (1 - fpr) + 1);
    }
}
