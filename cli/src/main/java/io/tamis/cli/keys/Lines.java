package io.tamis.cli.keys;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Splits a source at LF, CRLF and CR, in place. Every line that comes out is valid UTF-8 without NUL or a leading
 * byte-order mark. A comment comes out as an empty line, so that the lines after it keep their numbers.
 *
 * <p>Raw lines end only at LF or CRLF, and may hold any bytes.
 */
final class Lines {
    static final int MAX_LINE_BYTES = 64 << 20;

    private static final int SAMPLE_LINES = 200;
    private static final int SAMPLE_BYTES = 1 << 18;
    private static final int READ_BYTES = 1 << 16;
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH_BYTE = 0x0101010101010101L;

    final Source source;
    private final boolean raw;
    private final byte @Nullable [] comment;
    private final Runnable beforeWaiting;

    /** A line feed stands after the last byte that was read, so that {@link #scan} needs no other bound. */
    private byte[] buffer = new byte[SAMPLE_BYTES];

    private int position;
    private int limit;
    private boolean exhausted;
    private boolean sampling;

    private long number;
    private int lineStart;
    private final Slice content = new Slice().set(buffer, 0, 0);
    private final Slice whole = new Slice();
    private boolean plain;
    private boolean isComment;
    private @Nullable String text;
    private boolean usesCrLf;

    Lines(Source source, @Nullable String comment, boolean raw, Runnable beforeWaiting) {
        this.raw = raw;
        this.source = source;
        this.comment = comment == null ? null : comment.strip().getBytes(UTF_8);
        this.beforeWaiting = beforeWaiting;
        buffer[0] = '\n';
    }

    /**
     * The first lines, which {@link #next} will then give again. It waits for slow input only once a line has been
     * {@code worthWaiting} for, so that someone who types keys gets an answer to each.
     */
    List<String> sample(Predicate<String> worthWaiting) throws IOException {
        List<String> sample = new ArrayList<>();
        boolean waits = false;
        int filled = 0;
        sampling = true;
        while (filled < SAMPLE_LINES && position < SAMPLE_BYTES && next()) {
            String line = text();
            sample.add(line);
            filled += line.isBlank() ? 0 : 1;
            waits |= worthWaiting.test(line);
            if (!waits && position == limit && source.mayWait()) {
                break;
            }
        }
        if (waits && filled == 0 && position >= SAMPLE_BYTES) {
            throw source.problem(number, "no table has begun after 256 KiB of comments or blank lines. Remove them.");
        }
        sampling = false;
        position = 0;
        number = 0;
        return sample;
    }

    boolean next() throws IOException {
        number++;
        plain = true;
        text = null;
        int length = scan(0);
        while (isUnfinished(position + length) && length <= MAX_LINE_BYTES && fill()) {
            length = scan(length);
        }
        if (length > MAX_LINE_BYTES) {
            throw source.problem(number, "the line is longer than 64 MiB, which is the limit.");
        }
        lineStart = position;
        content.start = position;
        content.end = position + length;
        if (content.end < limit) {
            usesCrLf = buffer[content.end] == '\r' && content.end + 1 < limit && buffer[content.end + 1] == '\n';
        }
        position = Math.min(content.end + (usesCrLf ? 2 : 1), limit);
        if (!plain || comment != null) {
            clean();
        }
        return position > lineStart;
    }

    /** After a CR, an LF may yet follow. */
    private boolean isUnfinished(int end) {
        return end == limit || (end + 1 == limit && buffer[end] == '\r');
    }

    /** The length of the line at the position as far as it has been read, of which {@code known} bytes were seen. */
    private int scan(int known) throws IOException {
        int at = position + known;
        long seen = 0;
        while (true) {
            long word = (long) WORDS.get(buffer, at);
            // The lowest bit of this is the top bit of the first byte that is a control character or '#'.
            long stops =
                    ((word - EACH_BYTE * ' ') | ((word ^ (EACH_BYTE * '#')) - EACH_BYTE)) & ~word & (EACH_BYTE << 7);
            seen |= word & (stops ^ (stops - 1));
            at += Long.numberOfTrailingZeros(stops) >>> 3;
            if (stops != 0) {
                byte stop = buffer[at];
                if (stop == '\n' || (stop == '\r' && (!raw || buffer[at + 1] == '\n'))) {
                    plain &= (seen & (EACH_BYTE << 7)) == 0;
                    return at - position;
                }
                if (stop == 0 && !(raw && source.encoding().equals(UTF_8))) {
                    throw source.notText(number, source.encoding().equals(UTF_8));
                }
                plain &= stop == '\t';
                at++;
            }
        }
    }

    /** Drops a byte-order mark, empties a comment and checks the encoding. */
    private void clean() throws IOException {
        // Files that were joined with cat have a mark at the start of each part.
        if (startsWith(content.start, BYTE_ORDER_MARK)) {
            content.start += BYTE_ORDER_MARK.length;
        }
        isComment = comment != null && startsWith(visible().start, comment);
        if (isComment) {
            content.end = content.start;
        } else if (!plain && !raw && text().indexOf('\uFFFD') >= 0) {
            try {
                UTF_8.newDecoder().decode(ByteBuffer.wrap(buffer, content.start, content.length()));
            } catch (CharacterCodingException e) {
                throw source.notText(number, false);
            }
        }
    }

    private boolean fill() throws IOException {
        if (exhausted) {
            return false;
        }
        if (!sampling && position > 0) {
            System.arraycopy(buffer, position, buffer, 0, limit - position);
            limit -= position;
            position = 0;
        }
        if (buffer.length - limit < READ_BYTES + Long.BYTES) {
            buffer = Arrays.copyOf(buffer, Math.min(2 * buffer.length, MAX_LINE_BYTES + 2 * SAMPLE_BYTES));
            content.bytes = buffer;
        }
        if (source.mayWait()) {
            beforeWaiting.run();
        }
        int read = source.read(buffer, limit, READ_BYTES);
        exhausted = read < 0;
        limit += Math.max(read, 0);
        buffer[limit] = '\n';
        return !exhausted;
    }

    private Slice visible() {
        return whole.set(buffer, content.start, content.end).trim();
    }

    private boolean startsWith(int at, byte[] prefix) {
        return content.end - at >= prefix.length
                && Arrays.equals(buffer, at, at + prefix.length, prefix, 0, prefix.length);
    }

    long number() {
        return number;
    }

    /** Whether the line is ASCII without '#', and without control characters other than tabs. */
    boolean isPlain() {
        return plain;
    }

    boolean isBlank() {
        return visible().length() == 0;
    }

    boolean isComment() {
        return isComment;
    }

    /** The line without its end. */
    Slice content() {
        return content;
    }

    String text() {
        if (text == null) {
            text = content.toString();
        }
        return text;
    }

    /** The line as it stands in the file. A last line that has no end gets that of the line before. */
    Slice whole() {
        if (buffer[position - 1] == '\n' || (buffer[position - 1] == '\r' && !raw)) {
            return whole.set(buffer, lineStart, position);
        }
        String line = new String(buffer, lineStart, position - lineStart, ISO_8859_1);
        return whole.set((line + (usesCrLf ? "\r\n" : "\n")).getBytes(ISO_8859_1));
    }
}
