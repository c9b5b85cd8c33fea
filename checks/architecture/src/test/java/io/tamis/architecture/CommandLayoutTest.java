package io.tamis.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Command;

/** The packages of the command: the commands for filter files stand apart from their helpers. */
class CommandLayoutTest {
    private static final JavaClasses CLASSES = DependenciesTest.CLASSES;
    private static final String COMMANDS = "io.tamis.cli.filters";
    private static final String[] HELPERS = {
        "io.tamis.cli.filters.*", "io.tamis.cli.keys", "io.tamis.cli.options", "io.tamis.cli.console"
    };

    @Test
    void thePackageOfTheCommandsHoldsNothingElse() {
        classes()
                .that()
                .resideInAPackage(COMMANDS)
                .and()
                .areTopLevelClasses()
                .and()
                .doNotHaveSimpleName("package-info")
                .should()
                .haveSimpleNameEndingWith("Command")
                .check(CLASSES);
    }

    @Test
    void noHelperIsACommandOrUsesOne() {
        noClasses()
                .that()
                .resideInAnyPackage(HELPERS)
                .should()
                .beAnnotatedWith(Command.class)
                .orShould()
                .dependOnClassesThat()
                .resideInAnyPackage(COMMANDS, "io.tamis.cli", "io.tamis.cli.advice", "io.tamis.cli.compare")
                .check(CLASSES);
    }

    @Test
    void noPackagesBelowTheTopFormACycle() {
        slices().matching("io.tamis.cli.(**)").should().beFreeOfCycles().check(CLASSES);
    }
}
