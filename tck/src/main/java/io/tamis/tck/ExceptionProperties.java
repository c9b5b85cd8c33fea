package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tamis.spi.ConflictingKeyException;
import io.tamis.spi.ExceptingBuilder;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeySink;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Example;

/** A builder that takes exceptions gives a filter that reports every key, and none of them. */
@Needs(Capability.EXCEPT)
interface ExceptionProperties {

    @Example
    default void noExceptionIsReportedWhateverTheSizesOfBothLists(Subject subject) throws IOException {
        for (double fpr : new double[] {0.01, 0.3, ExceptingBuilder.ANY_FPR}) {
            for (int[] sizes : new int[][] {{0, 50}, {1, 1}, {3, 5_000}, {2_000, 3}, {1_000, 30_000}}) {
                long[] keys = Hashes.random(1, sizes[0]);
                long[] exceptions = Hashes.concat(Hashes.random(2, sizes[1]), Hashes.EXTREMES);
                FilterView built = excepting(subject, subject.spec(keys.length, fpr), keys, exceptions, exceptions);

                Storage storage = subject.storage();
                byte[] file = storage.save(built);
                for (FilterView view : List.of(built, storage.load(file), storage.wrap(file), storage.map(file))) {
                    Hashes.assertAllFound(view, keys);
                    Hashes.assertNoneFound(view, exceptions);
                }
            }
        }
    }

    @Example
    default void filterWithExceptionsKeepsItsTargetAndStatesItsRate(Subject subject) {
        FilterSpec spec = subject.spec(2_000, 0.02);
        RateSample sample = RateSample.assertAgreesWithStats(
                20_000,
                seed -> excepting(subject, spec, Hashes.random(seed, 2_000), Hashes.random(100 + seed, 10_000)));

        sample.assertAtMost(subject.promisedFpr(spec, 2_000), "the target");
    }

    @Example
    default void keyOnBothListsIsRefusedAtOnceAndStaysListed(Subject subject) {
        long[] keys = Hashes.random(1, 500);
        long[] exceptions = Hashes.random(2, 2_000);
        ExceptingBuilder builder = (ExceptingBuilder) subject.provider().builder(subject.spec(keys.length));
        builder.addHashes(keys, 0, keys.length);
        long[] mixed = Hashes.concat(Arrays.copyOf(exceptions, 700), new long[] {keys[7]}, exceptions);

        assertThatExceptionOfType(ConflictingKeyException.class)
                .isThrownBy(() -> builder.exceptions().addHashes(mixed, 0, mixed.length))
                .satisfies(conflict -> assertThat(conflict.position()).isEqualTo(700));
        builder.exceptions().addHashes(exceptions, 700, exceptions.length);

        FilterView built = builder.build();
        Hashes.assertAllFound(built, keys);
        Hashes.assertNoneFound(built, exceptions);
    }

    @Example
    default void keysComeBeforeExceptionsAndExceptionsBeforeTheBuild(Subject subject) {
        ExceptingBuilder builder = (ExceptingBuilder) subject.provider().builder(subject.spec(10));
        KeySink exceptions = builder.exceptions();
        builder.add("listed");
        exceptions.add("excepted");

        assertThatIllegalStateException().isThrownBy(() -> builder.add("late"));
        FilterView built = builder.build();
        assertThatIllegalStateException().isThrownBy(() -> exceptions.add("late"));
        assertThat(built.mightContain("listed")).isTrue();
        assertThat(built.mightContain("excepted")).isFalse();
    }

    /** Each array of exceptions is added by a thread of its own. */
    static FilterView excepting(Subject subject, FilterSpec spec, long[] keys, long[]... exceptions) {
        ExceptingBuilder builder = (ExceptingBuilder) subject.provider().builder(spec);
        builder.addHashes(keys, 0, keys.length);
        Race.run(Arrays.stream(exceptions)
                .<Race.Task>map(part -> () -> builder.exceptions().addHashes(part, 0, part.length))
                .toArray(Race.Task[]::new));
        return builder.build();
    }
}
