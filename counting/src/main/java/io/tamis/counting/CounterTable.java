package io.tamis.counting;

import io.tamis.spi.FilterStats;
import io.tamis.spi.provider.BloomProbes;
import io.tamis.spi.provider.BloomSizing;
import io.tamis.spi.provider.FilterTable;
import io.tamis.spi.provider.Scratch;
import io.tamis.spi.provider.Words;
import java.util.List;

/**
 * The counters of a counting filter, probed as {@link BloomProbes} describes.
 *
 * <pre>
 * word:  [counter 15| ... |counter 1|counter 0]    with 4-bit counters
 * </pre>
 *
 * <p>A counter is at least the number of probes that present keys have on it, or else it is full and stays so. That
 * holds after each single update, so a reader needs no lock.
 */
final class CounterTable extends FilterTable {
    private final CountingShape shape;
    private final Words words;
    private final BloomProbes probes;
    private final int hashes;
    private final int counterBits;
    private final long full;

    /** The lowest bit of every counter in a word. */
    private final long lowBits;

    /** The highest bit of every counter in a word. */
    private final long highBits;

    CounterTable(CountingShape shape, Words words) {
        this.shape = shape;
        this.words = words;
        this.counterBits = shape.counterBits();
        this.probes = new BloomProbes(words, shape.sizing(), counterBits);
        this.hashes = shape.sizing().hashes();
        this.full = (1L << counterBits) - 1;
        this.lowBits = Long.divideUnsigned(-1L, full);
        this.highBits = lowBits << (counterBits - 1);
    }

    @Override
    public CountingShape shape() {
        return shape;
    }

    @Override
    public boolean contains(long hash) {
        return probes.contains(hash);
    }

    @Override
    public int containsEach(long[] keyHashes, int from, int to, boolean[] answers) {
        return probes.containsEach(keyHashes, from, to, answers);
    }

    void add(long hash, boolean shared) {
        long state = hash;
        for (int left = hashes; left > 0; left--) {
            state = BloomProbes.next(state);
            long bit = probes.bit(state);
            increment((int) (bit >>> 6), full << bit, shared);
        }
    }

    void addEach(long[] keyHashes, int from, int to, boolean shared) {
        try (Scratch scratch = Scratch.open()) {
            long[] states = scratch.longs(0);
            long[] indexes = scratch.longs(1);
            long[] masks = scratch.longs(2);
            int count = to - from;
            System.arraycopy(keyHashes, from, states, 0, count);
            for (int probe = 0; probe < hashes; probe++) {
                probes.advance(states, count, indexes, masks);
                if (shared) {
                    // An atomic write waits for its cache miss alone, so fetch the words together first.
                    System.arraycopy(indexes, 0, scratch.longs(3), 0, count);
                    words.gather(scratch.longs(3), count);
                }
                incrementEach(indexes, masks, count, shared);
            }
        }
    }

    private void incrementEach(long[] indexes, long[] masks, int count, boolean shared) {
        for (int i = 0; i < count; i++) {
            increment((int) indexes[i], masks[i], shared);
        }
    }

    boolean remove(long hash, boolean shared) {
        if (!contains(hash)) {
            return false;
        }
        long state = hash;
        for (int left = hashes; left > 0; left--) {
            state = BloomProbes.next(state);
            decrement(probes.bit(state), shared);
        }
        return true;
    }

    private void increment(int index, long mask, boolean shared) {
        long word;
        do {
            word = read(index, shared);
        } while ((~word & mask) != 0 && !replace(index, word, word + Long.lowestOneBit(mask), shared));
    }

    /** Leaves zero alone too: the probes of a false positive may coincide on a counter of one. */
    private void decrement(long bit, boolean shared) {
        int index = (int) (bit >>> 6);
        long word;
        long count;
        do {
            word = read(index, shared);
            count = word >>> bit & full;
        } while (count != full && count != 0 && !replace(index, word, word - (1L << bit), shared));
    }

    void addAll(CounterTable other, boolean shared) {
        for (int index = 0; index < words.length(); index++) {
            long theirs = other.words.get(index);
            long word;
            do {
                word = read(index, shared);
            } while (theirs != 0 && !replace(index, word, saturatingSum(word, theirs), shared));
        }
    }

    /** Adds all counters of two words at once, and fills those that carry out. */
    private long saturatingSum(long a, long b) {
        long sum = ((a & ~highBits) + (b & ~highBits)) ^ ((a ^ b) & highBits);
        long carries = ((a & b) | ((a | b) & ~sum)) & highBits;
        return sum | (carries >>> (counterBits - 1)) * full;
    }

    private long read(int index, boolean shared) {
        return shared ? words.getVolatile(index) : words.get(index);
    }

    private boolean replace(int index, long expected, long word, boolean shared) {
        if (shared) {
            return words.compareAndSet(index, expected, word);
        }
        words.set(index, word);
        return true;
    }

    @Override
    public FilterStats stats() {
        long setCounters = 0;
        long sum = 0;
        for (int i = 0; i < words.length(); i++) {
            long word = words.get(i);
            setCounters += Long.bitCount((((word & ~highBits) + ~highBits) | word) & highBits);
            for (int place = 0; place < counterBits; place++) {
                sum += (long) Long.bitCount(word & lowBits << place) << place;
            }
        }
        // Each copy adds one for each probe, so the sum is exact until a counter sticks.
        BloomSizing sizing = shape.sizing();
        long keys = Math.round((double) sum / hashes);
        long capacity = shape.spec().keys();
        boolean overfilled = keys > Math.max(1, capacity) || sizing.overfilled(setCounters, capacity);
        return FilterStats.of(shape.bits(), keys, capacity, sizing.fprOf(setCounters), overfilled);
    }

    @Override
    public List<Words> payload() {
        return List.of(words);
    }
}
