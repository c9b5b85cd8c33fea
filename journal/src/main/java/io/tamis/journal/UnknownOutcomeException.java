package io.tamis.journal;

import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * A write may or may not have reached the journal, as when a connection breaks before the reply. To retry, make the same
 * call on the same {@link JournaledFilter}, which remembers its last 1,024 failed calls.
 *
 * <ul>
 *   <li>An add is stored again, so a filter that counts copies may then hold two.
 *   <li>A remove is applied at most once.
 *   <li>{@code addIfAbsent} returns true if either attempt found the key new. The first attempt's result is unknown, and
 *       counts as false, only if this instance had to load a snapshot that covers it.
 * </ul>
 */
public final class UnknownOutcomeException extends UncheckedIOException {
    private static final long serialVersionUID = 1;

    /** Reports a write that ended with this failure. */
    public UnknownOutcomeException(IOException cause) {
        super(
                "the write may or may not have been stored. To retry, repeat the same call on this filter. "
                        + cause.getMessage(),
                cause);
    }
}
