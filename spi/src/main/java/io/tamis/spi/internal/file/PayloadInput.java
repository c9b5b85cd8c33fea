package io.tamis.spi.internal.file;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.internal.table.PackedBits;
import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.Words;
import java.io.IOException;

/** Hands a payload to its provider, and sees to it that the provider takes all of it and no more. */
abstract class PayloadInput implements FilterInput, PackedBits.Source {
    final FileSource source;
    final FileHeader header;
    private long wordsLeft;

    /** The source stands at the start of the payload. */
    PayloadInput(FileSource source, FileHeader header) {
        this.source = source;
        this.header = header;
        this.wordsLeft = header.payloadBytes() / Long.BYTES;
    }

    /** Returns the next words, which the payload is known to have. */
    abstract Words next(int count) throws IOException;

    /** Returns the next words as {@link #next} does. They fit an array of bytes. */
    abstract PackedBits nextPacked(int count) throws IOException;

    /** Called once, as soon as the last word is taken. */
    void finish() throws IOException {}

    /** Returns the bytes that no provider has taken yet. */
    final long bytesLeft() {
        return wordsLeft * Long.BYTES;
    }

    final FilterView readFilter(FilterProvider provider, FilterSpec spec) throws IOException {
        if (wordsLeft == 0) {
            finish();
        }
        FilterView filter;
        try {
            filter = provider.read(spec, this);
        } catch (IOException | RuntimeException failure) {
            throw source.blame(failure);
        }
        if (wordsLeft > 0) {
            throw source.damaged("its payload has " + wordsLeft + " words more than its layout calls for");
        }
        return filter;
    }

    @Override
    public final int layoutVersion() {
        return header.fields().layoutVersion();
    }

    @Override
    public final boolean sharesEntries() {
        return header.fields().sharesEntries();
    }

    @Override
    public final long readLong() throws IOException {
        return readWords(1).get(0);
    }

    @Override
    public final Words readWords(long count) throws IOException {
        return taken(next(checked(count)), count);
    }

    @Override
    public final PackedBits readPacked(long count) throws IOException {
        return taken(nextPacked(checked(count)), count);
    }

    private int checked(long count) throws IOException {
        if (count < 0 || count > Math.min(wordsLeft, Words.MAX_LENGTH)) {
            throw source.damaged("its layout calls for " + count + " words where its payload has " + wordsLeft);
        }
        return (int) count;
    }

    private <S> S taken(S section, long count) throws IOException {
        wordsLeft -= count;
        if (wordsLeft == 0 && count > 0) {
            finish();
        }
        return section;
    }
}
