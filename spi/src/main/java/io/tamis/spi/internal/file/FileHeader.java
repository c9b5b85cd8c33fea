package io.tamis.spi.internal.file;

import java.util.Map;

/** A header as it was read, and how many bytes it took. */
public record FileHeader(Fields fields, SpecFields spec, int length) {
    /** The fields that the writer chooses. An empty key type stands for none. */
    public record Fields(
            String variant,
            String coordinates,
            int layoutVersion,
            boolean sharesEntries,
            String keyType,
            Map<String, String> labels,
            long payloadBytes) {}

    long payloadBytes() {
        return fields.payloadBytes;
    }

    public long fileBytes() {
        return length + payloadBytes() + HeaderCodec.CHECKSUM_BYTES;
    }
}
