package io.tamis.bloom;

import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The words of a saved filter, which a test may edit and read back without a file's checksums. */
final class Payload {
    private final FilterView filter;
    private final long[] words;

    private Payload(FilterView filter, long[] words) {
        this.filter = filter;
        this.words = words;
    }

    static Payload of(FilterView filter) throws IOException {
        List<Words> sections = new ArrayList<>();
        Filters.registry().provider(filter.variant()).write(filter, (spec, payload) -> sections.addAll(payload));
        return new Payload(
                filter,
                sections.stream()
                        .flatMapToLong(
                                section -> IntStream.range(0, section.length()).mapToLong(section::get))
                        .toArray());
    }

    /** Saves the filter to a new file in the folder, and maps that. */
    static FilterView mapped(FilterView filter, Path folder) throws IOException {
        Path file = Files.createTempFile(folder, "filter", ".tamis");
        try (OutputStream out = Files.newOutputStream(file)) {
            FilterFiles.writer().save(filter, out);
        }
        return FilterFiles.map(file);
    }

    long[] words() {
        return words;
    }

    void flip(int bit) {
        words[bit / Long.SIZE] ^= 1L << bit;
    }

    FilterView read() throws IOException {
        LongBuffer rest = LongBuffer.wrap(words);
        return Filters.registry().provider(filter.variant()).read(filter.spec(), new FilterInput() {
            @Override
            public int layoutVersion() {
                return 1;
            }

            @Override
            public boolean frozen() {
                return false;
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
                return Words.of(section);
            }
        });
    }
}
