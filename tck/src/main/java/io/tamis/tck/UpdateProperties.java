package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tamis.spi.ConflictingKeyException;
import io.tamis.spi.DamagedFilterException;
import io.tamis.spi.ExceptingBuilder;
import io.tamis.spi.FilterFileException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.UpdatableProvider;
import io.tamis.spi.UpdateBuilder;
import java.io.IOException;
import java.util.Arrays;
import net.jqwik.api.Example;

/** An update takes the one filter that it was made for to the next list, and is refused by any other. */
@Needs(Capability.UPDATE)
interface UpdateProperties {
    /** The list of day d is a window that slides over these. */
    long[] NAMES = Hashes.random(1, 3_000);

    long[] NONE = {};

    @Example
    default void patchedFilterHasTheNewListAndNothingThatWasJustDelisted(Subject subject) throws IOException {
        Storage storage = subject.storage();
        FilterView server = subject.built(subject.spec(1_000), day(0));
        byte[] client = storage.save(server);
        long[] old = day(0);
        // Keys come back, and the list is kept, emptied and replaced.
        for (long[] list : new long[][] {day(1), day(2), day(0), day(0), NONE, day(20), day(19)}) {
            byte[] update = diff(server, old, list, NONE);
            server = Filters.patch(server, update);
            client = storage.save(Filters.patch(storage.wrap(client), update));

            assertThat(client).isEqualTo(storage.save(server));
            FilterView mapped = storage.map(client);
            Hashes.assertAllFound(mapped, list);
            Hashes.assertNoneFound(mapped, Hashes.without(old, list));
            assertThat(mapped.stats().keys()).isEqualTo(list.length);
            old = list;
        }
    }

    @Example
    @Needs({Capability.UPDATE, Capability.EXCEPT})
    default void updateKeepsOldAndNewExceptionsOut(Subject subject) throws IOException {
        long[] first = Hashes.random(2, 20_000);
        long[] more = Hashes.concat(first, Hashes.random(3, 20_000), Hashes.without(day(0), day(1)));
        FilterView filter = ExceptionProperties.excepting(subject, subject.spec(1_000, 0.1), day(0), first);

        assertThatIllegalStateException().isThrownBy(() -> diff(filter, day(0), day(1), NONE));
        for (long listed : new long[] {day(1)[0], day(1)[999]}) {
            assertThatExceptionOfType(ConflictingKeyException.class)
                    .isThrownBy(() -> diff(filter, day(0), day(1), new long[] {listed}));
        }
        FilterView patched = Filters.patch(filter, diff(filter, day(0), day(1), more));

        Hashes.assertAllFound(patched, day(1));
        Hashes.assertNoneFound(patched, more);
        UpdatableProvider provider = (UpdatableProvider) subject.provider();
        assertThat(provider.hasExceptions(patched)).isTrue();
        assertThat(provider.hasExceptions(subject.built(subject.spec(1_000), day(0))))
                .isFalse();
    }

    @Example
    default void patchedFilterStatesItsRate(Subject subject) {
        FilterSpec spec = subject.spec(1_000, 0.05);
        RateSample sample = RateSample.assertAgreesWithStats(10_000, seed -> {
            long[] old = Hashes.random(seed, 1_000);
            FilterView filter = subject.built(spec, old);
            for (int day = 1; day <= 3; day++) {
                long[] list = Hashes.concat(Arrays.copyOfRange(old, 200, 1_000), Hashes.random(100L * day + seed, 200));
                filter = patch(filter, diff(filter, old, list, NONE));
                old = list;
            }
            return filter;
        });

        sample.assertAtMost(1.25 * subject.promisedFpr(spec, 1_000), "1.25 times the target");
    }

    @Example
    default void updateThatIsDamagedOutOfOrderRepeatedOrForAnotherFilterIsRefused(Subject subject) {
        FilterSpec spec = subject.spec(1_000);
        FilterView monday = subject.built(spec, day(0));
        byte[] first = diff(monday, day(0), day(1), NONE);
        FilterView tuesday = patch(monday, first);
        byte[] second = diff(tuesday, day(1), day(2), NONE);

        assertRefused(FilterFileException.class, monday, second);
        assertRefused(FilterFileException.class, tuesday, first);
        assertRefused(FilterFileException.class, subject.built(spec, day(1)), first);
        assertRefused(FilterFileException.class, subject.built(spec.withHasher(Subject.hasher(1)), day(0)), first);
        for (int at = 0; at < first.length; at++) {
            byte[] changed = first.clone();
            changed[at] ^= (byte) (1 << (at % 8));
            assertRefused(DamagedFilterException.class, monday, changed);
            assertRefused(DamagedFilterException.class, monday, Arrays.copyOf(first, at));
        }
        Hashes.assertAllFound(monday, day(0));
    }

    @Example
    default void wrongOldListAndAFilterWithNoTargetAreRefused(Subject subject) {
        FilterView filter = subject.built(subject.spec(1_000), day(0));
        FilterView promisesNothing = subject.built(subject.spec(1_000, ExceptingBuilder.ANY_FPR), day(0));

        assertThatIllegalArgumentException().isThrownBy(() -> diff(filter, day(1), day(2), NONE));
        assertThatIllegalArgumentException().isThrownBy(() -> diff(filter, Arrays.copyOf(day(0), 999), day(1), NONE));
        assertThatIllegalArgumentException().isThrownBy(() -> Filters.diff(promisesNothing));
    }

    private static long[] day(int day) {
        return Arrays.copyOfRange(NAMES, 100 * day, 100 * day + 1_000);
    }

    /** Both lists are given twice over, since repeats are welcome. */
    private static byte[] diff(FilterView filter, long[] old, long[] list, long[] exceptions) {
        UpdateBuilder diff = Filters.diff(filter);
        diff.oldKeys().addHashes(Hashes.concat(old, old), 0, 2 * old.length);
        diff.newKeys().addHashes(Hashes.concat(list, list), 0, 2 * list.length);
        diff.exceptions().addHashes(exceptions, 0, exceptions.length);
        return diff.build();
    }

    private static FilterView patch(FilterView filter, byte[] update) {
        try {
            return Filters.patch(filter, update);
        } catch (IOException refused) {
            throw new AssertionError("an update was refused by the filter that it was made for", refused);
        }
    }

    private static void assertRefused(Class<? extends IOException> kind, FilterView filter, byte[] update) {
        assertThatExceptionOfType(kind).isThrownBy(() -> Filters.patch(filter, update));
    }
}
