package io.tamis.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The packages of the suite, and the names that they may spell out. */
class SuiteLayoutTest {
    private static final JavaClasses CLASSES = DependenciesTest.CLASSES;
    private static final Path SUITE = Path.of("../../bench-suite/src/main/java/io/tamis/bench");

    /** A comment, a character, a text block or a string, so that none is taken for another. Strings are group 1. */
    private static final Pattern LITERAL =
            Pattern.compile("(?s)/\\*.*?\\*/|//[^\\n]*|'\\\\?.'|\"{3}.*?\"{3}|\"((?:[^\"\\\\\\n]++|\\\\.)*+)\"");

    @Test
    void eachPartUsesOnlyThoseBelowIt() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("results")
                .definedBy("io.tamis.bench.results..")
                .layer("plan")
                .definedBy("io.tamis.bench.plan..")
                .layer("compare")
                .definedBy("io.tamis.bench.compare..")
                .layer("report")
                .definedBy("io.tamis.bench.report..")
                .layer("lab")
                .definedBy("io.tamis.bench.lab..")
                .whereLayer("results")
                .mayNotAccessAnyLayer()
                .whereLayer("plan")
                .mayOnlyAccessLayers("results")
                .whereLayer("compare")
                .mayOnlyAccessLayers("plan", "results")
                .whereLayer("report")
                .mayOnlyAccessLayers("plan", "results")
                .check(CLASSES);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("io.tamis.bench.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void planningLoadsNoBenchmarkHarnessAndNoOtherLibrarysFilter() {
        noClasses()
                .that()
                .resideInAnyPackage("io.tamis.bench.results..", "io.tamis.bench.plan..")
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                                "org.openjdk..", "com.google.common..", "org.apache..", "it.unimi..")
                        .and(resideOutsideOfPackages("org.apache.commons.text..", "org.apache.commons.math3..")))
                .check(CLASSES);
    }

    @Test
    void onlyTheLabNamesAVariant() throws IOException {
        List<String> variants = FilterRegistry.of(getClass().getClassLoader()).providers().stream()
                .map(FilterProvider::name)
                .toList();
        Predicate<String> isName = text -> variants.contains(text.split("[/:]", 2)[0]);

        assertThat(strings(isName)).isNotEmpty().allMatch(found -> found.startsWith("lab"));
    }

    /** Names of one word, such as "keys", have other uses too, so only those of several are looked for. */
    @Test
    void metricsAndParametersAreSpelledOutOnlyInTheResults() throws IOException {
        List<String> names = Stream.concat(Stream.of(Metric.values()), Stream.of(Parameter.values()))
                .map(Object::toString)
                .filter(name -> name.matches(".*[A-Z].*"))
                .toList();

        // The planner's JSON has fields of its own with some of the same names.
        assertThat(strings(names::contains))
                .isNotEmpty()
                .allMatch(found -> found.startsWith("results") || found.contains("AdviceJson"));
    }

    /** The suite's string literals that pass a test, each after the path of its file. */
    private static List<String> strings(Predicate<String> wanted) throws IOException {
        List<String> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(SUITE)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                LITERAL.matcher(Files.readString(file))
                        .results()
                        .map(literal -> literal.group(1))
                        .filter(text -> text != null && wanted.test(text))
                        .forEach(text -> found.add(SUITE.relativize(file) + ": " + text));
            }
        }
        return found;
    }
}
