package io.tamis.bloom;

import io.tamis.spi.FilterStats;
import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.provider.BloomSizing;
import io.tamis.spi.provider.FilterTable;
import io.tamis.spi.provider.Mixing;
import io.tamis.spi.provider.Scratch;
import io.tamis.spi.provider.Shape;
import io.tamis.spi.provider.Words;
import java.util.List;

/**
 * The words of a pattern filter. A key sets one <i>group</i> in each part of the table: two neighbouring words, starting at
 * any word of the part, each with a mask from its own table of {@link PatternMasks}.
 *
 * <pre>
 *   state   [ 42 bits: position | 11 bits: second mask | 11 bits: first mask ]
 *
 *   words   | . . . . a b . . . | . c d . . . . . . |      two parts, so two groups
 * </pre>
 *
 * <p>The first group's state is the key's hash, and each further one is a remix of the one before. A lookup stops at the first
 * group that fails, so an absent key costs about one cache miss at any target. Adds only set bits, so a reader needs no lock.
 */
final class PatternTable extends FilterTable {
    /** 2^64 over the golden ratio. Without it, the hash 0 would remix to itself. */
    private static final long STEP = 0x9e3779b97f4a7c15L;

    private final PatternShape shape;
    private final Words words;
    private final long positions;
    private final int partLength;
    private final int lastPart;
    private final int firstMasks;
    private final int secondMasks;

    PatternTable(PatternShape shape, Words words) {
        this.shape = shape;
        this.words = words;
        this.positions = shape.positions();
        this.partLength = (int) positions + 1;
        this.lastPart = words.length() - partLength;
        this.firstMasks = PatternMasks.table(0, shape.group().firstWeight());
        this.secondMasks = PatternMasks.table(1, shape.group().secondWeight());
    }

    private static long next(long state) {
        return Mixing.remix(state + STEP);
    }

    private int index(long state, int part) {
        return part + (int) Mixing.reduce(state, positions);
    }

    private long firstMask(long state) {
        return PatternMasks.mask(firstMasks, (int) state);
    }

    private long secondMask(long state) {
        return PatternMasks.mask(secondMasks, (int) state >>> PatternMasks.INDEX_BITS);
    }

    /** Returns the bits of a group that are not set. */
    private long missing(long state, int index) {
        return (firstMask(state) & ~words.get(index)) | (secondMask(state) & ~words.get(index + 1));
    }

    private void set(long state, int index, boolean atomic) {
        words.or(index, firstMask(state), atomic);
        words.or(index + 1, secondMask(state), atomic);
    }

    @Override
    public boolean contains(long hash) {
        long state = hash;
        int part = 0;
        for (; part != lastPart; part += partLength) {
            if (missing(state, index(state, part)) != 0) {
                return false;
            }
            state = next(state);
        }
        return missing(state, index(state, part)) == 0;
    }

    void add(long hash, boolean atomic) {
        long state = hash;
        int part = 0;
        for (; part != lastPart; part += partLength) {
            set(state, index(state, part), atomic);
            state = next(state);
        }
        set(state, index(state, part), atomic);
    }

    /** Tests one group at a time for all keys, and goes on with those that passed. */
    @Override
    public int containsEach(long[] hashes, int from, int to, boolean[] answers) {
        try (Scratch scratch = Scratch.open()) {
            int found = testEach(hashes, from, to, 0, answers, scratch);
            long[] states = scratch.longs(1);
            int[] owners = scratch.ints(1);
            boolean[] passed = scratch.flags();
            if (lastPart == 0 || found == 0) {
                return found;
            }
            int kept = 0;
            for (int i = from; i < to; i++) {
                states[kept] = hashes[i];
                owners[kept] = i;
                kept += answers[i] ? 1 : 0;
            }
            for (int part = partLength; part < words.length(); part += partLength) {
                advanceEach(states, 0, found, states);
                testEach(states, 0, found, part, passed, scratch);
                found = keepPassed(passed, found, states, owners, answers);
            }
            return found;
        }
    }

