package io.tamis.bloom.internal;

import static io.tamis.spi.provider.BloomProbes.next;

import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.provider.BloomProbes;
import io.tamis.spi.provider.BloomSizing;
import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.FilterTable;
import io.tamis.spi.provider.Mixing;
import io.tamis.spi.provider.Scratch;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The bits of a classic Bloom filter, probed as {@link BloomProbes} describes. Adds only set bits, so a reader needs no
 * lock, and the bits that pad the last word stay zero.
 */
public final class BloomBits {
    /** In cache, taking this many probes costs less than a mispredicted early exit. */
    private static final int FEW_HASHES = 7;

    /** Of more probes, these come first. They fail together for seven absent keys in eight: a predictable branch. */
    private static final int FIRST_OF_MANY = 3;

    private static final int SIFTING_PROBES = 2;

    private final BloomSizing sizing;
    private final Words words;

    private final long bits;
    private final int hashes;

    /** The probes that a lookup takes before it looks at any. None out of cache, where each costs a miss. */
    private final int together;

    /** Lead from a hash straight to its state after those probes. */
    private final long skipFactor;

    private final long skipOffset;

    /** Made at the first batch, so that a view that gets none stays small. Threads may race: its fields are final. */
    private @Nullable BloomProbes batchProbes;

    /** Allocates empty bits. */
    public BloomBits(BloomSizing sizing) {
        this(sizing, Words.allocate(Words.lengthFor(sizing.cells())));
    }

    private BloomBits(BloomSizing sizing, Words words) {
        this.sizing = sizing;
        this.words = words;

        this.bits = sizing.cells();
        this.hashes = sizing.hashes();
        this.together = !Kernels.staysInCache(words) ? 0 : hashes <= FEW_HASHES ? hashes : FIRST_OF_MANY;
        this.skipOffset = skip(0, together);
        this.skipFactor = skip(1, together) - skipOffset;
    }

    private static long skip(long state, int probes) {
        return probes == 0 ? state : skip(next(state), probes - 1);
    }

    /** Reads what {@link #words()} gave. Impossible contents are an {@link IllegalArgumentException}. */
    public static BloomBits read(BloomSizing sizing, FilterInput input) throws IOException {
        Words words = input.readWords(Words.lengthFor(sizing.cells()));
        if (words.get(words.length() - 1) >>> 1 >>> (sizing.cells() - 1) != 0) {
            throw new IllegalArgumentException("bits are set beyond its last one.");
        }
        return new BloomBits(sizing, words);
    }

    /** Returns the size and the number of hashes. */
    public BloomSizing sizing() {
        return sizing;
    }

    /** Returns the storage itself. */
    public Words words() {
        return words;
    }

    /** Tells whether all bits of a hash are set: first some probes together, and then the others one by one. */
    public boolean contains(long hash) {
        boolean found = allSet(hash, together) != 0;
        return together == hashes ? found : found && eachSet(hash * skipFactor + skipOffset, hashes - together);
    }

    /**
     * Stops at the first bit that is not set. The processor guesses that none is, and so starts all loads at once. Unrolled
     * by hand, which gains 15% out of cache.
     */
    private boolean eachSet(long start, int count) {
        long state = start;
        int left = count;
        for (; left > FEW_HASHES; left--) {
            state = next(state);
            if (!isSet(state)) {
                return false;
            }
        }
        if ((left & 4) != 0) {
            long first = next(state);
            long second = next(first);
            long third = next(second);
            state = next(third);
            if (!(isSet(first) && isSet(second) && isSet(third) && isSet(state))) {
                return false;
            }
        }
        if ((left & 2) != 0) {
            long first = next(state);
            state = next(first);
            if (!(isSet(first) && isSet(state))) {
                return false;
            }
        }
        return (left & 1) == 0 || isSet(next(state));
    }

    private boolean isSet(long state) {
        return (probe(state) & 1) != 0;
    }

    /**
     * Returns 1 if the next probes, at most {@link #FEW_HASHES}, all find their bit, and 0 otherwise. Unrolled by hand, like
     * {@link #add}: with its loop control, the same work takes half as long again on Java 17.
     */
    private int allSet(long start, int count) {
        long state = start;
        long all = 1;
        if ((count & 4) != 0) {
            long first = next(state);
            long second = next(first);
            long third = next(second);
            state = next(third);
            all &= probe(first) & probe(second) & probe(third) & probe(state);
        }
        if ((count & 2) != 0) {
            long first = next(state);
            state = next(first);
            all &= probe(first) & probe(state);
        }
        return (int) ((count & 1) == 0 ? all : all & probe(next(state)));
    }

    private long probe(long state) {
        long bit = Mixing.reduce(state, bits);
        return words.get((int) (bit >>> 6)) >>> bit;
    }

