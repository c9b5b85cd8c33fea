package io.tamis.spi;

/**
 * A key was given as an {@linkplain ExceptingBuilder#exceptions() exception}, and is also on the list. It stays listed,
 * and the builder goes on taking exceptions. Of a batch, only those before it were taken.
 */
public final class ConflictingKeyException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final long position;

    /** For providers: refuses the exception that came after this many others. */
    public ConflictingKeyException(String variant, long position) {
        super(variant + ": the exception at position " + position + " (counted from 0) is also on the list, or has the"
                + " same 64-bit hash as a key that is. Take it off one of the two.");
        this.position = position;
    }

    /** Returns how many exceptions were offered before this one, whether they were taken or refused. */
    public long position() {
        return position;
    }
}
