package io.tamis.spi;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;

/** Filters of the test variant, and the bytes of their files. It knows the format from docs/format.md alone. */
final class SavedFiles {
    static final OneProbeProvider PROVIDER = new OneProbeProvider();
    static final FilterRegistry REGISTRY = FilterRegistry.of(List.of(PROVIDER));
    static final FilterFiles.Reader READER = FilterFiles.reader().registry(REGISTRY);
    static final FilterFiles.Writer WRITER = FilterFiles.writer().registry(REGISTRY);

    static final int VERSION_AT = 8;
    static final int HEADER_LENGTH_AT = 12;
    static final int PAYLOAD_LENGTH_AT = 16;
    static final int LAYOUT_VERSION_AT = 24;
    static final int FLAGS_AT = 28;

    private SavedFiles() {}

    static FilterSpec spec(long keys) {
        return FilterSpec.of(keys, 0.01).withHasher(KeyHasher.fast());
    }

    /** A filter with the keys from 0 up to the planned number. */
    static MembershipFilter filled(FilterSpec spec) {
        MembershipFilter filter = PROVIDER.create(spec);
        filter.addAll(LongStream.range(0, spec.keys()).toArray());
        return filter;
    }

    static byte[] bytesOf(FilterView filter) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        WRITER.save(filter, out);
        return out.toByteArray();
    }

    static ByteBuffer wrap(byte[] file) {
        return ByteBuffer.wrap(file).order(LITTLE_ENDIAN);
    }

    static int headerLength(byte[] file) {
        return wrap(file).getInt(HEADER_LENGTH_AT);
    }

    /** A changed copy of a file, with both checksums made right again. */
    static byte[] edited(byte[] file, Consumer<ByteBuffer> edit) {
        byte[] copy = file.clone();
        int header = headerLength(copy);
        edit.accept(wrap(copy));
        CRC32C checksum = new CRC32C();
        checksum.update(copy, 0, header - 4);
        wrap(copy).putInt(header - 4, (int) checksum.getValue());
        checksum.update(copy, header, copy.length - header - 4);
        wrap(copy).putInt(copy.length - 4, (int) checksum.getValue());
        return copy;
    }
}
