package io.tamis.fuse;

import io.tamis.spi.internal.table.HashLog;
import io.tamis.spi.internal.table.PackedBits;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to give every key a slot of its own. A slot that only one key uses becomes that key's, and the key
 * leaves its other slots, which may free more. Filling the slots in the opposite order then satisfies every key.
 *
 * <p>The keys are sorted by segment, and one sweep enters a segment's keys and at once peels what it can. So the work
 * stays within the few segments that the cache holds. The queue is first in, first out and is fed without branches,
 * which lets the processor work on many keys at once. The outcome does not depend on the order of the keys.
 *
 * <p>Memory for each key: 8 bytes sorted, and 13 for each of its 1.125 slots.
 */
final class Peeling {
    /** A slot is offered to the queue by writing it past the end and then moving the end or not. */
    private static final int QUEUE_SLACK = 1;

    private final Segments segments;
    private final Mix mix;

    /** For each slot, how many keys use it and the xor of their mixed hashes. An owned slot keeps its owner's hash. */
    private final byte[] users;

    private final long[] xors;

    /** The owned slots in the order they were peeled, followed by the queue. A slot is queued at most once. */
    private final int[] order;

    private int peeled;

    private Peeling(Segments segments, Mix mix) {
        this.segments = segments;
        this.mix = mix;
        users = new byte[segments.slots()];
        xors = new long[segments.slots()];
        order = new int[segments.slots() + QUEUE_SLACK];
    }

    /** Null if some keys are left without a slot: by bad luck with this seed, or because a hash is there twice. */
    static @Nullable Peeling attempt(HashLog hashes, Segments segments, Mix mix) {
        HashLog.Groups sorted = hashes.bySegment(segments.count(), mix.seed(), mix.multiplies());
        int[] starts = sorted.starts;
        Peeling peeling = new Peeling(segments, mix);
        for (int segment = 0; segment < segments.count() + 2; segment++) {
            if (segment < segments.count() && !peeling.enter(sorted.hashes, starts[segment], starts[segment + 1])) {
                return null;
            }
            // No later key uses this segment, so its counts are final.
            int end = (segment + 1) * segments.length();
            peeling.drain(peeling.queueSingles(end - segments.length(), end), end);
        }
        return peeling.peeled == hashes.size() ? peeling : null;
    }

    /** False if a count overflows, which takes 128 keys in one slot: repeats, in practice. */
    private boolean enter(long[] sorted, int from, int to) {
        byte[] users = this.users;
        long[] xors = this.xors;
        int count = segments.count();
        int lengthBits = segments.lengthBits();
        int length = segments.length();
        int signs = 0;
        for (int i = from; i < to; i++) {
            long mixed = mix.apply(sorted[i]);
            int first = (int) Segments.first(mixed, count, lengthBits);
            int second = (int) Segments.second(mixed, first, length);
            int third = (int) Segments.third(mixed, first, length);
            xors[first] ^= mixed;
            xors[second] ^= mixed;
            xors[third] ^= mixed;
            signs |= ++users[first];
            signs |= ++users[second];
            signs |= ++users[third];
        }
        return signs >= 0;
    }

    /** Queues the slots of a range that have one user, and returns the end of the queue. */
    private int queueSingles(int from, int to) {
        byte[] users = this.users;
        int[] order = this.order;
        int tail = peeled;
        for (int slot = from; slot < to; slot++) {
            order[tail] = slot;
            tail += isOne(users[slot]);
        }
        return tail;
    }

    /** Peels until the queue is empty. Slots from {@code frontier} on are left for the sweep to find. */
    private void drain(int tail, int frontier) {
        byte[] users = this.users;
        long[] xors = this.xors;
        int[] order = this.order;
        int count = segments.count();
        int lengthBits = segments.lengthBits();
        int length = segments.length();
        int owned = peeled;
        for (int head = owned; head < tail; head++) {
            int slot = order[head];
            if (users[slot] == 0) {
                continue; // its key has taken another slot meanwhile
            }
            order[owned++] = slot;
            long mixed = xors[slot];
            int first = (int) Segments.first(mixed, count, lengthBits);
            int second = (int) Segments.second(mixed, first, length);
            int third = (int) Segments.third(mixed, first, length);
            xors[first] ^= mixed;
            xors[second] ^= mixed;
            xors[third] ^= mixed;
            xors[slot] = mixed;
            order[tail] = first;
            tail += isOne(--users[first]);
            order[tail] = second;
            tail += isOne(--users[second]) & ((second - frontier) >>> 31);
            order[tail] = third;
            tail += isOne(--users[third]) & ((third - frontier) >>> 31);
        }
        peeled = owned;
    }

    /** 1 if a count, which is not negative, is 1; otherwise 0. */
    private static int isOne(int count) {
        return ((count ^ 1) - 1) >>> 31;
    }

    /** The packed slots, such that the three of each key xor to its fingerprint. */
    Slots fill(int fingerprintBits) {
        PackedBits bits = PackedBits.allocate(Slots.wordsFor(segments.slots(), fingerprintBits));
        Slots slots = new Slots(bits, segments, fingerprintBits, mix);
        for (int i = peeled - 1; i >= 0; i--) {
            int slot = order[i];
            // The key's own slot is still zero, so the difference is what belongs there.
            slots.put(slot, slots.difference(xors[slot]));
        }
        return slots;
    }
}
