package io.tamis.journal;

import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * The journal may have lost writes that it had acknowledged, and no instance was there to restore them. Lookups answer true
 * until the loss is made good or accepted. The message says how.
 */
public final class JournalLostException extends UncheckedIOException {
    private static final long serialVersionUID = 1;

    /** Reports a loss. The message names the journal, the cause and the cure. */
    public JournalLostException(String message) {
        super(message, new IOException(message));
    }

    static JournalLostException inDoubt(Object journal) {
        return new JournalLostException(journal + " is in doubt: its server restarted, failed over or was flushed, and"
                + " no instance that had all writes was there to restore them. Lookups answer true, and addIfAbsent is"
                + " refused. To end that, call replace with a filter built from your data, or clear(), or acceptLoss() to"
                + " go on with the keys that are left.");
    }

    static JournalLostException createdAnew(Object journal) {
        return new JournalLostException(journal + " was lost and has been created anew with another hasher, while this"
                + " instance could not reach it. Close the filter and open it again.");
    }
}
