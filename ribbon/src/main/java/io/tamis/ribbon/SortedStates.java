package io.tamis.ribbon;

import io.tamis.spi.internal.table.HashLog;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The distinct states of a layer's keys in rising unsigned order, which is the order of their starts in a layer of any
 * size. Some may be <i>denied</i>: the table must not report those.
 */
final class SortedStates {
    /** The mean size of the groups that are sorted one at a time, within the cache. */
    private static final int GROUP_SIZE = 1 << 13;

    /** A bin has one state on average. One with more than this has repeats, or keys that were chosen to collide. */
    private static final int CROWDED = 32;

    final long[] states;
    final int count;
    final long seed;
    private final BitSet denied;

    SortedStates(long[] states, int count, long seed, BitSet denied) {
        this.states = states;
        this.count = count;
        this.seed = seed;
        this.denied = denied;
    }

    /** Sorts two sets that have no hash in common, of which the second is denied. */
    static SortedStates of(HashLog listed, HashLog denied, long seed) {
        SortedStates yes = of(listed, seed);
        if (denied.size() == 0) {
            return yes;
        }
        SortedStates no = of(denied, seed);
        long[] merged = new long[yes.count + no.count];
        BitSet fromNo = new BitSet(merged.length);
        for (int y = 0, n = 0; y + n < merged.length; ) {
            if (n == no.count || (y < yes.count && Long.compareUnsigned(yes.states[y], no.states[n]) < 0)) {
                merged[y + n] = yes.states[y++];
            } else {
                fromNo.set(y + n);
                merged[y + n] = no.states[n++];
            }
        }
        return new SortedStates(merged, merged.length, seed, fromNo);
    }

    /** Mixes the hashes with a seed, sorts them in linear time and drops repeats. The log is left as it is. */
    static SortedStates of(HashLog hashes, long seed) {
        // A power of two, so that the next bits of a state pick its bin, and at least 2, so that a group has one sign.
        int groupBits = Integer.SIZE - Integer.numberOfLeadingZeros(hashes.size() / GROUP_SIZE | 1);
        HashLog.Groups groups = hashes.bySegment(1 << groupBits, seed);
        long[] states = groups.hashes;
        long[] sorted = {};
        int[] bins = new int[2 * Integer.highestOneBit(hashes.size() >>> groupBits | 1) + 1];
        int count = 0;
        for (int group = 0; group < 1 << groupBits; group++) {
            int from = groups.starts[group];
            int size = groups.starts[group + 1] - from;
            sorted = sorted.length < size ? new long[size + size / 8] : sorted;
            for (int i = from; i < from + size; i++) {
                states[i] = HashLog.mix(states[i], seed);
            }
            sort(states, from, size, groupBits, bins, sorted);
            for (int i = 0; i < size; i++) {
                if (i == 0 || sorted[i] != sorted[i - 1]) {
                    states[count++] = sorted[i];
                }
            }
        }
        return new SortedStates(states, count, seed, new BitSet(0));
    }

    private static void sort(long[] states, int from, int size, int groupBits, int[] bins, long[] sorted) {
        int shift = -Integer.numberOfTrailingZeros(bins.length - 1);
        Arrays.fill(bins, 0);
        int fullest = 0;
        for (int i = from; i < from + size; i++) {
            fullest = Math.max(fullest, ++bins[(int) (states[i] << groupBits >>> shift) + 1]);
        }
        for (int bin = 1; bin < bins.length; bin++) {
            bins[bin] += bins[bin - 1];
        }
        for (int i = from; i < from + size; i++) {
            sorted[bins[(int) (states[i] << groupBits >>> shift)]++] = states[i];
        }
        if (fullest > CROWDED) {
            Arrays.sort(sorted, 0, size);
            return;
        }
        for (int i = 1; i < size; i++) {
            long state = sorted[i];
            int at = i;
            for (; at > 0 && sorted[at - 1] > state; at--) {
                sorted[at] = sorted[at - 1];
            }
            sorted[at] = state;
        }
    }

    boolean isDenied(int index) {
        return denied.get(index);
    }

    boolean contains(long hash) {
        long state = HashLog.mix(hash, seed);
        int low = 0;
        for (int high = count; low < high; ) {
            int middle = (low + high) >>> 1;
            if (Long.compareUnsigned(states[middle], state) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < count && states[low] == state;
    }

    /** Returns the hash that gave a state: the steps of Mixing.remix backward, with the inverses of its factors. */
    long hashAt(int index) {
        long x = states[index];
        x = (x ^ x >>> 31 ^ x >>> 62) * 0x319642b2d24d8ec3L;
        x = (x ^ x >>> 27 ^ x >>> 54) * 0x96de1b173f119089L;
        return (x ^ x >>> 30 ^ x >>> 60) - seed;
    }

    /** Returns the hashes that are denied, or those that are not. */
    HashLog hashes(boolean areDenied) {
        HashLog hashes = new HashLog();
        for (int i = 0; i < count; i++) {
            if (isDenied(i) == areDenied) {
                hashes.add(hashAt(i));
            }
        }
        return hashes;
    }
}
