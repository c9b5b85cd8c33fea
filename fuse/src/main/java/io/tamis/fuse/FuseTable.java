package io.tamis.fuse;

import io.tamis.spi.FilterStats;
import io.tamis.spi.internal.table.HashLog;
import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.FilterTable;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** A finished table. A key is reported if its three slots xor to its fingerprint, and the set is not empty. */
final class FuseTable extends FilterTable {
    private final FuseShape shape;
    private final long seed;
    private final long keys;
    private final Words words;
    private final Slots slots;

    FuseTable(FuseShape shape, long seed, long keys, Words words) {
        this.shape = shape;
        this.seed = seed;
        this.keys = keys;
        this.words = words;
        this.slots = new Slots(words, shape.segments(), shape.fingerprintBits());
    }

    static FuseTable read(FuseShape shape, FilterInput input) throws IOException {
        long seed = input.readLong();
        long keys = input.readLong();
        if (keys < 0 || keys > shape.spec().keys()) {
            throw new IllegalArgumentException("it claims " + keys + " keys, and is laid out for "
                    + shape.spec().keys() + ".");
        }
        return new FuseTable(shape, seed, keys, input.readWords(shape.words()));
    }

    @Override
    public FuseShape shape() {
        return shape;
    }

    @Override
    public boolean contains(long hash) {
        return keys > 0 && slots.difference(HashLog.mix(hash, seed)) == 0;
    }

    @Override
    public int containsEach(long[] hashes, int from, int to, boolean[] answers) {
        if (keys == 0) {
            Arrays.fill(answers, from, to, false);
            return 0;
        }
        return BatchKernel.INSTANCE.testEach(slots, hashes, from, to, seed, answers);
    }

    @Override
    public FilterStats stats() {
        double fpr = shape.fprAt(keys);
        // Only a budget in bytes takes bits from the fingerprints of more keys than planned.
        boolean overfilled =
                fpr > shape.spec().targetFpr() && !shape.spec().options().containsKey(FuseShape.FINGERPRINT_BITS);
        return FilterStats.of(shape.bits(), keys, shape.spec().keys(), fpr, overfilled);
    }

    @Override
    public List<Words> payload() {
        return List.of(Words.of(seed, keys), words);
    }
}
