package io.tamis.bench.plan;

import io.tamis.bench.results.Results;
import io.tamis.bench.results.ResultsJson;
import io.tamis.spi.FilterRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** The runs that earlier releases published, by their commits. */
public final class Released {
    public static final Variants INSTALLED = new Variants(FilterRegistry.of(Released.class.getClassLoader()));

    /** With the times of one of them, so that publishing a new run changes no test. */
    public static final Planner PLANNER = new Planner(INSTALLED, Profile.of(results("a1213f3")));

    private Released() {}

    public static InputStream open(String commit) throws IOException {
        return new GZIPInputStream(Released.class.getResourceAsStream("results-" + commit + ".json.gz"));
    }

    public static Results results(String commit) {
        try (InputStream in = open(commit)) {
            Path file = Files.createTempFile("results", ".json");
            file.toFile().deleteOnExit();
            return ResultsJson.read(Files.write(file, in.readAllBytes()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
