package io.tamis.spark;

import io.tamis.spi.DamagedFilterException;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterHeader;
import io.tamis.spi.FilterView;
import io.tamis.spi.MembershipFilter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A filter file in memory: what is shuffled and broadcast. It is held in chunks, since an array ends at 2 GiB, and is
 * not a record, since Kryo can't restore those.
 */
final class FilterImage implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int CHUNK_BYTES = 1 << 18;

    private final byte[][] chunks;
    private transient volatile @Nullable FilterView shared;

    private FilterImage(byte[]... chunks) {
        this.chunks = chunks;
    }

    static FilterImage of(byte[] file) {
        return new FilterImage(file);
    }

    static FilterImage of(FilterView filter) {
        ChunkWriter out = new ChunkWriter();
        try {
            FilterFiles.writer().save(filter, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.finish();
    }

    static FilterImage read(InputStream in) throws IOException {
        ChunkWriter out = new ChunkWriter();
        in.transferTo(out);
        return out.finish();
    }

    byte[] toBytes() {
        ByteBuffer file = ByteBuffer.allocate(Math.toIntExact(length()));
        Arrays.stream(chunks).forEach(file::put);
        return file.array();
    }

    FilterHeader header() {
        try {
            return FilterFiles.reader().header(open());
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    /** Returns a new, single-threaded copy of the filter. */
    <T extends FilterView> T load(Class<T> type) {
        FilterHeader header = header();
        try {
            if (header.fileBytes() != length()) {
                throw new DamagedFilterException("the filter is damaged: it has " + length()
                        + " bytes, and its header says " + header.fileBytes() + ". Copy or build it again.");
            }
            return Secret.readerFor(header).maxBytes(length()).load(open(), type);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    /** Returns the one frozen copy that all tasks of this process share. */
    FilterView shared() {
        FilterView view = shared;
        if (view == null) {
            synchronized (this) {
                view = shared;
                if (view == null) {
                    view = load(FilterView.class);
                    view = view instanceof MembershipFilter live ? live.freeze() : view;
                    shared = view;
                }
            }
        }
        return view;
    }

    private long length() {
        return Arrays.stream(chunks).mapToLong(chunk -> chunk.length).sum();
    }

    private InputStream open() {
        return new SequenceInputStream(Collections.enumeration(
                Arrays.stream(chunks).map(ByteArrayInputStream::new).toList()));
    }

    private static final class ChunkWriter extends OutputStream {
        private final List<byte[]> full = new ArrayList<>();
        private final ByteArrayOutputStream last = new ByteArrayOutputStream();

        @Override
        public void write(int value) {
            last.write(value);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            last.write(bytes, offset, length);
            if (last.size() >= CHUNK_BYTES) {
                cut();
            }
        }

        FilterImage finish() {
            cut();
            return new FilterImage(full.toArray(byte[][]::new));
        }

        private void cut() {
            full.add(last.toByteArray());
            last.reset();
        }
    }
}
