package io.tamis.scalable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.provider.BloomSizing;
import io.tamis.spi.provider.Words;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapesTest {
    private static final FilterSpec SPEC = FilterSpec.of(1000, 0.1).withHasher(KeyHasher.fast());

    private static ScalableShape scalable(FilterSpec spec) {
        return (ScalableShape) new ScalableProvider().plan(spec);
    }

    private static WindowShape window(FilterSpec spec) {
        return (WindowShape) new WindowProvider().plan(spec);
    }

    @Test
    void theRatesOfTheLayersAreASeriesThatSumsToTheTarget() {
        ScalableShape shape = scalable(SPEC.withOption("growth", "3"));
        for (int level = 0; level < 6; level++) {
            long keys = Math.round(1000 * Math.pow(3, level));
            double share = 0.1 * 0.15 * Math.pow(0.85, level);
            // A layer is sized also for the keys that it reports before they are added.
            long arriving = (long) (keys / (1 - share / 2));

            assertThat(shape.capacity(level)).isEqualTo(keys);
            assertThat(shape.layer(level, 0)).hasValue(BloomSizing.smallest(arriving, share, 64));
        }
        assertThat(shape.promisedFpr()).isEqualTo(0.1);
        assertThat(shape.bits()).isEqualTo(shape.first().cells());
    }

    @Test
    void layersEndAtTheSizeLimit() {
        ScalableShape shape = scalable(SPEC);
        long room = Words.MAX_BITS - shape.layer(1, 0).orElseThrow().cells();

        assertThat(shape.layer(1, room)).isPresent();
        assertThat(shape.layer(1, room + 1)).isEmpty();
    }

    /** Pinned, so that every JVM plans alike. The contract holds these figures to measured rates. */
    @ParameterizedTest
    @CsvSource({
        "1002, 8832, 0.014498582",
        "1003, 27136, 0.014559258",
        "5000, 65088, 0.027075409",
        "1000000, 11741184, 0.074057433"
    })
    void scalablePlansItsGrowth(long keys, long bits, double fpr) {
        assertThat(scalable(SPEC).bitsAt(keys)).isEqualTo(bits);
        assertThat(scalable(SPEC).fprAt(keys)).isCloseTo(fpr, within(1e-9));
    }

    @Test
    void aWindowsRateIsThatOfItsGenerationsTogether() {
        WindowShape counted = window(SPEC);
        WindowShape timed = window(SPEC.withOption("span", "1s"));
        BloomSizing generation = counted.generation();
        double passes = 1 - generation.fprAt(500);
        long[][] keysFullAndNewest = {{0, 0, 0}, {500, 0, 500}, {800, 1, 300}, {1500, 2, 500}, {1900, 2, 400}};

        for (long[] row : keysFullAndNewest) {
            assertThat(counted.fprAt(row[0]))
                    .isCloseTo(1 - Math.pow(passes, (double) row[1]) * (1 - generation.fprAt(row[2])), within(1e-12));
        }
        assertThat(timed.fprAt(1900)).isCloseTo(1 - passes * passes * (1 - generation.fprAt(900)), within(1e-12));
        assertThat(counted.promisedFpr()).isEqualTo(counted.fprAt(1500)).isBetween(0.093, 0.1);
        assertThat(counted.bits()).isEqualTo(3 * generation.cells());
        assertThat(window(SPEC.withKeys(1)).generations()).isEqualTo(2);
        assertThat(window(SPEC.withOption("span", "36500d")).spanMillis()).isEqualTo(36_500 * 86_400_000L);
    }

    @ParameterizedTest
    @CsvSource({"scalable, 7e-16, 8e-16", "window, 8e-17, 9e-17"})
    void aLayersShareOfTheTargetMustBeOverTheFloorOfTheHash(String variant, double refused, double planned) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Filters.plan(variant, SPEC.withFpr(refused)))
                .withMessageContaining("would need a rate under the floor");
        assertThat(Filters.plan(variant, SPEC.withFpr(planned)).refusesWhenFull())
                .isFalse();
    }

    @Test
    void providersDescribeThemselves() {
        List<FilterProvider> providers = List.of(new ScalableProvider(), new WindowProvider());

        assertThat(providers).extracting(FilterProvider::coordinates).containsOnly("io.tamis:tamis-scalable");
        assertThat(providers).allMatch(provider -> provider.description().contains("Bloom filters"));
    }
}
