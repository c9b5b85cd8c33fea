package io.tamis.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The manual's code for Spring can't run on its own, so each block names the file of the example that it comes from. */
class ManualTest {
    private static final Path ROOT = Path.of("../..");
    private static final Pattern EXCERPT =
            Pattern.compile("^```java (\\S+)\\R(.*?)^```", Pattern.DOTALL | Pattern.MULTILINE);

    @Test
    void excerptsAreTheExamplesOwnCode() throws IOException {
        List<MatchResult> excerpts = EXCERPT.matcher(Files.readString(ROOT.resolve("docs/gate.md")))
                .results()
                .toList();

        assertThat(excerpts).isNotEmpty();
        for (MatchResult excerpt : excerpts) {
            assertThat(Files.readString(ROOT.resolve(excerpt.group(1)))).containsIgnoringWhitespaces(excerpt.group(2));
        }
    }
}
