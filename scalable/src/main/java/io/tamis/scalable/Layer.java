package io.tamis.scalable;

import io.tamis.bloom.BloomFilter;
import io.tamis.bloom.BloomProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterStats;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.provider.BloomSizing;
import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.Mixing;
import io.tamis.spi.provider.Scratch;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * One Bloom filter of a layered variant, with its own remix of the hash and a few words of state. One writer at a time
 * may use it, beside any number of readers: bits are only ever set, so a racing reader misses no finished add.
 */
final class Layer {
    private static final BloomProvider BLOOM = new BloomProvider();

    /** 2^64 over the golden ratio: it spreads consecutive levels far apart before the remix. */
    private static final long SALT_STEP = 0x9e3779b97f4a7c15L;

    /** The word of state that counts the adds. Variants number their own from 1. */
    private static final int ADDS = 0;

    private final FilterView bloom;
    private final BloomSizing sizing;
    private final long level;
    private final Words state;

    private Layer(FilterView bloom, BloomSizing sizing, long level, Words state) {
        this.bloom = bloom;
        this.sizing = sizing;
        this.level = level;
        this.state = state;
    }

    static Layer create(BloomSizing sizing, long level, int stateWords) {
        return new Layer(BLOOM.create(specOf(sizing)), sizing, level, Words.allocate(stateWords));
    }

    static Layer read(BloomSizing sizing, long level, int stateWords, FilterInput input) throws IOException {
        FilterView bloom = BLOOM.read(specOf(sizing), input);
        long[] state = new long[stateWords];
        for (int i = 0; i < stateWords; i++) {
            state[i] = input.readLong();
        }
        if (state[ADDS] < 0 || state[ADDS] > Long.MAX_VALUE / 2) {
            throw new IllegalArgumentException("a layer counts " + state[ADDS] + " adds.");
        }
        return new Layer(bloom, sizing, level, Words.of(state));
    }

    /** The layout alone decides the shape, and the layer is given hashes, so the other fields are not read. */
    private static FilterSpec specOf(BloomSizing sizing) {
        return FilterSpec.of(0, 0.5)
                .withHasher(KeyHasher.fast())
                .singleThreaded()
                .withLayout(BLOOM.name(), Map.of("bits", sizing.cells(), "hashes", (long) sizing.hashes()));
    }

    BloomSizing sizing() {
        return sizing;
    }

    long level() {
        return level;
    }

    long adds() {
        return state.get(ADDS);
    }

    Words state() {
        return state;
    }

    private long remix(long hash) {
        return Mixing.remix(hash + level * SALT_STEP);
    }

    boolean contains(long hash) {
        return bloom.mightContainHash(remix(hash));
    }

    void add(long hash) {
        ((BloomFilter) bloom).addHash(remix(hash));
        state.set(ADDS, adds() + 1);
    }

    /** Adds at most {@link Scratch#SIZE} hashes. */
    void addEach(long[] hashes, int from, int to) {
        try (Scratch scratch = Scratch.open()) {
            ((BloomFilter) bloom).addHashes(remixEach(hashes, from, to, scratch.longs(0)), 0, to - from);
        }
        state.set(ADDS, adds() + to - from);
    }

    private long[] remixEach(long[] hashes, int from, int to, long[] remixed) {
        for (int i = from; i < to; i++) {
            remixed[i - from] = remix(hashes[i]);
        }
        return remixed;
    }

    Layer copy() {
        Layer copy = create(sizing, level, state.length());
        ((BloomFilter) copy.bloom).merge(bloom);
        System.arraycopy(state.array(), 0, copy.state.array(), 0, state.length());
        return copy;
    }

    FilterStats stats() {
        return bloom.stats();
    }

    /** Appends the bits and then the state, so that a save beside a writer never counts fewer adds than it holds. */
    void appendTo(List<Words> payload) {
        try {
            BLOOM.write(bloom, (spec, bits) -> payload.addAll(bits));
        } catch (IOException e) {
            throw new AssertionError("collecting the sections does no I/O", e);
        }
        payload.add(state);
    }

    /** Tells whether any of the first {@code count} layers reports a hash. */
    static boolean anyContains(Layer[] layers, int count, long hash) {
        for (int i = 0; i < count; i++) {
            if (layers[i].contains(hash)) {
                return true;
            }
        }
        return false;
    }

    /** Looks up a batch in the first {@code count} layers, asking each only for the hashes not yet found. */
    static int anyContainsEach(Layer[] layers, int count, long[] hashes, int from, int to, boolean[] answers) {
        try (Scratch scratch = Scratch.open()) {
            long[] open = scratch.longs(0);
            int[] owners = scratch.ints(0);
            boolean[] hits = scratch.flags();
            int left = to - from;
            System.arraycopy(hashes, from, open, 0, left);
            for (int i = 0; i < left; i++) {
                owners[i] = from + i;
            }
            for (int i = 0; i < count && left > 0; i++) {
                long[] remixed = layers[i].remixEach(open, 0, left, scratch.longs(1));
                if (layers[i].bloom.mightContainHashes(remixed, 0, left, hits) > 0) {
                    left = keepMisses(hits, left, open, owners);
                }
            }
            Arrays.fill(answers, from, to, true);
            for (int i = 0; i < left; i++) {
                answers[owners[i]] = false;
            }
            return to - from - left;
        }
    }

    private static int keepMisses(boolean[] hits, int count, long[] hashes, int[] owners) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            hashes[kept] = hashes[i];
            owners[kept] = owners[i];
            kept += hits[i] ? 0 : 1;
        }
        return kept;
    }

    /** Returns the rate of two independent filters that are both asked. */
    static double either(double fpr, double otherFpr) {
        return fpr + (1 - fpr) * otherFpr;
    }
}
