package io.tamis.fuse;

import io.tamis.spi.FilterStats;
import io.tamis.spi.internal.table.FrozenFilter;
import io.tamis.spi.internal.table.PackedBits;
import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.FilterTable;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** A finished table. A key is reported if its three slots xor to its fingerprint, and the set is not empty. */
final class FuseTable extends FilterTable implements FrozenFilter.Source {
    private final FuseShape shape;
    final long keys;
    final Slots slots;

    FuseTable(FuseShape shape, long keys, Slots slots) {
        this.shape = shape;
        this.keys = keys;
        this.slots = slots;
    }

    static FuseTable read(FuseShape shape, FilterInput input) throws IOException {
        long seed = input.readLong();
        long keys = input.readLong();
        if (keys < 0 || keys > shape.spec().keys()) {
            throw new IllegalArgumentException("it claims " + keys + " keys, and is laid out for "
                    + shape.spec().keys() + ".");
        }
        long mixing = input.layoutVersion() == 1 ? 0 : input.readLong();
        if (mixing != 0 && mixing != 1) {
            throw new IllegalArgumentException("its mixing must be 0 or 1, but was " + mixing + ".");
        }
        PackedBits bits = PackedBits.read(input, shape.words());
        return new FuseTable(
                shape, keys, new Slots(bits, shape.segments(), shape.fingerprintBits(), new Mix(mixing == 1, seed)));
    }

    @Override
    public FrozenFilter frozen(boolean sharesEntries) {
        return FuseView.of(this, sharesEntries);
    }

    @Override
    public FuseShape shape() {
        return shape;
    }

    @Override
    public boolean contains(long hash) {
        return keys > 0 && slots.difference(slots.mix.apply(hash)) == 0;
    }

    @Override
    public int containsEach(long[] hashes, int from, int to, boolean[] answers) {
        if (keys == 0) {
            Arrays.fill(answers, from, to, false);
            return 0;
        }
        return BatchLookup.containsEach(slots, hashes, from, to, answers);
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
        return List.of(Words.of(slots.mix.seed(), keys, slots.mix.multiplies() ? 1 : 0), slots.bits.words());
    }
}
