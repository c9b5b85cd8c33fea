package io.tamis.library;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyEncoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Makes calls in Java, notes their results, and then has Node make the same calls on the reader for browsers. */
final class BrowserScript {
    private static final Path MODULE = Path.of("../../examples/browser/ribbon.mjs");
    private static final Path DRIVER = Path.of("src/test/resources/ask.mjs");
    private static final String REFUSED = "refused: ";

    private final Path folder;
    private final List<String> calls = new ArrayList<>();

    /** A result, or a part of the message of a refusal. */
    private final List<String> expected = new ArrayList<>();

    private FilterView filter;

    BrowserScript(Path folder) {
        this.folder = folder;
    }

    /** Returns the filter as the calls so far have left it. */
    FilterView filter() {
        return filter;
    }

    void open(FilterView built) throws IOException {
        byte[] file = FilterFiles.writer().label("source", "a test").toBytes(built);
        filter = FilterFiles.fromBytes(file);
        send("open", file, updates());
    }

    void patch(byte[] update) throws IOException {
        filter = Filters.patch(filter, update);
        send("patch", update, updates());
    }

    void refuses(String call, byte[] file, String cause) throws IOException {
        send(call, file, REFUSED + cause);
    }

    private String updates() {
        return filter.spec().layout("ribbon").getOrDefault("updates", 0L).toString();
    }

    private void send(String call, byte[] file, String result) throws IOException {
        Files.write(folder.resolve("file-" + calls.size()), file);
        calls.add(call + " file-" + calls.size());
        expected.add(result);
    }

    void ask(String key) {
        ByteBuffer units = ByteBuffer.allocate(2 * key.length()).order(LITTLE_ENDIAN);
        units.asCharBuffer().put(key); // an encoder would replace lone surrogates
        ask("string " + HexFormat.of().formatHex(units.array()), () -> filter.mightContain(key));
    }

    void ask(byte[] key) {
        ask("bytes " + HexFormat.of().formatHex(key), () -> filter.mightContain(key));
    }

    void ask(long key) {
        ask("bigint " + key, () -> filter.mightContain(key));
    }

    void askNumber(int key, boolean isInt) {
        ask("number " + key, () -> isInt ? filter.mightContain(key, KeyEncoder.ints()) : filter.mightContain(key));
    }

    private void ask(String call, BooleanSupplier inJava) {
        calls.add(call);
        try {
            expected.add(Boolean.toString(inJava.getAsBoolean()));
        } catch (IllegalArgumentException wrongKind) {
            expected.add(REFUSED + "key type");
        }
    }

    void assertNodeAgrees() throws IOException, InterruptedException {
        Files.write(folder.resolve("calls.txt"), calls);
        Process node;
        try {
            node = new ProcessBuilder(
                            "node",
                            DRIVER.toAbsolutePath().toString(),
                            MODULE.toUri().toString())
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException missing) {
            node = abort("no Node on PATH");
        }
        List<String> results = node.inputReader().lines().toList();
        assertThat(node.waitFor()).as(() -> String.join("\n", results)).isZero();
        assertThat(results).hasSameSizeAs(calls);
        for (int i = 0; i < calls.size(); i++) {
            String due = expected.get(i);
            String result = results.get(i);
            if (due.startsWith(REFUSED) ? !result.contains(due.substring(REFUSED.length())) : !result.equals(due)) {
                fail("call %d, %s, gave \"%s\" in place of \"%s\"", i, calls.get(i), result, due);
            }
        }
    }
}
