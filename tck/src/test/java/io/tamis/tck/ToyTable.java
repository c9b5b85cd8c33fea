package io.tamis.tck;

import io.tamis.spi.FilterStats;
import io.tamis.spi.provider.FilterTable;
import io.tamis.spi.provider.Mixing;
import io.tamis.spi.provider.Words;
import io.tamis.tck.ToyProvider.Flaw;
import io.tamis.tck.ToyProvider.ToyShape;
import java.util.Arrays;
import java.util.List;

/** Counters of 4 bits, 16 to a word, that stick at 15. */
final class ToyTable extends FilterTable {
    private static final int STUCK = 15;

    private final ToyShape shape;
    private final Flaw flaw;
    private final Words counters;
    private final long cells;
    private final int hashes;
    volatile long count;

    ToyTable(ToyShape shape, Flaw flaw, long count, Words counters) {
        this.shape = shape;
        this.flaw = flaw;
        this.count = count;
        this.counters = counters;
        this.cells = flaw == Flaw.MISSES_ITS_RATE
                ? shape.sizing().cells() * 93 / 100
                : shape.sizing().cells();
        this.hashes = shape.sizing().hashes();
    }

    static long limit(ToyShape shape) {
        return 2 * shape.spec().keys();
    }

    void change(long hash, int delta) {
        for (int probe = 0; probe < hashes; probe++) {
            addTo(cell(hash, probe), delta);
        }
    }

    /** The yield stands in for a badly timed interrupt, so that the race also shows on one core. */
    void setBitsPlainly(long hash) {
        for (int probe = 0; probe < hashes; probe++) {
            long cell = cell(hash, probe);
            counters.array()[(int) (cell / 16)] |= bitAfterAPause(cell);
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // the yield is the point
    private static long bitAfterAPause(long cell) {
        if (cell % 512 == 0) {
            Thread.yield();
        }
        return 1L << (4 * cell);
    }

    void fill() {
        Arrays.fill(counters.array(), -1);
    }

    void addAll(ToyTable other) {
        if (flaw == Flaw.MERGES_WITH_OR) {
            counters.orAll(other.counters, false);
            return;
        }
        for (long cell = 0; cell < cells; cell++) {
            addTo(cell, other.get(cell));
        }
    }

    private void addTo(long cell, int delta) {
        int old = get(cell);
        int saturated = old == STUCK ? STUCK : Math.max(0, Math.min(STUCK, old + delta));
        int value = flaw == Flaw.WRAPS_ITS_COUNTERS ? (old + delta) & STUCK : saturated;
        int word = (int) (cell / 16);
        counters.set(word, counters.get(word) ^ ((long) (old ^ value) << (4 * cell)));
    }

    private int get(long cell) {
        return (int) (counters.get((int) (cell / 16)) >>> (4 * cell)) & STUCK;
    }

    private long cell(long hash, int probe) {
        return flaw == Flaw.DOUBLE_HASHING
                ? ((hash >>> 32) + probe * (hash & 0xFFFF_FFFFL)) % cells
                : Mixing.reduce(Mixing.remix(hash + probe * 0x9E3779B97F4A7C15L), cells);
    }

    @Override
    public ToyShape shape() {
        return shape;
    }

    @Override
    public boolean contains(long hash) {
        for (int probe = 0; probe < hashes; probe++) {
            if (get(cell(hash, probe)) == 0) {
                return false;
            }
        }
        return true;
    }

    @Override
    public FilterStats stats() {
        long set = 0;
        for (long cell = 0; cell < cells; cell++) {
            set += get(cell) == 0 ? 0 : 1;
        }
        long planned = shape.spec().keys();
        return FilterStats.of(shape.bits(), count, planned, shape.sizing().fprOf(set), count > planned);
    }

    @Override
    public List<Words> payload() {
        return List.of(Words.of(count), counters);
    }
}
