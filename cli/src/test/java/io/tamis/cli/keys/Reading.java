package io.tamis.cli.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tamis.cli.console.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** The keys and the notes that some input gives under some options. */
record Reading(List<String> keys, String notes) {
    static Reading of(String text, String... options) throws IOException {
        return of(text.getBytes(UTF_8), options);
    }

    static Reading of(byte[] bytes, String... options) throws IOException {
        return of(new ByteArrayInputStream(bytes), options);
    }

    static Reading of(InputStream in, String... options) throws IOException {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        List<String> keys = new ArrayList<>();
        try (KeyReader reader = open(in, err, options)) {
            while (reader.next()) {
                keys.add(reader.key().toString());
            }
        }
        return new Reading(keys, err.toString(UTF_8));
    }

    static KeyReader open(InputStream in, OutputStream err, String... options) throws IOException {
        Host host = new Host(new Console(in, OutputStream.nullOutputStream(), err));
        new CommandLine(host).parseArgs(options);
        return host.keyFile.openText();
    }

    private static final class Host implements Console.Owner {
        private final Console console;

        @Mixin
        KeyFileOptions keyFile;

        Host(Console console) {
            this.console = console;
        }

        @Override
        public Console console() {
            return console;
        }
    }
}
