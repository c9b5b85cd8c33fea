package io.tamis.spi.internal.hash;

import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.KeySink;
import io.tamis.spi.provider.Scratch;
import java.util.Objects;

/** Cuts a batch of keys into pieces that stay in cache, and hashes each just before the filter needs it. */
public final class Batches {
    public static final Hashes<long[]> LONGS =
            (hasher, keys, from, to, hashes) -> hasher.hashEach(keys, from, to, hashes, 0);
    public static final Hashes<String[]> STRINGS =
            (hasher, keys, from, to, hashes) -> hasher.hashEach(keys, from, to, hashes, 0);
    public static final Hashes<byte[][]> BYTES =
            (hasher, keys, from, to, hashes) -> hasher.hashEach(keys, from, to, hashes, 0);

    /** Hashes a range of one type of array to the start of {@code hashes}. */
    public interface Hashes<A> {
        void compute(KeyHasher hasher, A keys, int from, int to, long[] hashes);
    }

    private Batches() {}

    /** Checks the range, and finds a null before the keys in front of it have been added. */
    public static void requireKeys(Object[] keys, int from, int to) {
        Objects.checkFromToIndex(from, to, keys.length);
        for (int i = from; i < to; i++) {
            if (keys[i] == null) {
                throw new NullPointerException("keys[" + i + "] is null. No key of the batch was added.");
            }
        }
    }

    public static <A> int lookUp(FilterView view, A keys, int from, int to, Hashes<A> hashes, boolean[] answers) {
        if (answers.length < to) {
            throw new IndexOutOfBoundsException("answers has room for " + answers.length + " of " + to + " keys");
        }
        int found = 0;
        try (Scratch scratch = Scratch.open()) {
            for (int start = from, size; start < to; start += size) {
                size = Math.min(Scratch.SIZE, to - start);
                hashes.compute(view.hasher(), keys, start, start + size, scratch.longs(0));
                found += view.mightContainHashes(scratch.longs(0), 0, size, scratch.flags());
                System.arraycopy(scratch.flags(), 0, answers, start, size);
            }
        }
        return found;
    }

    public static <A> void add(KeySink sink, A keys, int from, int to, Hashes<A> hashes) {
        int start = from;
        try (Scratch scratch = Scratch.open()) {
            while (start < to) {
                int size = Math.min(Scratch.SIZE, to - start);
                hashes.compute(sink.hasher(), keys, start, start + size, scratch.longs(0));
                sink.addHashes(scratch.longs(0), 0, size);
                start += size;
            }
        } catch (FilterFullException full) {
            throw after(start - from, full);
        }
    }

    /** Returns a refusal as part of a longer batch, of which {@code earlier} more keys went in before. */
    public static FilterFullException after(int earlier, FilterFullException full) {
        return new FilterFullException(full.reason(), earlier + full.accepted());
    }
}
