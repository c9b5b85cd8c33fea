package io.tamis.spi;

import io.tamis.spi.provider.Scratch;

/** Cuts a batch of keys into pieces that stay in cache, and hashes each just before the filter needs it. */
final class Batches {
    static final Hashes<long[]> LONGS = (hasher, keys, from, to, hashes) -> hasher.hashEach(keys, from, to, hashes, 0);
    static final Hashes<String[]> STRINGS =
            (hasher, keys, from, to, hashes) -> hasher.hashEach(keys, from, to, hashes, 0);
    static final Hashes<byte[][]> BYTES =
            (hasher, keys, from, to, hashes) -> hasher.hashEach(keys, from, to, hashes, 0);

    /** Hashes a range of one type of array to the start of {@code hashes}. */
    interface Hashes<A> {
        void compute(KeyHasher hasher, A keys, int from, int to, long[] hashes);
    }

    private Batches() {}

    static <A> int lookUp(FilterView view, A keys, int count, Hashes<A> hashes, boolean[] answers) {
        if (answers.length < count) {
            throw new IndexOutOfBoundsException("answers has room for " + answers.length + " of " + count + " keys");
        }
        int found = 0;
        try (Scratch scratch = Scratch.open()) {
            for (int from = 0, size; from < count; from += size) {
                size = Math.min(Scratch.SIZE, count - from);
                hashes.compute(view.hasher(), keys, from, from + size, scratch.longs(0));
                found += view.mightContainHashes(scratch.longs(0), 0, size, scratch.flags());
                System.arraycopy(scratch.flags(), 0, answers, from, size);
            }
        }
        return found;
    }

    static <A> void add(KeySink sink, A keys, int count, Hashes<A> hashes) {
        int from = 0;
        try (Scratch scratch = Scratch.open()) {
            while (from < count) {
                int size = Math.min(Scratch.SIZE, count - from);
                hashes.compute(sink.hasher(), keys, from, from + size, scratch.longs(0));
                sink.addHashes(scratch.longs(0), 0, size);
                from += size;
            }
        } catch (FilterFullException full) {
            throw full.after(from);
        }
    }
}
