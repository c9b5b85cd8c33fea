package io.tamis.bloom;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecentSizesTest {
    private final RecentSizes<Integer> sizes = new RecentSizes<>();
    private int searches;

    /** Returns the number of the search that found the size. */
    private int sizeOf(FilterSpec spec) {
        return sizes.of(spec, any -> ++searches);
    }

    @Test
    void aSearchIsRepeatedOnlyForOtherKeysOrAnotherTarget() {
        assertThat(sizeOf(FilterSpec.of(1000, 0.01))).isEqualTo(1);
        assertThat(sizeOf(FilterSpec.of(1001, 0.01))).isEqualTo(2);
        assertThat(sizeOf(FilterSpec.of(1000, 0.02))).isEqualTo(3);
        assertThat(sizeOf(FilterSpec.of(1000, 0.01).singleThreaded())).isEqualTo(1);
    }

    @Test
    void itForgetsRatherThanGrowWithoutEnd() {
        FilterSpec spec = FilterSpec.of(0, 0.01);
        for (int keys = 0; keys <= RecentSizes.MOST; keys++) {
            sizeOf(spec.withKeys(keys));
        }
        assertThat(sizeOf(spec)).isEqualTo(RecentSizes.MOST + 2);
    }

    @Test
    void aRememberedSizeComesWithTheCallersOwnSpec() {
        for (FilterProvider provider : List.of(new PatternProvider(), new BlockedProvider())) {
            FilterSpec first = FilterSpec.of(1000, 0.01);
            FilterSpec second = FilterSpec.of(1000, 0.01);

            assertThat(provider.plan(first).bits())
                    .isEqualTo(provider.plan(second).bits());
            assertThat(provider.plan(second).spec().hasher())
                    .isEqualTo(second.hasher())
                    .isNotEqualTo(first.hasher());
        }
    }
}
