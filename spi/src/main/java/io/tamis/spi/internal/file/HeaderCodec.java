package io.tamis.spi.internal.file;

import static io.tamis.spi.internal.file.SpecCodec.getText;
import static io.tamis.spi.internal.file.SpecCodec.putText;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tamis.spi.DamagedFilterException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.NewerFormatException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32C;

/**
 * The header of a filter file. Numbers are little-endian; a text is a u16 length and that many bytes of UTF-8.
 *
 * <pre>
 *  0  magic (8 bytes), u32 format version, u32 length of the header (a multiple of 64)
 * 16  u64 length of the payload, u32 layout version, u32 flags (1 = shares entries, 2 = needs a clock)
 * 32  text variant, text coordinates, text key type, u16 count of labels, each: text name, text value
 *     u16 length of the spec, the spec; zeros; u32 CRC32C of the header so far
 * </pre>
 *
 * The payload follows, and then the CRC32C of the header and the payload. That one leaves out the header's own checksum:
 * a CRC over bytes that end in their CRC is a constant, and would not tie the payload to its header.
 *
 * <p>Every format version keeps the first 16 bytes and the header's checksum, so a newer file is told from a damaged one.
 */
public final class HeaderCodec {
    public static final int FORMAT_VERSION = 1;
    static final int CHECKSUM_BYTES = Integer.BYTES;

    /** As in PNG: the first byte is not text, and the line end shows a transfer that changed line ends. */
    private static final byte[] MAGIC = {(byte) 0x89, 'T', 'A', 'M', 'I', 'S', '\r', '\n'};

    private static final int PREFIX_BYTES = 16;
    private static final int FIXED_BYTES = 32;
    private static final int SHARES_ENTRIES = 1;
    private static final int NEEDS_CLOCK = 2;

    /** A cache line, so that a mapped block never lies across two. */
    private static final int ALIGNMENT = 64;

    private static final int MAX_HEADER_BYTES = 1 << 16;
    private static final int MAX_LABEL_BYTES = 1 << 14;

    /** Twice the largest filter, which leaves room for any variant's bookkeeping. */
    private static final long MAX_PAYLOAD_BYTES = 1L << 35;

    private HeaderCodec() {}

    public static void checkLabels(Map<String, String> labels) {
        long bytes = labelBytes(labels);
        if (bytes > MAX_LABEL_BYTES) {
            throw new IllegalArgumentException("the labels take " + bytes + " bytes, and a file holds "
                    + MAX_LABEL_BYTES + ". Keep longer notes in a file of their own.");
        }
    }

