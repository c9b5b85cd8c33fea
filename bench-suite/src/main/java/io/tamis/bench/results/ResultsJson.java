package io.tamis.bench.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads and writes {@code results.json}. */
public final class ResultsJson {
    /** Some fifty times the longest run. */
    private static final long MAX_BYTES = 128L << 20;

    private static final JsonMapper MAPPER = JsonMapper.builder()
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private ResultsJson() {}

    /** JSON with each element of a list on a line of its own, so that two runs can be compared line by line. */
    public static String write(Results results) {
        List<String> fields = new ArrayList<>();
        JsonNode tree = MAPPER.valueToTree(results);
        for (Map.Entry<String, JsonNode> field : tree.properties()) {
            fields.add("  \"" + field.getKey() + "\": " + lines(field.getValue()));
        }
        return "{\n" + String.join(",\n", fields) + "\n}\n";
    }

    private static String lines(JsonNode node) {
        return !node.isArray() || node.isEmpty()
                ? node.toString()
                : node.valueStream()
                        .map(element -> "    " + element)
                        .collect(Collectors.joining(",\n", "[\n", "\n  ]"));
    }

    /** Reads a file; if it can't, the exception's message is one line that is fit to show to the user. */
    public static Results read(Path file) throws IOException {
        String cure = " Give the results.json that 'tamis compare' wrote.";
        if (!Files.isRegularFile(file)) {
            throw new IOException(file + (Files.exists(file) ? " is not a file." : " does not exist.") + cure);
        }
        if (Files.size(file) > MAX_BYTES) {
            throw new IOException(file + " is larger than " + (MAX_BYTES >> 20) + " MiB." + cure);
        }
        try (InputStream in = Files.newInputStream(file)) {
            JsonNode tree = MAPPER.readTree(in);
            if (!tree.path("schema").isInt() || !tree.path("measurements").isArray()) {
                throw new IOException(file + " has no schema number or no measurements." + cure);
            }
            if (tree.path("schema").asInt() != Results.SCHEMA) {
                throw new IOException(file + " has schema " + tree.path("schema") + " and this version reads schema "
                        + Results.SCHEMA + ". Use the version of Tamis that wrote it.");
            }
            return MAPPER.treeToValue(tree, Results.class);
        } catch (JacksonException e) {
            String cause = e.getOriginalMessage().lines().findFirst().orElse("not JSON");
            throw new IOException(file + " is damaged or is not a results file (" + cause + ")." + cure, e);
        }
    }
}
