package io.tamis.cuckoo;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A payload without its envelope, so that a test can damage it with no checksum in the way. */
final class Saved {
    private final FilterSpec spec;
    private final long[] words;

    private Saved(FilterSpec spec, long[] words) {
        this.spec = spec;
        this.words = words;
    }

    static Saved of(FilterView filter) throws IOException {
        List<Words> sections = new ArrayList<>();
        new CuckooProvider().write(filter, (spec, payload) -> sections.addAll(payload));
        return new Saved(
                filter.spec(),
                sections.stream()
                        .flatMapToLong(
                                section -> IntStream.range(0, section.length()).mapToLong(section::get))
                        .toArray());
    }

    /** The payload itself, to read or to change. */
    long[] words() {
        return words;
    }

    FilterView read(boolean mapped) throws IOException {
        LongBuffer rest = LongBuffer.wrap(words.clone());
        return new CuckooProvider().read(spec, new FilterInput() {
            @Override
            public int layoutVersion() {
                return 1;
            }

            @Override
            public boolean frozen() {
                return mapped;
            }

            @Override
            public boolean sharesEntries() {
                return false;
            }

            @Override
            public long readLong() {
                return rest.get();
            }

            @Override
            public Words readWords(long count) {
                long[] section = new long[(int) count];
                rest.get(section);
                return mapped ? Words.mapped(List.of(LongBuffer.wrap(section))) : Words.of(section);
            }
        });
    }
}