    private int testEach(long[] states, int from, int to, int part, boolean[] answers, Scratch scratch) {
        int[] indexes = fetch(states, from, to, part, scratch);
        int found = 0;
        for (int i = from; i < to; i++) {
            int hit = Long.numberOfLeadingZeros(missing(states[i], indexes[i - from])) >>> 6;
            answers[i] = hit != 0;
            found += hit;
        }
        return found;
    }

    private static int keepPassed(boolean[] passed, int count, long[] states, int[] owners, boolean[] answers) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            answers[owners[i]] = passed[i];
            states[kept] = states[i];
            owners[kept] = owners[i];
            kept += passed[i] ? 1 : 0;
        }
        return kept;
    }

    void addEach(long[] hashes, int from, int to, boolean atomic) {
        try (Scratch scratch = Scratch.open()) {
            setEach(hashes, from, to, 0, atomic, scratch);
            long[] states = scratch.longs(1);
            for (int part = partLength; part < words.length(); part += partLength) {
                advanceEach(part == partLength ? hashes : states, part == partLength ? from : 0, to - from, states);
                setEach(states, 0, to - from, part, atomic, scratch);
            }
        }
    }

    private void setEach(long[] states, int from, int to, int part, boolean atomic, Scratch scratch) {
        int[] indexes = fetch(states, from, to, part, scratch);
        for (int i = from; i < to; i++) {
            set(states[i], indexes[i - from], atomic);
        }
    }

    private static void advanceEach(long[] states, int from, int count, long[] into) {
        for (int i = 0; i < count; i++) {
            into[i] = next(states[from + i]);
        }
    }

    /** Returns the index of each state's group, and loads the groups in a loop so short that its cache misses overlap. */
    private int[] fetch(long[] states, int from, int to, int part, Scratch scratch) {
        int[] indexes = scratch.ints(0);
        for (int i = from; i < to; i++) {
            indexes[i - from] = index(states[i], part);
        }
        if (!Kernels.staysInCache(words)) {
            long loaded = 0;
            for (int i = 0; i < to - from; i++) {
                loaded |= words.get(indexes[i]) | words.get(indexes[i] + 1);
            }
            scratch.longs(0)[0] = loaded; // or the compiler would drop the loads
        }
        return indexes;
    }

    void addAll(PatternTable other, boolean atomic) {
        words.orAll(other.words, atomic);
    }

    void retainAll(PatternTable other, boolean atomic) {
        words.andAll(other.words, atomic);
    }

    void clear() {
        words.clear();
    }

    @Override
    public FilterStats stats() {
        PatternGroup group = shape.group();
        double[] asFirst = group.passRates(group.firstWeight(), false);
        double[] asSecond = group.passRates(group.secondWeight(), false);
        double[] atStart = group.passRates(group.firstWeight(), true);
        double[] atEnd = group.passRates(group.secondWeight(), true);
        long setBits = 0;
        double fpr = 1;
        for (int part = 0; part < words.length(); part += partLength) {
            int set = Long.bitCount(words.get(part));
            double firstPasses = atStart[set];
            double passing = 0;
            setBits += set;
            for (int position = 1; position <= positions; position++) {
                set = Long.bitCount(words.get(part + position));
                passing += firstPasses * (position < positions ? asSecond : atEnd)[set];
                firstPasses = asFirst[set];
                setBits += set;
            }
            fpr *= passing / positions;
        }
        // As far as the fill goes, this is a Bloom filter with one hash for each bit of a key's masks.
        BloomSizing fill = new BloomSizing(shape.bits(), shape.groups() * group.weight());
        long keys = fill.keysOf(setBits);
        long capacity = shape.spec().keys();
        return FilterStats.of(
                shape.bits(), keys, capacity, Shape.withHashFloor(fpr, keys), fill.overfilled(setBits, capacity));
    }

    @Override
    public PatternShape shape() {
        return shape;
    }

    @Override
    public List<Words> payload() {
        return List.of(words);
    }
}
