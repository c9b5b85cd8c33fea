package io.tamis.spi;

/** The file's variant is not installed. {@link FilterHeader#coordinates()} names the dependency to add. */
public final class MissingVariantException extends FilterFileException {
    private static final long serialVersionUID = 1;

    /** The message names the file, the cause and the cure. */
    public MissingVariantException(String message) {
        super(message);
    }
}
