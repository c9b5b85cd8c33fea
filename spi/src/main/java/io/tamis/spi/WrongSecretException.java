package io.tamis.spi;

/** The reader's hash secret is missing or is not the file's, or the file was made without one. */
public final class WrongSecretException extends FilterFileException {
    private static final long serialVersionUID = 1;

    /** The message names the file, the cause and the cure. */
    public WrongSecretException(String message) {
        super(message);
    }
}
