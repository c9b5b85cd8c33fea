package io.tamis.spi.internal.table;

import io.tamis.spi.provider.Mixing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/** The hashes that a builder has been given so far, in chunks, so that growing never copies them. Not thread-safe. */
public final class HashLog {
    /** 256 KiB: under half a region of the G1 collector, beyond which an array takes whole regions. */
    private static final int CHUNK_LENGTH = 1 << 15;

    private static final int FIRST_LENGTH = 64;

    /** Repeats are dropped from groups of at most this mean size, whose hash table stays in the cache. */
    private static final int GROUP_SIZE = 1 << 15;

    /** The hashes in groups: group {@code g} runs from {@code starts[g]} to {@code starts[g + 1]}. */
    public static final class Groups {
        public final long[] hashes;
        public final int[] starts;

        private Groups(long[] hashes, int[] starts) {
            this.hashes = hashes;
            this.starts = starts;
        }
    }

    private final List<long[]> full = new ArrayList<>();
    private long[] last = new long[FIRST_LENGTH];
    private int used;

    /** One to one for each seed, so that different hashes stay different and another seed gives them other places. */
    public static long mix(long hash, long seed) {
        return Mixing.remix(hash + seed);
    }

    /** Mixes, or only multiplies by an odd seed, which is enough for good hashes. */
    public static long mix(long hash, long seed, boolean multiplies) {
        return multiplies ? hash * seed : mix(hash, seed);
    }

    /** The segment, of this many, that the top 40 bits of a mixed hash pick. */
    private static int segment(long mixed, int count) {
        return (int) (((mixed >>> -40) * count) >>> 40);
    }

    public int size() {
        return full.size() * CHUNK_LENGTH + used;
    }

    public void add(long hash) {
        if (used == last.length) {
            makeRoom();
        }
        last[used++] = hash;
    }

    public void add(long[] hashes, int from, int to) {
        while (from < to) {
            if (used == last.length) {
                makeRoom();
            }
            int count = Math.min(to - from, last.length - used);
            System.arraycopy(hashes, from, last, used, count);
            used += count;
            from += count;
        }
    }

    private void makeRoom() {
        if (last.length < CHUNK_LENGTH) {
            last = Arrays.copyOf(last, 2 * last.length);
        } else {
            long[] next = new long[CHUNK_LENGTH];
            full.add(last);
            last = next;
            used = 0;
        }
    }

    /** A copy of the hashes, grouped by the segment in which each starts under this seed. */
    public Groups bySegment(int segments, long seed) {
        return bySegment(segments, seed, false);
    }

    /** The same, for either kind of {@link #mix(long, long, boolean)}. */
    public Groups bySegment(int segments, long seed, boolean multiplies) {
        int[] starts = new int[segments + 1];
        for (long[] chunk : full) {
            count(chunk, CHUNK_LENGTH, seed, multiplies, starts);
        }
        count(last, used, seed, multiplies, starts);
        for (int segment = 0; segment < segments; segment++) {
            starts[segment + 1] += starts[segment];
        }
        int[] next = Arrays.copyOf(starts, segments);
        long[] grouped = new long[size()];
        for (long[] chunk : full) {
            scatter(chunk, CHUNK_LENGTH, seed, multiplies, next, grouped);
        }
        scatter(last, used, seed, multiplies, next, grouped);
        return new Groups(grouped, starts);
    }

    private static void count(long[] chunk, int length, long seed, boolean multiplies, int[] starts) {
        for (int i = 0; i < length; i++) {
            starts[segment(mix(chunk[i], seed, multiplies), starts.length - 1) + 1]++;
        }
    }

    private static void scatter(long[] chunk, int length, long seed, boolean multiplies, int[] next, long[] grouped) {
        for (int i = 0; i < length; i++) {
            grouped[next[segment(mix(chunk[i], seed, multiplies), next.length)]++] = chunk[i];
        }
    }

    /** A log with each of these hashes once, in no particular order. This one is left as it is. */
    public HashLog distinct() {
        // With a seed that nobody can aim at, no group has four times the mean of distinct hashes, which would fill the
        // table. The filter does not depend on the order, and so not on this seed.
        long seed = ThreadLocalRandom.current().nextLong();
        Groups groups = bySegment(size() / GROUP_SIZE + 1, seed);
        long[] hashes = groups.hashes;
        int[] table = new int[4 * Math.min(GROUP_SIZE, Integer.highestOneBit(size() + 1))];
        int mask = table.length - 1;
        // An entry is an index into the hashes. Those of earlier groups count as free, so the table is never cleared.
        Arrays.fill(table, -1);
        HashLog distinct = new HashLog();
        for (int group = 0; group + 1 < groups.starts.length; group++) {
            int start = groups.starts[group];
            for (int i = start; i < groups.starts[group + 1]; i++) {
                int entry = (int) mix(hashes[i], seed) & mask;
                while (table[entry] >= start && hashes[table[entry]] != hashes[i]) {
                    entry = (entry + 1) & mask;
                }
                if (table[entry] < start) {
                    table[entry] = i;
                    distinct.add(hashes[i]);
                }
            }
        }
        return distinct;
    }

    /** Whether all hashes are alike in the bits of a mask, as those of one shard may be. */
    public boolean agreeIn(long mask) {
        long bits = last[0] & mask;
        return Stream.concat(full.stream().map(Arrays::stream), Stream.of(Arrays.stream(last, 0, used)))
                .allMatch(chunk -> chunk.allMatch(hash -> (hash & mask) == bits));
    }

    /** A number that depends on every hash, but not on their order. */
    public long digest() {
        long[] sum = {0};
        forEach(hash -> sum[0] += Mixing.remix(hash));
        return sum[0];
    }

    public void forEach(LongConsumer action) {
        for (long[] chunk : full) {
            Arrays.stream(chunk).forEach(action);
        }
        Arrays.stream(last, 0, used).forEach(action);
    }
}
