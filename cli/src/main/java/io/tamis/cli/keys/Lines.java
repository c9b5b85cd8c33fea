package io.tamis.cli.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Splits a source at LF, CRLF and CR, in place. Every line that comes out is valid UTF-8 without NUL or a leading
 * byte-order mark. A comment comes out as an empty line, so that the lines after it keep their numbers.
 */
final class Lines {
    static final int MAX_LINE_BYTES = 1 << 20;

    private static final int SAMPLE_LINES = 200;
    private static final int SAMPLE_BYTES = 1 << 18;
    private static final int READ_BYTES = 1 << 16;
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private final Source source;
    private final byte @Nullable [] comment;
    private final byte[] buffer = new byte[SAMPLE_BYTES + MAX_LINE_BYTES + 2 * READ_BYTES];
    private final CharsetDecoder decoder = UTF_8.newDecoder();
    private final CharBuffer decoded = CharBuffer.allocate(MAX_LINE_BYTES);
    private Runnable beforeWaiting = () -> {};

    private int position;
    private int limit;
    private boolean exhausted;
    private boolean sampling;
    private boolean afterCarriageReturn;

    private long number;
    private int start;
    private int end;
    private boolean ascii;

    Lines(Source source, @Nullable String comment) {
        this.source = source;
        this.comment = comment == null ? null : comment.strip().getBytes(UTF_8);
    }

    void beforeWaiting(Runnable action) {
        beforeWaiting = action;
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
            if (!waits
                    && limit - position <= (afterCarriageReturn ? 1 : 0)
                    && source.utf8().available() == 0) {
                break;
            }
        }
        if (waits && filled == 0 && position >= SAMPLE_BYTES) {
            throw source.problem(number, "no table has begun after 256 KiB of comments or blank lines. Remove them.");
        }
        sampling = false;
        position = 0;
        number = 0;
        afterCarriageReturn = false;
        return sample;
    }

    boolean next() throws IOException {
        if (afterCarriageReturn && (position < limit || fill()) && buffer[position] == '\n') {
            position++;
        }
        number++;
        ascii = true;
        int length = scan(0);
        while (position + length == limit && length <= MAX_LINE_BYTES && fill()) {
            length = scan(length);
        }
        if (length > MAX_LINE_BYTES) {
            throw source.problem(number, "the line is longer than 1 MiB. A key file has one key a line.");
        }
        start = position;
        end = position + length;
        afterCarriageReturn = end < limit && buffer[end] == '\r';
        position = Math.min(end + 1, limit);
        if (position == start) {
            return false;
        }
        // Files that were joined with cat have a mark at the start of each part.
        if (!ascii && startsWith(start, BYTE_ORDER_MARK)) {
            start += BYTE_ORDER_MARK.length;
        }
        if (comment != null && startsWith(firstVisible(), comment)) {
            end = start;
        } else if (!ascii) {
            decode();
        }
        return true;
    }

    /** The length of the line at the position as far as it has been read, of which {@code known} bytes were seen. */
    private int scan(int known) throws IOException {
        byte[] bytes = buffer;
        int stop = limit;
        for (int at = position + known; at < stop; at++) {
            byte b = bytes[at];
            if (b > '\r') {
                continue;
            }
            if (b == '\n' || b == '\r') {
                return at - position;
            }
            if (b == 0) {
                throw source.encoding().equals(UTF_8)
                        ? source.problem(
                                number,
                                "a NUL byte, so this is a binary file or text in a wide encoding. Remove it, or name"
                                        + " the encoding, as in --encoding UTF-16LE.")
                        : undecodable();
            }
            ascii &= b > 0;
        }
        return stop - position;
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
        if (source.utf8().available() == 0) {
            beforeWaiting.run();
        }
        int read = source.read(buffer, limit, READ_BYTES);
        exhausted = read < 0;
        limit += Math.max(read, 0);
        return !exhausted;
    }

    private void decode() throws IOException {
        ByteBuffer line = ByteBuffer.wrap(buffer, start, end - start);
        if (decoder.reset().decode(line, decoded.clear(), true).isError()) {
            throw undecodable();
        }
    }

    private IOException undecodable() {
        return source.problem(
                number,
                "the bytes are not valid " + source.encoding() + ". Name the file's encoding with --encoding, such as"
                        + " windows-1252 (Excel in Western Europe and the Americas), GB18030 or UTF-16LE.");
    }

    private int firstVisible() {
        int at = start;
        while (at < end && (buffer[at] == ' ' || buffer[at] == '\t')) {
            at++;
        }
        return at;
    }

    private boolean startsWith(int at, byte[] prefix) {
        return end - at >= prefix.length && Arrays.equals(buffer, at, at + prefix.length, prefix, 0, prefix.length);
    }

    long number() {
        return number;
    }

    byte[] buffer() {
        return buffer;
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    boolean isAscii() {
        return ascii;
    }

    String text() {
        return new String(buffer, start, end - start, UTF_8);
    }
}
