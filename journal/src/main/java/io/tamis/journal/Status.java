package io.tamis.journal;

import java.nio.LongBuffer;
import java.util.Set;
import java.util.TreeSet;

/**
 * What a copy's filter can be trusted with. It is replicated, and a replacement starts it anew.
 *
 * @param epoch changes whenever the filter may have lost a key that it had, as in a replacement
 * @param open whether a key that the filter must have did not fit. It then rules no key out
 * @param ready whether the filter has every key of the gates' store
 * @param doubtSince when the journal was found to lack writes that nobody could restore, or {@link #WHOLE}
 * @param exact the hashes of commits under way that did not fit into a replacement
 */
record Status(long epoch, boolean open, boolean ready, long doubtSince, Set<Long> exact) {
    static final long WHOLE = Long.MIN_VALUE;

    static Status fresh(long epoch, boolean ready) {
        return new Status(epoch, false, ready, WHOLE, Set.of());
    }

    boolean inDoubt() {
        return doubtSince != WHOLE;
    }

    boolean rulesKeysOut() {
        return !open && !inDoubt();
    }

    Status opened() {
        return new Status(epoch, true, ready, doubtSince, exact);
    }

    Status notReady() {
        return new Status(epoch, open, false, doubtSince, exact);
    }

    Status doubted(long newEpoch, long since) {
        return new Status(newEpoch, open, false, since, exact);
    }

    Status whole() {
        return new Status(epoch, open, ready, WHOLE, exact);
    }

    Status withExact(Set<Long> hashes) {
        return new Status(epoch, open, ready, doubtSince, Set.copyOf(hashes));
    }

    void writeTo(Longs out) {
        out.put(epoch, open ? 1 : 0, ready ? 1 : 0, doubtSince).putList(new TreeSet<>(exact));
    }

    static Status read(LongBuffer in) {
        return new Status(
                in.get(), in.get() == 1, in.get() == 1, in.get(), Set.copyOf(Longs.list(in, new TreeSet<>())));
    }
}
