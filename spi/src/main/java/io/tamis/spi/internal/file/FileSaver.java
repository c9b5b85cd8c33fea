package io.tamis.spi.internal.file;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterView;
import io.tamis.spi.internal.gate.SharedFilter;
import io.tamis.spi.internal.table.Clocks;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.function.LongFunction;
import java.util.zip.CRC32C;

/** Writes one filter, once: its header, its words a chunk at a time, and the checksum. */
public final class FileSaver {
    private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

    interface Work {
        void run() throws IOException;
    }

    private interface Destination {
        void write(ByteBuffer header, long payloadBytes, List<Words> payload) throws IOException;
    }

    private interface Sink {
        void write(ByteBuffer bytes) throws IOException;
    }

    private final FilterProvider provider;
    private final FilterView filter;
    private final FormFields told;
    private final CRC32C checksum = new CRC32C();
    private boolean written;

    public FileSaver(FilterProvider provider, FilterView filter, FormFields told) {
        this.provider = provider;
        this.filter = filter;
        this.told = told;
    }

    public void writeTo(WritableByteChannel channel) throws IOException {
        write(payloadBytes -> TransferBuffer.forChannel(), bytes -> {
            while (bytes.hasRemaining()) {
                channel.write(bytes);
            }
        });
    }

    public void writeTo(OutputStream out) throws IOException {
        write(TransferBuffer::forStream, bytes -> out.write(bytes.array(), bytes.arrayOffset(), bytes.limit()));
        out.flush();
    }

    public long size() {
        long[] size = {0};
        inMemory(() -> write((header, payloadBytes, payload) -> size[0] = fileBytes(header, payloadBytes)));
        return size[0];
    }

    public byte[] toBytes() {
        ByteBuffer[] file = {ByteBuffer.allocate(0)};
        inMemory(() -> write((header, payloadBytes, payload) -> {
            long size = fileBytes(header, payloadBytes);
            if (size > MAX_ARRAY_LENGTH) {
                throw new IllegalArgumentException(provider.name() + ": the saved filter takes " + size
                        + " bytes, and an array holds less than 2 GiB. Save it to a file or a stream.");
            }
            file[0] = ByteBuffer.allocate((int) size).put(header);
            try (TransferBuffer buffer = TransferBuffer.forStream(payloadBytes)) {
                writePayload(payload, buffer, file[0]::put);
            }
        }));
        return file[0].array();
    }

    private static long fileBytes(ByteBuffer header, long payloadBytes) {
        return header.remaining() + payloadBytes + HeaderCodec.CHECKSUM_BYTES;
    }

    /** Runs work in which only a faulty provider can throw an {@link IOException}. */
    static void inMemory(Work work) {
        try {
            work.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void write(LongFunction<TransferBuffer> buffers, Sink sink) throws IOException {
        write((header, payloadBytes, payload) -> {
            sink.write(header);
            try (TransferBuffer buffer = buffers.apply(payloadBytes)) {
                writePayload(payload, buffer, sink);
            }
        });
    }

    private void write(Destination destination) throws IOException {
        if (filter instanceof SharedFilter.Source source) {
            source.shared().withCopy(copy -> write(copy, destination));
        } else {
            write(filter, destination);
        }
    }

    private void write(FilterView local, Destination destination) throws IOException {
        provider.write(local, (spec, payload) -> {
            if (written) {
                throw new IllegalStateException(provider.name() + ": the provider wrote the filter twice.");
            }
            written = true;
            long payloadBytes = payload.stream().mapToLong(Words::length).sum() * Long.BYTES;
            FileHeader.Fields fields = new FileHeader.Fields(
                    provider.name(),
                    provider.coordinates(),
                    provider.layoutVersion(spec),
                    local.sharesEntries(),
                    Clocks.isNeeded(provider, spec),
                    told.including(spec.keyForm()),
                    payloadBytes);
            destination.write(HeaderCodec.encode(fields, spec, checksum), payloadBytes, payload);
        });
        if (!written) {
            throw new IllegalStateException(provider.name() + ": the provider wrote nothing.");
        }
    }

    private void writePayload(List<Words> payload, TransferBuffer buffer, Sink sink) throws IOException {
        for (Words words : payload) {
            for (int from = 0; from < words.length(); ) {
                ByteBuffer chunk = buffer.upTo((long) (words.length() - from) * Long.BYTES);
                words.copyTo(from, chunk.asLongBuffer());
                from += chunk.limit() / Long.BYTES;
                // The checksum is of the copy, since other threads may be changing the words.
                checksum.update(chunk);
                sink.write(chunk.flip());
            }
        }
        sink.write(buffer.upTo(HeaderCodec.CHECKSUM_BYTES).putInt(0, (int) checksum.getValue()));
    }
}
