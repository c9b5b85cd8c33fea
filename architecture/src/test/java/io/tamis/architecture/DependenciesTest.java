package io.tamis.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Which module may use which. The suite, the command and Spark reach the variants through the SPI alone. */
class DependenciesTest {
    private static final Map<String, List<String>> MAY_USE = Map.ofEntries(
            entry("spi", List.of()),
            entry("bloom", List.of("spi")),
            entry("counting", List.of("spi")),
            entry("cuckoo", List.of("spi")),
            entry("quotient", List.of("spi")),
            entry("scalable", List.of("spi", "bloom")),
            entry("fuse", List.of("spi")),
            entry("tck", List.of("spi")),
            entry("bench", List.of("spi")),
            entry("cli", List.of("spi", "bench")),
            entry("spark", List.of("spi")));

    private static final JavaClasses CLASSES = importProduct();

    static Set<String> modules() {
        return MAY_USE.keySet();
    }

    @Test
    void theTableHasEveryModule() {
        assertThat(CLASSES.stream().map(type -> type.getPackageName().split("\\.", -1)[2]))
                .hasSameElementsAs(modules());
    }

    @ParameterizedTest
    @MethodSource("modules")
    void aModuleIsUsedOnlyAsTheTableAllows(String module) {
        String[] users = Stream.concat(
                        Stream.of(module),
                        modules().stream().filter(user -> MAY_USE.get(user).contains(module)))
                .map(DependenciesTest::packages)
                .toArray(String[]::new);

        classes()
                .that()
                .resideInAPackage(packages(module))
                .should()
                .onlyHaveDependentClassesThat()
                .resideInAnyPackage(users)
                .check(CLASSES);
    }

    private static String packages(String module) {
        return "io.tamis." + module + "..";
    }

    private static JavaClasses importProduct() {
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        return new ClassFileImporter()
                .withImportOption(location -> !location.contains("/io/tamis/architecture/"))
                .importPackages("io.tamis");
    }
}
