package io.tamis.cli.keys;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.tamis.cli.console.Text;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Some fields of each object in a JSON Lines file. A number is a key as it is written, so no digit is lost. */
final class JsonLines extends Layout {
    private static final int MAX_DEPTH = 1000;
    private static final int MAX_LISTED_FIELDS = 40;

    /** A factory remembers the field names that its parsers have met, so it is replaced after this many bytes. */
    private static final int BYTES_PER_FACTORY = 1 << 19;

    /** Python writes a missing number as NaN. No text in a line has a limit beside that of the line. */
    private JsonFactory json = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private long parsedBytes;
    private final List<String> columns;
    private final List<JsonPointer> pointers;
    private final boolean[] everFound;

    /** Top-level names, to list in case a wanted field never turns up. */
    private final Set<String> otherNames = new LinkedHashSet<>();

    JsonLines(Lines lines, List<String> columns) {
        super(lines);
        this.columns = columns;
        this.pointers = columns.stream()
                .map(name -> name.startsWith("/")
                        ? JsonPointer.compile(name)
                        : JsonPointer.empty().appendProperty(name))
                .toList();
        this.everFound = new boolean[columns.size()];
    }

    @Override
    String @Nullable [] next() throws IOException {
        while (lines.next()) {
            if (!lines.isBlank()) {
                String[] fields = new String[columns.size()];
                for (int column = 0; column < fields.length; column++) {
                    fields[column] = field(column);
                }
                return fields;
            }
        }
        for (int column = 0; column < everFound.length; column++) {
            if (!everFound[column] && !otherNames.isEmpty()) {
                throw new IOException(lines.source.name() + " has no field " + Text.quote(columns.get(column))
                        + ". Its fields are " + String.join(", ", otherNames)
                        + ". Give one to --column, or a nested one as in /meta/url.");
            }
        }
        return null;
    }

    private String field(int column) throws IOException {
        Slice line = lines.content();
        parsedBytes += line.length();
        if (parsedBytes > BYTES_PER_FACTORY) {
            json = json.copy();
            parsedBytes = 0;
        }
        try (JsonParser parser = json.createParser(line.bytes, line.start, line.length())) {
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                String value = find(parser, pointers.get(column), column);
                everFound[column] |= value != null;
                if (parser.nextToken() == null) {
                    return value == null ? "" : value;
                }
            }
        } catch (StreamConstraintsException e) {
            throw problem("the JSON is nested more than " + Text.count(MAX_DEPTH) + " deep, which is the limit.");
        } catch (JsonProcessingException e) {
            // It gets the same refusal as valid JSON of another kind.
        }
        throw problem(Text.quote(lines.text()) + " is not one valid JSON object. Mend the line, or put each object of a"
                + " JSON array on its own line with jq -c '.[]'.");
    }

    /** Reads the value that the parser stands on, and returns what the path leads to within it. */
    private @Nullable String find(JsonParser parser, JsonPointer path, int column) throws IOException {
        if (!parser.currentToken().isStructStart()) {
            boolean missing = parser.hasToken(JsonToken.VALUE_NULL) || parser.isNaN();
            return !path.matches() ? null : missing ? "" : parser.getText();
        }
        boolean inObject = parser.isExpectedStartObjectToken();
        String value = null;
        int matches = 0;
        for (int index = 0; !parser.nextValue().isStructEnd(); index++) {
            JsonPointer rest = inObject ? path.matchProperty(parser.currentName()) : path.matchElement(index);
            if (!everFound[column] && path.equals(pointers.get(column)) && otherNames.size() < MAX_LISTED_FIELDS) {
                otherNames.add(Text.quote(parser.currentName()));
            }
            if (rest == null) {
                parser.skipChildren();
            } else {
                matches++;
                value = find(parser, rest, column);
            }
        }
        if (matches > 1 || path.matches()) {
            throw problem(
                    "the field " + Text.quote(columns.get(column)) + " must stand once, and hold one text or number.");
        }
        return value;
    }
}
