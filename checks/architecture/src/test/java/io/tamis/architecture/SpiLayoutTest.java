package io.tamis.architecture;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The packages of spi: what users call, what the guide for providers teaches, and the rest by job. */
class SpiLayoutTest {
    private static final JavaClasses CLASSES = DependenciesTest.CLASSES;
    private static final String API = "io.tamis.spi";
    private static final String PROVIDER = API + ".provider";
    private static final String INTERNAL = API + ".internal.";

    /** Serialized streams name these classes, so they can't move. */
    private static final Set<String> PINNED = Set.of("DirectEncoder", "SerialFilter");

    /** The internal packages that implement a class. Any class may also use the package hash, for its keys. */
    private static final Map<String, Set<String>> IMPLEMENTED_IN = Map.of(
            "FilterFiles", Set.of("file"),
            "FilterHeader", Set.of("file"),
            "Filters", Set.of("file"),
            "FilterSpec", Set.of("file", "table"),
            "FilterGate", Set.of("gate"),
            "GateStats", Set.of("gate"),
            "TypedFilter", Set.of("gate"));

    private static Stream<JavaClass> typesOf(String packageName) {
        return CLASSES.getPackage(packageName).getClasses().stream()
                .filter(type -> !type.isArray() && type.isTopLevelClass())
                .filter(type -> !type.getSimpleName().equals("package-info"))
                .filter(type -> !PINNED.contains(type.getSimpleName()));
    }

    @Test
    void usersAndProvidersSeeOnlyWhatTheyCanCall() {
        assertThat(Stream.concat(typesOf(API), typesOf(PROVIDER)))
                .allMatch(type -> type.getModifiers().contains(JavaModifier.PUBLIC), "is public");
    }

    @Test
    void theGuideNamesEverythingInProvider() throws IOException {
        String guide = Files.readString(Path.of("../../docs/providers.md"));

        assertThat(typesOf(PROVIDER).map(JavaClass::getSimpleName))
                .allMatch(name -> guide.contains("`" + name), "is in docs/providers.md");
    }

    @Test
    void theRestIsLaidOutByJob() {
        assertThat(CLASSES.stream().map(JavaClass::getPackageName).filter(name -> name.startsWith(API + ".")))
                .containsOnly(Stream.concat(
                                Stream.of(PROVIDER),
                                Stream.of("file", "gate", "hash", "sync", "table")
                                        .map(INTERNAL::concat))
                        .toArray(String[]::new));
    }

    @Test
    void theInternalPackagesFormNoCycle() {
        slices().matching(INTERNAL + "(*)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void aPublicClassCallsOnlyThePackageThatImplementsIt() {
        for (JavaClass type : CLASSES.getPackage(API).getClasses()) {
            String outermost = type.getName().substring(API.length() + 1).split("\\$", -1)[0];
            List<String> used = type.getDirectDependenciesFromSelf().stream()
                    .map(dependency -> dependency.getTargetClass().getPackageName())
                    .filter(name -> name.startsWith(INTERNAL))
                    .map(name -> name.substring(INTERNAL.length()))
                    .filter(name -> !name.equals("hash"))
                    .toList();

            assertThat(used).as(type.getName()).isSubsetOf(IMPLEMENTED_IN.getOrDefault(outermost, Set.of()));
        }
    }
}
