package io.tamis.bench.compare.timing;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.contender.SimpleContender;
import io.tamis.bench.compare.contender.Subject;
import io.tamis.spi.FilterSpec;
import java.util.Arrays;

/** Not a filter: one independent random load per key, from an array of a split-block filter's size. No hashing. */
@SuppressWarnings("ArrayRecordComponent") // it is never compared or printed
public record Floor(long[] delegate) implements Subject {
    public static final Contender CONTENDER =
            SimpleContender.flawed("floor", "One random load per key from an array of a filter's size.", Floor::of);

    /** A split-block filter at 1% takes this many times the bits of the textbook Bloom filter. */
    private static final double BLOCK_OVERHEAD = 1.1;

    private static Floor of(FilterSpec spec) {
        double bits = BLOCK_OVERHEAD * spec.keys() * -Math.log(spec.targetFpr()) / (Math.log(2) * Math.log(2));
        long[] words = new long[(int) (bits / Long.SIZE) + 1];
        Arrays.fill(words, -1L); // Untouched pages would all be one page of zeros.
        return new Floor(words);
    }

    @Override
    public boolean add(long key) {
        return true;
    }

    /** Generated keys are well mixed already. */
    @Override
    public boolean mightContain(long key) {
        return delegate[(int) (((key >>> 32) * delegate.length) >>> 32)] != 0;
    }

    @Override
    public long bits() {
        return (long) Long.SIZE * delegate.length;
    }
}
