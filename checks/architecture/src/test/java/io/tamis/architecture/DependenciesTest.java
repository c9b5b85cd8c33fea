package io.tamis.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Which module may use which. The suite, the command and the integrations reach the variants through the SPI alone. */
class DependenciesTest {
    /** Every module may use spi. These may use more. */
    private static final Map<String, Set<String>> ALSO_USES = Map.of(
            "cli", Set.of("bench"),
            "redis", Set.of("journal"),
            "spring", Set.of("journal", "redis", "micrometer"));

    static final JavaClasses CLASSES = importProduct();

    static Set<String> modules() {
        return CLASSES.stream()
                .map(type -> type.getPackageName().split("\\.", -1)[2])
                .collect(toCollection(TreeSet::new));
    }

    static Stream<String> modulesBesideSpi() {
        return modules().stream().filter(module -> !module.equals("spi"));
    }

    @Test
    void everyLibraryOfTheBomIsChecked() throws IOException {
        Stream<String> libraries = Pattern.compile("<artifactId>tamis-(\\w+)</artifactId>")
                .matcher(Files.readString(Path.of("../../bom/pom.xml")))
                .results()
                .map(artifact -> artifact.group(1))
                .filter(name -> !Set.of("parent", "bom", "variants").contains(name));

        assertThat(modules()).containsAll(libraries.toList()).contains("bench", "cli");
    }

    @ParameterizedTest
    @MethodSource("modulesBesideSpi")
    void aModuleIsUsedOnlyAsTheTableAllows(String module) {
        String[] users = modules().stream()
                .filter(user -> user.equals(module)
                        || ALSO_USES.getOrDefault(user, Set.of()).contains(module))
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
