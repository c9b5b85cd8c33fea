package io.tamis.cli.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** A key file as a stream of UTF-8, whatever its compression and encoding. */
record Source(String name, InputStream utf8, Charset encoding) implements Closeable {
    static final String STANDARD_INPUT = "standard input";

    private static final int GZIP_BUFFER_BYTES = 1 << 16;

    static boolean isStandardInput(Path file) {
        return file.toString().equals("-");
    }

    static Source open(Path file, @Nullable Charset declared, InputStream standardInput) throws IOException {
        String name = isStandardInput(file) ? STANDARD_INPUT : file.toString();
        InputStream raw = isStandardInput(file) ? standardInput : openFile(file);
        try {
            Peeked in = new Peeked(raw);
            if (Signatures.isGzip(in.head())) {
                in = new Peeked(gunzip(in));
            }
            byte[] head = in.head();
            String binaryKind = Signatures.binaryKind(head);
            if (binaryKind != null) {
                throw new IOException(name + " is " + binaryKind);
            }
            Charset encoding = Signatures.encoding(head, declared);
            if (encoding.equals(UTF_8) && Signatures.looksBinary(head)) {
                throw new IOException(name + " is a binary file, not text. If it is text in a wide encoding, name"
                        + " that, as in --encoding UTF-16LE.");
            }
            return new Source(name, encoding.equals(UTF_8) ? in : new Transcoder(in, encoding), encoding);
        } catch (IOException e) {
            raw.close();
            throw explain(name, e);
        }
    }

    private static InputStream openFile(Path file) throws IOException {
        file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
        if (Files.isDirectory(file)) {
            throw new IOException(file + " is a folder, not a file of keys");
        }
        // Unlike Files.newInputStream, this answers available() for a named pipe.
        return new FileInputStream(file.toFile());
    }

    /** GZIPInputStream stops after one member if the next has not yet come down the pipe, unless told that it has. */
    private static InputStream gunzip(InputStream in) throws IOException {
        InputStream neverDry = new FilterInputStream(in) {
            @Override
            public int available() {
                return 1;
            }
        };
        return new GZIPInputStream(neverDry, GZIP_BUFFER_BYTES);
    }

    int read(byte[] buffer, int offset, int length) throws IOException {
        try {
            return utf8.read(buffer, offset, length);
        } catch (IOException e) {
            throw explain(name, e);
        }
    }

    private static IOException explain(String name, IOException failure) {
        if (failure instanceof ZipException || failure instanceof EOFException) {
            return new IOException(name + " is a gzip file that is damaged or cut short. Fetch it again.", failure);
        }
        return failure;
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
        utf8.close();
    }
}
