package io.tamis.cuckoo;

import io.tamis.spi.provider.Words;

/**
 * The few keys for which the search found no slot. Small tables need it: by chance, a handful of their buckets can be
 * the only homes of more keys than they have slots. A key is kept under the lower of its two positions.
 */
final class Stash {
    static final int CAPACITY = 4;

    /** A position and a core for each key. */
    static final int WORDS = 2 * CAPACITY;

    private final long[] pairs = new long[WORDS];
    private int size;

    int size() {
        return size;
    }

    long position(int index) {
        return pairs[2 * index];
    }

    long core(int index) {
        return pairs[2 * index + 1];
    }

    /** The index of the key that has these two positions and this core, or -1. */
    int indexOf(long position, long alternate, long core) {
        long lower = Math.min(position, alternate);
        for (int index = 0; index < size; index++) {
            if (position(index) == lower && core(index) == core) {
                return index;
            }
        }
        return -1;
    }

    boolean add(long position, long alternate, long core) {
        if (size == CAPACITY) {
            return false;
        }
        set(size++, Math.min(position, alternate), core);
        return true;
    }

    /** Removes a key. The last one takes its index. */
    void remove(int index) {
        size--;
        set(index, position(size), core(size));
        set(size, 0, 0);
    }

    /** The words to save: the keys, then zeros. */
    Words toWords() {
        return Words.of(pairs);
    }

    /** Reads what {@link #toWords} gave, and refuses what no table with this addressing could have stashed. */
    static Stash fromWords(Words words, Addressing addressing) {
        Stash stash = new Stash();
        for (int index = 0; index < CAPACITY; index++) {
            long position = words.get(2 * index);
            long core = words.get(2 * index + 1);
            if (position == 0 && core == 0) {
                continue;
            }
            if (index != stash.size
                    || !addressing.isPossible(position, core)
                    || addressing.alternate(position, core) < position) {
                throw new IllegalArgumentException("entry " + index + " of its stash is impossible.");
            }
            stash.set(stash.size++, position, core);
        }
        return stash;
    }

    private void set(int index, long position, long core) {
        pairs[2 * index] = position;
        pairs[2 * index + 1] = core;
    }
}
