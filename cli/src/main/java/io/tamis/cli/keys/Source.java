package io.tamis.cli.keys;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tamis.cli.console.Console;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.ArchiveException;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** A key file as a stream of UTF-8, whatever its compression and encoding. */
final class Source implements Closeable {
    static final String STANDARD_INPUT = "standard input";

    private static final int HEAD_BYTES = 4096;
    private static final int LONGEST_SIGNATURE = 16;
    private static final int MAX_BYTES_PER_CHAR = 3;

    private static final Pattern CONTROL = Pattern.compile("[\\p{Cntrl}&&\\S]");

    private final String name;
    private InputStream in;
    private boolean compressed;
    private Charset encoding = UTF_8;

    /** For an encoding other than UTF-8. What can't be decoded becomes NUL, which {@link Lines} refuses by line. */
    private @Nullable Reader decoded;

    /** Takes over the stream, of which it reads nothing until {@link #begin}. */
    Source(Path file, InputStream standardInput) throws IOException {
        this.name = Console.isStandardStream(file) ? STANDARD_INPUT : file.toString();
        // Unlike Files.newInputStream, a FileInputStream answers available() for a named pipe.
        this.in = Console.isStandardStream(file) ? standardInput : new FileInputStream(file.toFile());
    }

    /** Finds the compression and the encoding. It refuses an archive and a filter file. */
    void begin(Charset declared) throws IOException {
        byte[] head = peek();
        if (GzipCompressorInputStream.matches(head, head.length)) {
            compressed = true;
            try {
                in = GzipCompressorInputStream.builder()
                        .setInputStream(in)
                        .setDecompressConcatenated(true)
                        .get();
                head = peek();
            } catch (IOException e) {
                throw explained(e);
            }
        }
        // The mark stays in the text, as U+FEFF.
        String marked = BOMInputStream.builder()
                .setByteArray(head)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get()
                .getBOMCharsetName();
        encoding = marked == null ? declared : Charset.forName(marked);
        if (CONTROL.matcher(new String(head, encoding)).find()) {
            refuseIfPacked(head);
        }
        if (!encoding.equals(UTF_8)) {
            decoded = new InputStreamReader(
                    in,
                    encoding.newDecoder()
                            .replaceWith("\0")
                            .onMalformedInput(CodingErrorAction.REPLACE)
                            .onUnmappableCharacter(CodingErrorAction.REPLACE));
        }
    }

    /** Some signatures are plain letters or digits, so they count only beside a control character. */
    private void refuseIfPacked(byte[] head) throws IOException {
        String packing = packingOf(head);
        if (packing != null) {
            throw new IOException(name + " is packed with " + packing + ", and only gzip is read as it is. Unpack it"
                    + " into a pipe with --keys - or, if it is a spreadsheet, export the keys as CSV.");
        }
        if (new String(head, ISO_8859_1).startsWith("TAMIS", 1)) {
            throw new IOException(name + " is a filter file, not a file of keys");
        }
    }

    private static @Nullable String packingOf(byte[] head) {
        try {
            return CompressorStreamFactory.detect(new ByteArrayInputStream(head));
        } catch (CompressorException notCompressed) {
            try {
                return ArchiveStreamFactory.detect(new ByteArrayInputStream(head));
            } catch (ArchiveException noArchive) {
                return null;
            }
        }
    }

    /** The first bytes, which are then read again. It never waits beyond a line, so a typed key gets its answer. */
    private byte[] peek() throws IOException {
        in = new BufferedInputStream(in);
        in.mark(HEAD_BYTES);
        byte[] head = new byte[HEAD_BYTES];
        int length = 0;
        int read = 0;
        while (read >= 0 && length < LONGEST_SIGNATURE && (length == 0 || head[length - 1] != '\n')) {
            read = in.read(head, length, head.length - length);
            length += Math.max(read, 0);
        }
        in.reset();
        return Arrays.copyOf(head, length);
    }

    /** Reads some bytes of UTF-8, or returns -1 at the end. */
    int read(byte[] buffer, int offset, int length) throws IOException {
        try {
            if (decoded == null) {
                return in.read(buffer, offset, length);
            }
            // A decoder never splits a surrogate pair between two reads of more than one character.
            CharBuffer text = CharBuffer.allocate(length / MAX_BYTES_PER_CHAR);
            if (decoded.read(text) < 0) {
                return -1;
            }
            ByteBuffer utf8 = UTF_8.encode(text.flip());
            utf8.get(0, buffer, offset, utf8.limit());
            return utf8.limit();
        } catch (IOException e) {
            throw explained(e);
        }
    }

    /** Whether the next read may have to wait for its bytes. */
    boolean mayWait() throws IOException {
        return decoded == null ? in.available() == 0 : !decoded.ready();
    }

    private IOException explained(IOException failure) {
        return compressed
                ? new IOException(
                        name + " is a gzip file that is damaged, cut short or followed by other data. Fetch it again.",
                        failure)
                : failure;
    }

    String name() {
        return name;
    }

    Charset encoding() {
        return encoding;
    }

    /** Whether the name says that this is a table. */
    boolean isNamedAsTable() {
        return name.toLowerCase(Locale.ROOT).matches("(?s).*\\.[ct]sv(\\.gz)?");
    }

    IOException problem(long line, String what) {
        return new IOException(name + ", line " + line + ": " + what);
    }

    IOException notText(long line, boolean forNul) {
        return problem(
                line,
                (forNul ? "a NUL byte is no text" : "the bytes are not valid " + encoding) + ". If the other lines are"
                        + " right, mend this line. If not, name the file's encoding, as in --encoding UTF-16LE or"
                        + " windows-1252 (Excel in Western Europe and the Americas), or export a binary file as text.");
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
