package io.tamis.tck;

import io.tamis.spi.FilterSpec;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Whatever is done to a filter, in whatever order, it finds every key that an exact multiset holds. */
interface SequenceProperties {

    @Property(tries = 80, seed = "8", edgeCases = EdgeCasesMode.NONE)
    @Needs(Capability.ADD)
    default void everyKeyOfAnExactMultisetIsFoundAfterEveryStep(
            Subject subject,
            @ForAll @IntRange(min = 1, max = 400) int plannedKeys,
            @ForAll boolean growing,
            @ForAll boolean singleThreaded,
            @ForAll("steps") List<ModelledFilter.Step> steps) {
        FilterSpec spec = subject.spec(plannedKeys, 0.03);
        if (growing && subject.has(Capability.GROW)) {
            spec = spec.withMaxKeys(16L * plannedKeys);
        }
        ModelledFilter filter = new ModelledFilter(subject, singleThreaded ? spec.singleThreaded() : spec);
        for (ModelledFilter.Step step : steps) {
            filter.apply(step);
            filter.assertHoldsTheMultiset();
        }
    }

    @Provide
    default Arbitrary<List<ModelledFilter.Step>> steps() {
        return Combinators.combine(
                        Arbitraries.of(ModelledFilter.Action.class),
                        Arbitraries.integers().between(0, 600),
                        Arbitraries.integers().between(1, 150))
                .as(ModelledFilter.Step::new)
                .list()
                .ofMaxSize(40);
    }
}
