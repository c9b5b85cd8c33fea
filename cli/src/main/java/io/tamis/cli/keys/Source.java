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

    /** A stray control character is no proof of a binary file; text has fewer than one in this many bytes. */
    private static final int BYTES_PER_CONTROL = 20;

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

    /** Finds the compression and the encoding. It refuses an archive, and any other binary file if it must be text. */
    void begin(Charset declared, boolean mustBeText) throws IOException {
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
        if (looksBinary(new String(head, encoding))) {
            refuseBinary(head, mustBeText);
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

    private static boolean looksBinary(String head) {
        long controls = head.chars()
                .filter(c -> c < '\t' || (c > '\r' && c < ' ' && c != '\033'))
                .count();
        return controls > 1 && controls * BYTES_PER_CONTROL > head.length();
    }

    private void refuseBinary(byte[] head, boolean mustBeText) throws IOException {
        String packing = packingOf(head);
        if (packing != null) {
            throw new IOException(name + " is packed with " + packing + ", and only gzip is read as it is. Unpack it"
                    + " into a pipe with --keys - or, if it is a spreadsheet, export the keys as CSV.");
        }
        if (new String(head, ISO_8859_1).startsWith("TAMIS", 1)) {
            throw new IOException(name + " is a filter file, not a file of keys");
        }
        if (mustBeText) {
            throw new IOException(name + " is a binary file, not text. Export the keys as CSV or one per line. If it is"
                    + " text in a wide encoding, name that, as in --encoding UTF-16LE.");
        }
    }

    /** Some signatures are plain letters or digits, so this is asked only of what is no text. */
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

    @Override
    public void close() throws IOException {
        in.close();
    }
}
