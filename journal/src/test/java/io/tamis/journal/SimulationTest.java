package io.tamis.journal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs {@link Simulation}s. A failure names its seed, from which the history repeats exactly. */
class SimulationTest {
    private static final int HISTORIES_PER_TEST = 50;

    static {
        Logs.silence();
    }

    static LongStream firstSeeds() {
        return LongStream.range(0, 8).map(test -> test * HISTORIES_PER_TEST);
    }

    @ParameterizedTest
    @MethodSource("firstSeeds")
    void noHistoryMissesAWriteBeyondTheStatedLimit(long firstSeed) {
        simulate(firstSeed, HISTORIES_PER_TEST);
    }

    /**
     * In the first, an instance gives its copy up for one that lists fewer instances. In the second, an instance that is on
     * no list stays on an old primary, with the posts of those that have left it.
     */
    @ParameterizedTest
    @ValueSource(longs = {74_448, 99_991})
    void norDoTheseRareOnes(long seed) {
        assertThat(new Simulation(seed).run()).isNull();
    }

    @Test
    @Tag("large")
    void norDoesAnyOfAHundredThousand() {
        System.out.println(simulate(0, 100_000));
    }

    static String simulate(long firstSeed, int histories) {
        long healings = 0;
        long absences = 0;
        long excused = 0;
        for (long seed = firstSeed; seed < firstSeed + histories; seed++) {
            Simulation simulation = new Simulation(seed);
            assertThat(simulation.run()).as("the history of seed %d", seed).isNull();
            healings += simulation.model.terms - 1;
            absences += simulation.workload.absences;
            excused += Math.min(1, simulation.workload.excuses);
        }
        assertThat(healings).isGreaterThan(histories);
        assertThat(absences).isGreaterThan(5L * histories);
        assertThat(excused).isLessThan(histories / 5);
        return healings + " healings, " + absences + " answers of absent, " + excused + " histories that met the limit";
    }
}
