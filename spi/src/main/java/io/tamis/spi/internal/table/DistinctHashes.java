package io.tamis.spi.internal.table;

import io.tamis.spi.KeySink;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.function.ObjIntConsumer;

/**
 * A set of 64-bit hashes, at 10 to 15 bytes each. It is split into segments with linear probing that grow one at a
 * time, so growth never needs a second copy of the whole.
 *
 * <p>Places come from the hash times a constant. Filters read the hash's own top bits, and would suffer if the hashes
 * came out sorted by those.
 */
public final class DistinctHashes {
    private static final int MAX_SEGMENT_BITS = 10;

    /** A set of the expected size has segments of about this many hashes, so that a small one costs little. */
    private static final int SEGMENT_HASHES = 256;

    private static final long SPREAD = 0xD1342543DE82EF95L;
    private static final int FIRST_SLOTS = 8;
    private static final int BATCH = 4096;

    /** 0 marks a free slot. */
    private final long[][] segments;

    private final int segmentBits;
    private final int[] sizes;
    private final long[] ahead = new long[128];
    private boolean hasZero;
    private long size;

    /** The set takes any number of hashes, whatever it expects. */
    public DistinctHashes(long expected) {
        this.segmentBits =
                Math.min(MAX_SEGMENT_BITS, Long.SIZE - Long.numberOfLeadingZeros(expected / SEGMENT_HASHES | 1));
        this.segments = new long[1 << segmentBits][FIRST_SLOTS];
        this.sizes = new int[segments.length];
    }

    boolean contains(long hash) {
        long[] slots = segments[segmentOf(hash)];
        return hash == 0 ? hasZero : slots[slotOf(slots, hash)] == hash;
    }

    /** Loads the first slots of a few hashes before it adds them, so that their cache misses overlap. */
    public void addAll(long[] hashes, int count) {
        for (int from = 0; from < count; from += ahead.length) {
            int chunk = Math.min(ahead.length, count - from);
            for (int i = 0; i < chunk; i++) {
                long[] slots = segments[segmentOf(hashes[from + i])];
                ahead[i] = slots[firstSlot(slots, hashes[from + i])];
            }
            for (int i = 0; i < chunk; i++) {
                if (ahead[i] == 0 || ahead[i] != hashes[from + i]) {
                    add(hashes[from + i]);
                }
            }
        }
    }

    void add(long hash) {
        if (hash == 0) {
            size += hasZero ? 0 : 1;
            hasZero = true;
            return;
        }
        int segment = segmentOf(hash);
        int slot = slotOf(segments[segment], hash);
        if (segments[segment][slot] == 0) {
            segments[segment][slot] = hash;
            size++;
            if (++sizes[segment] * 5L > segments[segment].length * 4L) {
                grow(segment);
            }
        }
    }

    private int segmentOf(long hash) {
        return (int) ((hash * SPREAD) >>> (Long.SIZE - segmentBits));
    }

    private int firstSlot(long[] slots, long hash) {
        long fraction = ((hash * SPREAD) << segmentBits) >>> Integer.SIZE;
        return (int) ((fraction * slots.length) >>> Integer.SIZE);
    }

    /** Returns the slot that has this hash, or the free one where it belongs. */
    private int slotOf(long[] slots, long hash) {
        int slot = firstSlot(slots, hash);
        while (slots[slot] != 0 && slots[slot] != hash) {
            slot = slot + 1 == slots.length ? 0 : slot + 1;
        }
        return slot;
    }

    private void grow(int segment) {
        long[] larger = new long[segments[segment].length / 2 * 3];
        for (long hash : segments[segment]) {
            if (hash != 0) {
                larger[slotOf(larger, hash)] = hash;
            }
        }
        segments[segment] = larger;
    }

    public long size() {
        return size;
    }

    /** Hands out every hash. The set takes no more afterwards. */
    public void drain(LongConsumer action) {
        drainBatches((batch, count) -> Arrays.stream(batch, 0, count).forEach(action));
    }

    /** Moves every hash to the sink, giving up memory as it goes. The set takes no more afterwards. */
    public void drainTo(KeySink sink) {
        drainBatches((batch, count) -> sink.addHashes(batch, 0, count));
    }

    private void drainBatches(ObjIntConsumer<long[]> sink) {
        long[] batch = new long[BATCH];
        int filled = hasZero ? 1 : 0;
        for (int segment = 0; segment < segments.length; segment++) {
            for (long hash : segments[segment]) {
                if (hash != 0) {
                    batch[filled++] = hash;
                }
                if (filled == BATCH) {
                    sink.accept(batch, filled);
                    filled = 0;
                }
            }
            segments[segment] = new long[0];
        }
        sink.accept(batch, filled);
    }
}
