package io.tamis.cli.filters;

import static io.tamis.cli.Run.tamis;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tamis.cli.Run;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.FilterOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VariantsCommandTest {
    @TempDir
    static Path folder;

    @Test
    void capabilitiesAndOptionsAreListed() throws IOException {
        Map<String, JsonNode> variants = new HashMap<>();
        tamis("variants", "--json")
                .json()
                .get("variants")
                .forEach(variant -> variants.put(variant.get("name").asText(), variant));

        assertThat(variants.get("bloom").get("capabilities")).hasToString("[\"add\",\"merge\"]");
        assertThat(variants.get("quotient").get("capabilities"))
                .hasToString("[\"add\",\"delete\",\"merge\",\"resize\",\"grow\"]");
        assertThat(variants.get("window").get("capabilities")).hasToString("[\"add\",\"expire\"]");
        assertThat(tamis("variants").succeeded().out()).contains("counter-bits", "io.tamis:tamis-bloom");
    }

    @Test
    void aPluginAppearsAndABrokenProviderFailsAlone() throws IOException {
        Path jar = jar("plugin.jar", Picky.class.getName() + "\nno.such.Provider\n");

        Run listing = tamis("variants", "--plugin", jar).succeeded();

        assertThat(listing.out()).contains("picky: Honours no spec.", "bloom: ");
        assertThat(listing.err()).contains("warning", "no.such.Provider");
        assertThat(tamis("build", "--plugin", jar, "--variant", "picky", "--keys", "-", "--out", "-")
                        .err())
                .contains("picky: not this one");
    }

    @Test
    void whatIsNoPluginIsRefused() throws IOException {
        tamis("variants", "--plugin", folder.resolve("missing.jar")).failedSaying("missing.jar: no such file");
        tamis("variants", "--plugin", Files.writeString(folder.resolve("text.jar"), "text"))
                .failedSaying("not a jar");
    }

    private static Path jar(String name, String providers) throws IOException {
        Path jar = folder.resolve(name);
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.putNextEntry(new ZipEntry("META-INF/services/" + FilterProvider.class.getName()));
            zip.write(providers.getBytes(UTF_8));
        }
        return jar;
    }

    /** On the class path, but known only to the jar that lists it. */
    public static final class Picky implements FilterProvider {
        @Override
        public String name() {
            return "picky";
        }

        @Override
        public String description() {
            return "Honours no spec.";
        }

        @Override
        public Class<? extends FilterView> filterType() {
            return FilterView.class;
        }

        @Override
        public String coordinates() {
            return "org.example:picky";
        }

        @Override
        public FilterPlan plan(FilterSpec spec) {
            throw new IllegalArgumentException("picky: not this one");
        }

        @Override
        public FilterBuilder builder(FilterSpec spec) {
            throw new AssertionError("no spec is honoured");
        }

        @Override
        public void write(FilterView filter, FilterOutput output) {
            throw new AssertionError("no filter is built");
        }

        @Override
        public FilterView read(FilterSpec spec, FilterInput input) {
            throw new AssertionError("no file is written");
        }
    }
}
