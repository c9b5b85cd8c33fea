package io.tamis.scalable;

import io.tamis.spi.provider.BloomProbes;
import io.tamis.spi.provider.BloomSizing;
import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.Mixing;
import io.tamis.spi.provider.Scratch;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * One Bloom filter of a layered variant, with its own remix of the hash and a few words of state. One writer at a time
 * may use it, beside any number of readers: bits are only ever set, so a racing reader misses no finished add.
 */
final class Layer {

    /** 2^64 over the golden ratio: it spreads consecutive levels far apart before the remix. */
    private static final long SALT_STEP = 0x9e3779b97f4a7c15L;

    /** The word of state that counts the adds. Variants number their own from 1. */
    private static final int ADDS = 0;

    private final BloomProbes bits;
    private final long level;
    private final long[] state;

    private Layer(BloomProbes bits, long level, long[] state) {
        this.bits = bits;
        this.level = level;
        this.state = state;
    }

    static Layer create(BloomSizing sizing, long level, int stateWords) {
        return new Layer(BloomProbes.allocate(sizing), level, new long[stateWords]);
    }

    static Layer read(BloomSizing sizing, long level, int stateWords, FilterInput input) throws IOException {
        BloomProbes bits = BloomProbes.read(sizing, input);
        long[] state = new long[stateWords];
        for (int i = 0; i < stateWords; i++) {
            state[i] = input.readLong();
        }
        if (state[ADDS] < 0 || state[ADDS] > Long.MAX_VALUE / 2) {
            throw new IllegalArgumentException("a layer counts " + state[ADDS] + " adds.");
        }
        return new Layer(bits, level, state);
    }

    BloomSizing sizing() {
        return bits.sizing();
    }

    long level() {
        return level;
    }

    long adds() {
        return state[ADDS];
    }

    long[] state() {
        return state;
    }

    private long remix(long hash) {
        return Mixing.remix(hash + level * SALT_STEP);
    }

    boolean contains(long hash) {
        return bits.contains(remix(hash));
    }

    void add(long hash) {
        bits.add(remix(hash), false);
        state[ADDS]++;
    }

    /** Adds at most {@link Scratch#SIZE} hashes. */
    void addEach(long[] hashes, int from, int to) {
        try (Scratch scratch = Scratch.open()) {
            bits.addEach(remixEach(hashes, from, to, scratch.longs(0)), 0, to - from, false);
        }
        state[ADDS] += to - from;
    }

    private long[] remixEach(long[] hashes, int from, int to, long[] remixed) {
        for (int i = from; i < to; i++) {
            remixed[i - from] = remix(hashes[i]);
        }
        return remixed;
    }

    /** Tells whether another layer is probed alike and has no bit that this one lacks, so that this one has all its keys. */
    boolean covers(Layer other) {
        if (level != other.level || !sizing().equals(other.sizing())) {
            return false;
        }
        Words ours = bits.words();
        Words theirs = other.bits.words();
        for (int i = 0; i < ours.length(); i++) {
            if ((theirs.get(i) & ~ours.get(i)) != 0) {
                return false;
            }
        }
        return true;
    }

    /** Takes the bits and the count of a layer that {@linkplain #covers covers} this one. */
    Layer catchUpWith(Layer other) {
        bits.words().orAll(other.bits.words(), false);
        state[ADDS] = Math.max(adds(), other.adds());
        return this;
    }

    Layer copy() {
        return create(sizing(), level, state.length).catchUpWith(this);
    }

    long setBits() {
        return bits.setBits();
    }

    /** Appends the bits and then the state, so that a save beside a writer never counts fewer adds than it holds. */
    void appendTo(List<Words> payload) {
        payload.add(bits.words());
        payload.add(Words.of(state));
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
                if (layers[i].bits.containsEach(remixed, 0, left, hits) > 0) {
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
