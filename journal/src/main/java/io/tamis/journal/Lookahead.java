package io.tamis.journal;

import io.tamis.journal.internal.Store.Entry;
import io.tamis.journal.internal.Store.Page;
import io.tamis.journal.internal.Store.Position;
import io.tamis.journal.internal.Store.Reach;
import java.io.IOException;

/**
 * Reads the log ahead of a copy that stands still to be saved, so that lookups need not wait for the save. The hashes that
 * were added meanwhile go into a small Bloom filter, which lookups ask beside the copy.
 */
final class Lookahead {
    /** A megabyte, with two bits for each hash, adds under 0.1% of false positives for 100,000 of them. */
    private static final int WORDS = 1 << 17;

    private volatile long[] bits = {};
    private volatile Position position;

    Lookahead(Position position) {
        this.position = position;
    }

    Position position() {
        return position;
    }

    /** Notes the page's adds. Returns false if the log does not go on with adds and removes alone. */
    boolean take(Page page) throws IOException {
        if (page.healing() != 0 || (page.reach() != Reach.END && page.reach() != Reach.MORE)) {
            return false;
        }
        for (Entry entry : page.entries()) {
            if (!entry.data().hasRemaining()) {
                return false;
            }
            for (Operation operation : Operation.decode(entry)) {
                switch (operation.kind) {
                    case ADD -> note(operation.values, operation.values.length);
                    case ADD_IF_ABSENT, ANNOUNCE -> note(operation.values, 1);
                    case DISTRUST -> {
                        return false;
                    }
                    default -> {}
                }
            }
            position = position.after(entry);
        }
        return true;
    }

    private void note(long[] hashes, int count) {
        long[] words = bits.length == 0 ? new long[WORDS] : bits;
        for (int i = 0; i < count; i++) {
            words[wordOf(hashes[i])] |= maskOf(hashes[i]);
        }
        bits = words;
    }

    boolean mightContain(long hash) {
        long[] words = bits;
        return words.length != 0 && (words[wordOf(hash)] & maskOf(hash)) == maskOf(hash);
    }

    private static int wordOf(long hash) {
        return (int) (hash >>> Integer.SIZE) & (WORDS - 1);
    }

    private static long maskOf(long hash) {
        return 1L << hash | 1L << (hash >>> 6);
    }
}
