package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeySink;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Every variant has a builder, which takes a set and gives a frozen view. */
interface BuilderProperties {

    @Property(tries = 15, seed = "9")
    default void builderTakesRepeatsInAnyNumber(
            Subject subject,
            @ForAll @IntRange(min = 1, max = 1_000) int count,
            @ForAll @IntRange(min = 1, max = 20) int copies,
            @ForAll boolean inARow) {
        FilterSpec spec = subject.spec(count);
        long[] keys = Hashes.random(count, count);
        long[] adds = IntStream.range(0, copies * count)
                .mapToLong(i -> keys[inARow ? i / copies : i % count])
                .toArray();

        FilterView built = subject.built(spec, adds);

        Hashes.assertAllFound(built, keys);
        assertThat(built.stats().bits()).isLessThanOrEqualTo(subject.plan(spec).bitsAt(count));
    }

    @Example
    default void builderTakesOneKeyAHundredThousandTimes(Subject subject) {
        long[] keys = Hashes.random(1, 100);
        Race.run(() -> Hashes.assertAllFound(
                subject.built(subject.spec(100), Hashes.concat(keys, Hashes.copies(keys[50], 100_000))), keys));
    }

    @Example
    default void keysDeclaredDistinctShareNoEntry(Subject subject) throws IOException {
        long[] keys = Hashes.random(1, 1_000);
        FilterBuilder builder =
                subject.provider().builder(subject.spec(keys.length, 0.05)).assumeDistinct();
        builder.addHashes(keys, 0, 500);
        Arrays.stream(keys, 500, keys.length).forEach(builder::addHash);
        FilterView loaded = subject.reloaded(builder.build());
        Hashes.assertAllFound(loaded, keys);
        assertThat(loaded.sharesEntries()).isFalse();
        if (subject.has(Capability.DELETE)) {
            RemovingProperties.assertEachCanBeRemoved(loaded, keys);
        }
    }

    @Example
    default void builtViewTakesNoKeysAndNeitherDoesItsBuilder(Subject subject) {
        FilterSpec spec = subject.spec(100);
        FilterBuilder builder = subject.provider().builder(spec);
        assertThat(builder.hasher()).isEqualTo(spec.hasher());
        builder.add("in time");

        FilterView built = builder.build();

        assertThat(built).isNotInstanceOf(KeySink.class);
        assertThat(built.mightContain("in time")).isTrue();
        assertThatIllegalStateException().isThrownBy(() -> builder.add("late"));
    }

    /** Static structures that are found by peeling have sizes at which most attempts fail. */
    @Example
    default void everySizeBuilds(Subject subject) {
        int step = subject.has(Capability.ADD) ? 50 : 1;
        IntStream awkward = IntStream.iterate(11_400, count -> count <= 11_600, count -> count + step);
        Race.run(() -> IntStream.concat(IntStream.rangeClosed(0, 70), awkward).forEach(count -> {
            long[] keys = Hashes.random(count, count);
            Hashes.assertAllFound(subject.built(subject.spec(count), keys), keys);
        }));
    }

    @Example
    @Needs(Capability.DELETE)
    default void builtFilterCanRemoveEveryKeyDespiteRepeatsAndFalsePositives(Subject subject) throws IOException {
        long[] keys = Hashes.random(1, 4_000);
        FilterView built = subject.built(subject.spec(keys.length, 0.05), Hashes.concat(keys, keys));

        FilterView loaded = subject.reloaded(built);

        assertThat(built.sharesEntries()).isFalse();
        RemovingProperties.assertEachCanBeRemoved(loaded, keys);
    }
}
