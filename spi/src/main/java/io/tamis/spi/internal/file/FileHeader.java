package io.tamis.spi.internal.file;

/** A header as it was read, and how many bytes it took. */
public record FileHeader(Fields fields, SpecFields spec, int length) {
    /** The fields that the writer chooses. */
    public record Fields(
            String variant,
            String coordinates,
            int layoutVersion,
            boolean sharesEntries,
            boolean needsClock,
            FormFields keys,
            long payloadBytes) {}

    long payloadBytes() {
        return fields.payloadBytes;
    }

    public long fileBytes() {
        return length + payloadBytes() + HeaderCodec.CHECKSUM_BYTES;
    }
}
