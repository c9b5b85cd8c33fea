package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeySink;
import io.tamis.spi.LiveFilterProvider;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.ResizableFilter;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Example;

/** A provider describes itself truly, and its capabilities are types. */
interface ProviderProperties {

    @Example
    default void providerDescribesItself(Subject subject) {
        FilterProvider provider = subject.provider();
        assertThat(provider.name()).matches("[a-z][a-z0-9-]*");
        assertThat(provider.description()).isNotBlank();
        assertThat(provider.coordinates()).contains(":");
        assertThat(provider.layoutVersion()).isPositive();
        assertThat(provider.options())
                .allSatisfy((name, help) -> assertThat(help).isNotBlank());
    }

    @Example
    default void filterTypeNamesExactlyTheCapabilitiesOfTheFilter(Subject subject) {
        assertThat(subject.provider() instanceof LiveFilterProvider)
                .as("a provider is live if and only if its filterType() is a MembershipFilter")
                .isEqualTo(subject.has(Capability.ADD));
        FilterView filter = subject.holding(subject.spec(100), Hashes.random(1, 100));
        assertThat(filter instanceof DeletableFilter).isEqualTo(subject.has(Capability.DELETE));
        assertThat(filter instanceof MergeableFilter).isEqualTo(subject.has(Capability.MERGE));
        assertThat(filter instanceof ResizableFilter).isEqualTo(subject.has(Capability.RESIZE));
        assertThat(filter).isInstanceOf(subject.provider().filterType());
    }

    @Example
    default void filterKnowsItsVariantSpecAndHasher(Subject subject) {
        FilterSpec spec = subject.spec(100);
        FilterView filter = subject.holding(spec, Hashes.random(1, 100));
        assertThat(filter.variant()).isEqualTo(subject.provider().name());
        assertThat(filter.hasher()).isEqualTo(spec.hasher());
        assertThat(filter.spec().hasher()).isEqualTo(spec.hasher());
        assertThat(filter.spec().keys()).isEqualTo(spec.keys());
        assertThat(filter.spec().targetFpr()).isEqualTo(spec.targetFpr());
    }

    @Example
    default void unknownOptionIsRefusedWithTheKnownOnes(Subject subject) {
        FilterSpec spec = subject.spec(100).withOption("no-such-option", "1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> subject.plan(spec))
                .withMessageContaining("no-such-option")
                .satisfies(refusal ->
                        assertThat(subject.provider().options().keySet()).allMatch(refusal.toString()::contains));
        assertThatIllegalArgumentException().isThrownBy(() -> subject.holding(spec, new long[0]));
    }

    @Example
    default void everyPresetHoldsItsKeys(Subject subject) {
        long[] keys = Hashes.random(1, 1_000);
        FilterSpec plain = FilterSpec.of(keys.length, Subject.USUAL_FPR).withClock(Subject.CLOCK);
        Hashes.assertAllFound(subject.holding(plain, keys), keys);
        for (Map<String, String> preset : subject.provider().presets().values()) {
            FilterSpec spec = plain;
            for (Map.Entry<String, String> option : preset.entrySet()) {
                spec = spec.withOption(option.getKey(), option.getValue());
            }
            Hashes.assertAllFound(subject.holding(spec, keys), keys);
        }
    }

    @Example
    @Needs(Capability.ADD)
    default void frozenViewAnswersAsTheFilterDidAndTheFilterRefusesWrites(Subject subject) {
        long[] keys = Hashes.random(1, 1_000);
        FilterSpec usual = subject.spec(2_000);
        for (FilterSpec spec : List.of(usual, usual.singleThreaded())) {
            MembershipFilter filter = subject.filled(spec, keys);
            Snapshot before = new Snapshot(filter, keys);

            FilterView frozen = filter.freeze();

            assertThat(frozen).isNotInstanceOf(KeySink.class);
            assertThat(frozen.variant()).isEqualTo(filter.variant());
            assertThat(frozen.hasher()).isEqualTo(filter.hasher());
            assertThatIllegalStateException().isThrownBy(() -> filter.add("late"));
            assertThatIllegalStateException().isThrownBy(() -> filter.tryAddHash(1));
            assertThatIllegalStateException().isThrownBy(() -> filter.addIfAbsent(1L));
            assertThatIllegalStateException().isThrownBy(() -> filter.addAll(keys));
            if (filter instanceof DeletableFilter deletable) {
                assertThatIllegalStateException().isThrownBy(() -> deletable.removeHash(keys[0]));
            }
            if (filter instanceof MergeableFilter mergeable) {
                FilterView other = subject.filled(spec, Hashes.random(2, 100));
                assertThatIllegalStateException().isThrownBy(() -> mergeable.merge(other));
            }
            if (filter instanceof ResizableFilter resizable) {
                assertThatIllegalStateException().isThrownBy(() -> resizable.resize(4_000));
            }
            before.assertMatches(frozen, "in the frozen view");
            Hashes.assertAllFound(frozen, keys);
        }
    }
}
