package io.tamis.spi.internal.file;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterView;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.internal.gate.SharedFilter;
import io.tamis.spi.internal.table.PackedBits;
import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.Words;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;

/** Copies a filter by letting its provider read the very words that it would save, with no file in between. */
public final class CopyInput implements FilterInput, PackedBits.Source {
    private final int layoutVersion;
    private final FilterView original;
    private final List<Words> sections;
    private int section;
    private int taken;

    private CopyInput(int layoutVersion, FilterView original, List<Words> sections) {
        this.layoutVersion = layoutVersion;
        this.original = original;
        this.sections = sections;
    }

    public static FilterView copy(FilterView filter) {
        if (filter instanceof SharedFilter.Source) {
            throw new IllegalArgumentException(filter.variant() + ": a journaled filter can't be copied with its"
                    + " journal. For a plain copy, call FilterFiles.fromBytes(FilterFiles.toBytes(filter)).");
        }
        FilterProvider provider = filter.filterProvider();
        List<FilterView> copy = new ArrayList<>();
        FileSaver.inMemory(() -> provider.write(
                filter,
                (spec, payload) ->
                        copy.add(provider.read(spec, new CopyInput(provider.layoutVersion(spec), filter, payload)))));
        return copy.get(0);
    }

    @Override
    public int layoutVersion() {
        return layoutVersion;
    }

    @Override
    public boolean frozen() {
        return !(original instanceof MembershipFilter);
    }

    @Override
    public boolean sharesEntries() {
        return original.sharesEntries();
    }

    @Override
    public long readLong() {
        return readWords(1).get(0);
    }

    @Override
    public Words readWords(long count) {
        Words words = Words.allocate(count);
        fill(LongBuffer.wrap(words.array()));
        return words;
    }

    @Override
    public PackedBits readPacked(long count) {
        PackedBits bits = PackedBits.allocate(count);
        fill(bits.asLongBuffer());
        return bits;
    }

    private void fill(LongBuffer copy) {
        for (int filled = 0, size; filled < copy.limit(); filled += size) {
            Words from = sections.get(section);
            size = Math.min(copy.limit() - filled, from.length() - taken);
            from.copyTo(taken, copy.slice(filled, size));
            taken += size;
            if (taken == from.length()) {
                section++;
                taken = 0;
            }
        }
    }
}