    /** Returns the header, and starts the file's checksum with it. */
    static ByteBuffer encode(FileHeader.Fields fields, FilterSpec spec, CRC32C checksum) {
        byte[] specBytes = SpecCodec.encodeForFile(spec);
        long used = FIXED_BYTES
                + textBytes(fields.variant())
                + textBytes(fields.coordinates())
                + textBytes(fields.keys().keyType())
                + (Short.BYTES + labelBytes(fields.keys().labels()))
                + (Short.BYTES + specBytes.length)
                + CHECKSUM_BYTES;
        if (used > MAX_HEADER_BYTES) {
            throw new IllegalArgumentException("the provider's name and coordinates are too long for a file's header");
        }
        int length = (int) (used + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        ByteBuffer out = ByteBuffer.allocate(length).order(LITTLE_ENDIAN);
        out.put(MAGIC).putInt(FORMAT_VERSION).putInt(length);
        out.putLong(fields.payloadBytes()).putInt(fields.layoutVersion());
        out.putInt((fields.sharesEntries() ? SHARES_ENTRIES : 0) | (fields.needsClock() ? NEEDS_CLOCK : 0));
        putText(out, fields.variant());
        putText(out, fields.coordinates());
        putText(out, fields.keys().keyType());
        out.putShort((short) fields.keys().labels().size());
        fields.keys().labels().forEach((name, value) -> putText(putText(out, name), value));
        out.putShort((short) specBytes.length).put(specBytes);
        checksum.update(out.array(), 0, length - CHECKSUM_BYTES);
        return out.putInt(length - CHECKSUM_BYTES, (int) checksum.getValue()).clear();
    }

    private static long labelBytes(Map<String, String> labels) {
        return labels.entrySet().stream()
                .mapToLong(label -> textBytes(label.getKey()) + textBytes(label.getValue()))
                .sum();
    }

    private static long textBytes(String text) {
        return (long) Short.BYTES + text.getBytes(UTF_8).length;
    }

    /** Reads and verifies the header, and starts the file's checksum with it. */
    static FileHeader read(FileSource source, CRC32C checksum) throws IOException {
        ByteBuffer prefix = ByteBuffer.allocate(PREFIX_BYTES).order(LITTLE_ENDIAN);
        source.fill(prefix);
        checkMagic(source, prefix);
        int version = prefix.getInt(8);
        int length = prefix.getInt(12);
        if (length < ALIGNMENT || length > MAX_HEADER_BYTES || length % ALIGNMENT != 0) {
            throw source.damaged("its header claims a length of " + Integer.toUnsignedString(length) + " bytes");
        }
        ByteBuffer in = ByteBuffer.allocate(length).order(LITTLE_ENDIAN).put(prefix.flip());
        source.readFully(in);
        checksum.update(in.array(), 0, length - CHECKSUM_BYTES);
        if (in.getInt(length - CHECKSUM_BYTES) != (int) checksum.getValue()) {
            throw source.damaged("the checksum of its header does not match"
                    + (version == FORMAT_VERSION ? "" : ", and it claims the unknown " + describe(version)));
        }
        if (version == 0) {
            throw source.damaged("there is no " + describe(version));
        }
        if (version != FORMAT_VERSION) {
            throw source.refused(
                    NewerFormatException::new,
                    "it has the newer " + describe(version) + ", and this Tamis reads " + describe(FORMAT_VERSION)
                            + ". Upgrade Tamis.");
        }
        try {
            return parse(in.position(PREFIX_BYTES).limit(length - CHECKSUM_BYTES), length);
        } catch (BufferUnderflowException e) {
            throw source.damaged("a field runs past the end of its header");
        } catch (IllegalArgumentException e) {
            throw source.damaged("its header is impossible: " + e.getMessage());
        }
    }

    private static String describe(int version) {
        return "format version " + Integer.toUnsignedString(version);
    }

    private static void checkMagic(FileSource source, ByteBuffer prefix) throws IOException {
        if (prefix.position() == 0) {
            throw source.damaged("it is empty");
        }
        for (int i = 0; i < Math.min(MAGIC.length, prefix.position()); i++) {
            if (prefix.get(i) != MAGIC[i]) {
                throw source.refused(
                        DamagedFilterException::new,
                        "not a Tamis filter file, or damaged at its start."
                                + (prefix.getShort(0) == (short) 0x8b1f
                                        ? " It looks like gzip: unpack it first."
                                        : ""));
            }
        }
        if (prefix.hasRemaining()) {
            throw source.cutOff();
        }
    }

    private static FileHeader parse(ByteBuffer in, int length) {
        long payloadBytes = in.getLong();
        int layoutVersion = in.getInt();
        int flags = in.getInt();
        if (payloadBytes < 0 || payloadBytes > MAX_PAYLOAD_BYTES || payloadBytes % Long.BYTES != 0) {
            throw new IllegalArgumentException("a payload of " + Long.toUnsignedString(payloadBytes) + " bytes");
        }
        if (layoutVersion < 1 || (flags & ~(SHARES_ENTRIES | NEEDS_CLOCK)) != 0) {
            throw new IllegalArgumentException("layout version " + layoutVersion + " with flags " + flags);
        }
        String variant = getText(in);
        String coordinates = getText(in);
        String keyType = getText(in);
        Map<String, String> labels = new TreeMap<>();
        for (int left = Short.toUnsignedInt(in.getShort()); left > 0; left--) {
            labels.put(getText(in), getText(in));
        }
        byte[] specBytes = new byte[Short.toUnsignedInt(in.getShort())];
        in.get(specBytes);
        while (in.hasRemaining()) {
            if (in.get() != 0) {
                throw new IllegalArgumentException("its padding is not zero");
            }
        }
        // Whatever loads can be saved again with the same key type and labels.
        checkLabels(labels);
        FormFields keys = new FormFields(keyType, labels);
        SpecFields spec = SpecCodec.decode(specBytes).withForm(keys.form());
        FileHeader.Fields fields = new FileHeader.Fields(
                variant,
                coordinates,
                layoutVersion,
                (flags & SHARES_ENTRIES) != 0,
                (flags & NEEDS_CLOCK) != 0,
                keys,
                payloadBytes);
        return new FileHeader(fields, spec, length);
    }
}
