package io.tamis.ribbon;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.tamis.spi.DamagedFilterException;
import io.tamis.spi.FilterFileException;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.KeyForm;
import io.tamis.spi.NewerFormatException;
import io.tamis.spi.internal.table.CollectingBuilder;
import io.tamis.spi.provider.FilterTable;
import io.tamis.spi.provider.Shape;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * The bytes of an update. Numbers are little-endian.
 *
 * <pre>
 *  0  magic (8 bytes), u32 version, u32 number of this update, from 1
 * 16  u32 checksum of the filter before, u32 checksum of the filter after
 * 24  words: the keys of the new list, whether there are exceptions, the adding and the removing separator
 *     u32 CRC32C of all bytes so far
 * </pre>
 *
 * Every version keeps the first 12 bytes and the last 4, so a newer update is told from a damaged one.
 */
final class UpdateFile {
    private static final byte[] MAGIC = {(byte) 0x89, 'T', 'A', 'M', 'U', 'P', '\r', '\n'};
    private static final int VERSION = 1;
    private static final int HEADER_BYTES = 24;
    private static final int MAX_BYTES = Integer.MAX_VALUE - 8;
    private static final int CHUNK_WORDS = 1 << 10;

    private UpdateFile() {}

    static byte[] write(FilterTable before, BlocklistTable after) {
        BlocklistShape shape = after.shape();
        List<Words> payload = after.lastStep().payload();
        payload.add(0, Words.of(shape.spec().keys(), shape.hasExceptions() ? 1 : 0));
        long length = HEADER_BYTES
                + Long.BYTES * payload.stream().mapToLong(Words::length).sum()
                + Integer.BYTES;
        if (length > MAX_BYTES) {
            throw new FilterFullException("ribbon: the update would take over 2 GiB. A new full file is due.");
        }
        ByteBuffer out = ByteBuffer.allocate((int) length).order(LITTLE_ENDIAN);
        out.put(MAGIC).putInt(VERSION).putInt(shape.updates());
        LongBuffer words = out.putInt(checksum(before)).putInt(checksum(after)).asLongBuffer();
        payload.forEach(section -> words.put(section.array()));
        return out.putInt(out.limit() - Integer.BYTES, checksum(out.array())).array();
    }

    /** Returns the table that the update makes of this one, which stays as it is. */
    static BlocklistTable apply(FilterTable table, byte[] update) throws IOException {
        ByteBuffer in = open(update);
        BlocklistTable before = BlocklistTable.of(table);
        int number = in.getInt();
        int madeFor = in.getInt();
        int gives = in.getInt();
        int present = checksum(table);
        int updates = before.shape().updates();
        if (present != madeFor || number != updates + 1) {
            throw new FilterFileException("ribbon: " + mismatch(number, updates, present == gives));
        }
        LongBuffer words = in.asLongBuffer();
        WordSource source = count -> {
            if (count > words.remaining()) {
                throw new IllegalArgumentException("it ends within a table.");
            }
            long[] taken = new long[(int) count];
            words.get(taken);
            return Words.of(taken);
        };
        try {
            long keys = source.field("the number of keys", 0, CollectingBuilder.MOST_HASHES);
            boolean hasExceptions = source.field("the mark of exceptions", 0, 1) == 1;
            BlocklistTable after = before.then(BlocklistTable.Step.read(before.shape(), source), keys, hasExceptions);
            if (number > BlocklistShape.MAX_UPDATES || words.hasRemaining() || checksum(after) != gives) {
                throw new IllegalArgumentException("it does not give the filter that it names.");
            }
            return after;
        } catch (IllegalArgumentException impossible) {
            throw damaged(String.valueOf(impossible.getMessage()));
        }
    }

    private static String mismatch(int number, int updates, boolean isApplied) {
        if (isApplied) {
            return "this update has been applied already.";
        }
        if (number == updates + 1) {
            return "the update was made for another filter. Get the full file that it belongs to.";
        }
        return "this is update " + Integer.toUnsignedString(number) + ", and the filter needs update " + (updates + 1)
                + " next. Apply each update once and in order, or get a new full file.";
    }

    /** Checks the envelope, and returns what lies between the version and the checksum. */
    private static ByteBuffer open(byte[] update) throws IOException {
        if (!Arrays.equals(Arrays.copyOf(update, MAGIC.length), MAGIC)) {
            throw new DamagedFilterException("ribbon: this is not a Tamis update, or it is damaged at its start.");
        }
        ByteBuffer in = ByteBuffer.wrap(update).order(LITTLE_ENDIAN);
        int end = update.length - Integer.BYTES;
        if (end < HEADER_BYTES || in.getInt(end) != checksum(update)) {
            throw damaged("its checksum does not match.");
        }
        int version = in.position(MAGIC.length).getInt();
        if (version != VERSION) {
            throw new NewerFormatException("ribbon: the update has version " + Integer.toUnsignedString(version)
                    + ", and this Tamis reads version " + VERSION + ". Upgrade Tamis.");
        }
        if (end % Long.BYTES != 0) {
            throw damaged("it ends within a word.");
        }
        return in.limit(end);
    }

    private static DamagedFilterException damaged(String reason) {
        return new DamagedFilterException("ribbon: the update is damaged: " + reason + " Copy it again.");
    }

    private static int checksum(byte[] update) {
        CRC32C checksum = new CRC32C();
        checksum.update(update, 0, update.length - Integer.BYTES);
        return (int) checksum.getValue();
    }

    /** Covers all that decides a filter's answers. Its file's own checksum also covers labels, which a filter lacks. */
    private static int checksum(FilterTable table) {
        CRC32C checksum = new CRC32C();
        Shape shape = table.shape();
        KeyForm form = shape.spec().keyForm();
        byte[] spec = shape.spec()
                .withLayout(shape.variant(), shape.layout())
                .withKeyForm(KeyForm.NONE)
                .toBytes();
        checksum.update(spec, 2, spec.length - 2); // from after its flags, since threading is the reader's choice
        checksum.update((form.ignoresCase() ? 1 : 0) | (form.isNfc() ? 2 : 0));
        ByteBuffer chunk = ByteBuffer.allocate(CHUNK_WORDS * Long.BYTES).order(LITTLE_ENDIAN);
        for (Words words : table.payload()) {
            for (int from = 0, count; from < words.length(); from += count) {
                count = Math.min(CHUNK_WORDS, words.length() - from);
                words.copyTo(from, chunk.asLongBuffer().limit(count));
                checksum.update(chunk.array(), 0, count * Long.BYTES);
            }
        }
        return (int) checksum.getValue();
    }
}
