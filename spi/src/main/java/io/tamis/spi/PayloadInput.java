package io.tamis.spi;

import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** Hands a payload to its provider, and sees to it that the provider takes all of it and no more. */
abstract class PayloadInput implements FilterInput, AutoCloseable {
    final FileSource source;
    final FilterHeader header;
    private final CRC32C checksum;
    private final TransferBuffer buffer;
    private long wordsLeft;

    /** The source stands at the start of the payload, and the checksum has seen the header. */
    PayloadInput(FileSource source, FilterHeader header, CRC32C checksum) {
        this.source = source;
        this.header = header;
        this.checksum = checksum;
        this.buffer = source.newBuffer(header.payloadBytes());
        this.wordsLeft = header.payloadBytes() / Long.BYTES;
    }

    /** Returns the next words, which the payload is known to have. */
    abstract Words next(int count) throws IOException;

    /** Called once, as soon as the last word is taken. */
    abstract void finish() throws IOException;

    final FilterView readFilter(FilterProvider provider) throws IOException {
        if (wordsLeft == 0) {
            finish();
        }
        FilterView filter;
        try {
            filter = provider.read(header.spec(), this);
        } catch (IOException e) {
            throw source.named(e);
        } catch (RuntimeException e) {
            throw source.refused("the filter file is damaged in a way that its provider did not foresee: " + e, e);
        }
        if (wordsLeft > 0) {
            throw source.damaged("its payload has " + wordsLeft + " words more than its layout calls for");
        }
        return filter;
    }

    @Override
    public final int layoutVersion() {
        return header.layoutVersion();
    }

    @Override
    public final boolean sharesEntries() {
        return header.sharesEntries();
    }

    @Override
    public final long readLong() throws IOException {
        return readWords(1).get(0);
    }

    @Override
    public final Words readWords(long count) throws IOException {
        if (count < 0 || count > Math.min(wordsLeft, Words.MAX_LENGTH)) {
            throw source.damaged("its layout calls for " + count + " words where its payload has " + wordsLeft);
        }
        Words words = next((int) count);
        wordsLeft -= count;
        if (wordsLeft == 0 && count > 0) {
            finish();
        }
        return words;
    }

    /** Reads this many bytes, or as many as the buffer holds, and takes them into the checksum. */
    final ByteBuffer readChunk(long bytes) throws IOException {
        ByteBuffer chunk = buffer.upTo(bytes);
        source.readFully(chunk);
        checksum.update(chunk.flip());
        return chunk.flip();
    }

    /** Reads the checksum that follows the payload, and compares. */
    final void checkTrailer() throws IOException {
        int computed = (int) checksum.getValue();
        if (readChunk(HeaderCodec.CHECKSUM_BYTES).getInt() != computed) {
            throw source.damaged("its checksum does not match");
        }
    }

    @Override
    public final void close() {
        buffer.close();
    }
}