    /** Answers as {@link FilterTable#containsEach} does. */
    public int containsEach(long[] keyHashes, int from, int to, boolean[] answers) {
        return together == hashes && hashes >= SIFTING_PROBES && !Kernels.multipliesLongs()
                ? containsEachInTwoPasses(keyHashes, from, to, answers)
                : batchProbes().containsEach(keyHashes, from, to, answers);
    }

    private BloomProbes batchProbes() {
        BloomProbes probes = batchProbes;
        if (probes == null) {
            probes = new BloomProbes(words, sizing, 1);
            batchProbes = probes;
        }
        return probes;
    }

    /** With no cache miss to overlap and no vectors to use, two passes beat one for each probe. */
    public int containsEachInTwoPasses(long[] keyHashes, int from, int to, boolean[] answers) {
        try (Scratch scratch = Scratch.open()) {
            long[] states = scratch.longs(0);
            int[] owners = scratch.ints(0);
            int kept = sift(keyHashes, from, to, states, owners);
            Arrays.fill(answers, from, to, false);
            return finish(states, owners, kept, answers);
        }
    }

    /** Takes each key's first two probes, and keeps the state and the index of those that pass. Returns how many do. */
    private int sift(long[] keyHashes, int from, int to, long[] states, int[] owners) {
        int kept = 0;
        for (int i = from; i < to; i++) {
            long first = next(keyHashes[i]);
            long second = next(first);
            states[kept] = second;
            owners[kept] = i;
            kept += (int) (probe(first) & probe(second)) & 1;
        }
        return kept;
    }

    private int finish(long[] states, int[] owners, int count, boolean[] answers) {
        int left = hashes - SIFTING_PROBES;
        int found = 0;
        for (int i = 0; i < count; i++) {
            int hit = allSet(states[i], left);
            answers[owners[i]] = hit != 0;
            found += hit;
        }
        return found;
    }

    /** Sets the bits of a hash. */
    public void add(long hash, boolean atomic) {
        long state = hash;
        int left = hashes;
        for (; left > FEW_HASHES; left--) {
            state = setNext(state, atomic);
        }
        if ((left & 4) != 0) {
            state = setNext(setNext(setNext(setNext(state, atomic), atomic), atomic), atomic);
        }
        if ((left & 2) != 0) {
            state = setNext(setNext(state, atomic), atomic);
        }
        if ((left & 1) != 0) {
            setNext(state, atomic);
        }
    }

    /** Sets the bit of the next probe, and returns that probe's state. */
    private long setNext(long before, boolean atomic) {
        long state = next(before);
        long bit = Mixing.reduce(state, bits);
        words.or((int) (bit >>> 6), 1L << bit, atomic);
        return state;
    }

    /** Adds at most {@link Scratch#SIZE} hashes. */
    public void addEach(long[] keyHashes, int from, int to, boolean atomic) {
        // Stages pay only where they overlap cache misses or spare atomic writes.
        if (atomic || !Kernels.staysInCache(words)) {
            addEachInStages(keyHashes, from, to, atomic);
            return;
        }
        for (int i = from; i < to; i++) {
            add(keyHashes[i], atomic);
        }
    }

    private void addEachInStages(long[] keyHashes, int from, int to, boolean atomic) {
        try (Scratch scratch = Scratch.open()) {
            long[] states = scratch.longs(0);
            long[] indexes = scratch.longs(1);
            long[] masks = scratch.longs(2);
            int count = to - from;
            System.arraycopy(keyHashes, from, states, 0, count);
            for (int probe = 0; probe < hashes; probe++) {
                batchProbes().advance(states, count, indexes, masks);
                if (atomic) {
                    setAtomically(indexes, masks, count);
                } else {
                    set(indexes, masks, count);
                }
            }
        }
    }

    private void set(long[] indexes, long[] masks, int count) {
        long[] array = words.array();
        for (int i = 0; i < count; i++) {
            array[(int) indexes[i]] |= masks[i];
        }
    }

    /** An atomic write waits for its cache miss alone, so a first pass fetches the words and drops bits already set. */
    private void setAtomically(long[] indexes, long[] masks, int count) {
        long[] array = words.array();
        int unset = 0;
        for (int i = 0; i < count; i++) {
            long index = indexes[i];
            long mask = masks[i];
            indexes[unset] = index;
            masks[unset] = mask;
            unset += Long.bitCount(mask & ~array[(int) index]);
        }
        VarHandle.acquireFence(); // whoever sees this add must also see the bits that it found set
        for (int i = 0; i < unset; i++) {
            words.or((int) indexes[i], masks[i], true);
        }
    }

    /** Counts the set bits, in one pass. */
    public long setBits() {
        long count = 0;
        for (int i = 0; i < words.length(); i++) {
            count += Long.bitCount(words.get(i));
        }
        return count;
    }
}
