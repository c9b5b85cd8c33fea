package io.tamis.spi.internal.file;

import io.tamis.spi.internal.table.PackedBits;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Reads a payload into the arrays that the filter will use. */
final class HeapInput extends PayloadInput {
    /** An untrusted length gets 64 KiB on its word alone. */
    private static final int FIRST_WORDS = 1 << 13;

    /**
     * After that it gets eight times what has arrived. The steps are counted back from the claimed length, so the last
     * copy costs an eighth of the filter.
     */
    private static final int GROWTH_BITS = 3;

    private final CheckedReader reader;
    private final boolean trusted;
    private final boolean frozen;

    /** The header's length is trusted if it was checked against the file's size or the reader's limit. */
    HeapInput(FileSource source, FileHeader header, CheckedReader reader, boolean trusted, boolean frozen) {
        super(source, header);
        this.reader = reader;
        this.trusted = trusted;
        this.frozen = frozen;
    }

    @Override
    public boolean frozen() {
        return frozen;
    }

    @Override
    Words next(int count) throws IOException {
        return Words.of(read(count, new long[0], Arrays::copyOf, LongBuffer::wrap));
    }

    @Override
    PackedBits nextPacked(int count) throws IOException {
        return read(count, PackedBits.allocate(0), PackedBits::copyOf, PackedBits::asLongBuffer);
    }

    private <A> A read(int count, A empty, BiFunction<A, Integer, A> copyOf, Function<A, LongBuffer> asBuffer)
            throws IOException {
        int shift = 0;
        while (!trusted && count >> shift > FIRST_WORDS) {
            shift += GROWTH_BITS;
        }
        A words = empty;
        for (int filled = 0; shift >= 0; shift -= GROWTH_BITS) {
            words = grow(words, count >> shift, copyOf);
            LongBuffer rest = asBuffer.apply(words).position(filled);
            while (rest.hasRemaining()) {
                rest.put(reader.readChunk((long) rest.remaining() * Long.BYTES).asLongBuffer());
            }
            filled = rest.position();
        }
        return words;
    }

    private <A> A grow(A words, int length, BiFunction<A, Integer, A> copyOf) throws IOException {
        try {
            return copyOf.apply(words, length);
        } catch (OutOfMemoryError e) {
            // One array was refused and nothing else is harmed, so the caller can go on.
            throw FileSource.causedBy(
                    e,
                    source.refused("its filter takes " + (header.payloadBytes() >> 20) + " MiB, for which the heap of "
                            + (Runtime.getRuntime().maxMemory() >> 20) + " MiB has no room. Raise -Xmx, or map it."));
        }
    }

    @Override
    void finish() throws IOException {
        reader.checkTrailer();
    }
}
