package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterRegistry;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Example;

/** An expiring filter finds the keys of its last window and forgets those of two windows ago, in adds or in time. */
@Needs(Capability.SPAN)
interface ExpiryProperties {

    @Example
    @Needs(Capability.EXPIRE)
    default void expiringFilterFindsItsLastWindowAtEveryMoment(Subject subject) {
        for (int window : new int[] {1, 2, 7, 100}) {
            PacedFilter paced = new PacedFilter(subject, subject.spec(window));
            long[] keys = Hashes.random(window, 12 * window);
            for (int i = 0; i < keys.length; i++) {
                paced.add(keys[i]);
                Hashes.assertAllFound(paced.filter(), Arrays.copyOfRange(keys, Math.max(0, i + 1 - window), i + 1));
            }
        }
    }

    @Example
    @Needs(Capability.EXPIRE)
    default void addIfAbsentRenewsAKey(Subject subject) {
        PacedFilter paced = new PacedFilter(subject, subject.spec(100));
        paced.filter().add("renewed");
        for (int round = 0; round < 30; round++) {
            paced.add(Hashes.random(round, 99));
            assertThat(paced.filter().addIfAbsent("renewed")).isFalse();
        }
    }

    /** The rate rises and falls as generations pass, so it is measured at several points of the cycle. */
    @Example
    @Needs(Capability.EXPIRE)
    default void expiringFilterForgetsAndKeepsTheTargetInConstantMemory(Subject subject) {
        int window = 1_000;
        int old = 6 * window;
        FilterSpec spec = subject.spec(window);
        for (int adds : new int[] {8_000, 8_249, 8_499, 8_750, 8_999}) {
            RateSample.of(old, trial -> {
                        long[] keys = Hashes.random(trial, adds);
                        PacedFilter paced = new PacedFilter(subject, spec);
                        paced.add(keys);
                        assertThat(paced.filter().stats().bits())
                                .isLessThanOrEqualTo(subject.plan(spec).bitsAt(window));
                        int end = adds - 2 * window;
                        return paced.filter().mightContainHashes(keys, end - old, end, new boolean[adds]);
                    })
                    .assertAtMost(subject.promisedFpr(spec, window), "the target, among keys two windows old");
        }
    }

    @Example
    default void burstShowsInTheStatsAndNeverShortensTheSpan(Subject subject) {
        PacedFilter paced = new PacedFilter(subject, subject.spec(1_000));
        long[] burst = Hashes.random(1, 10_000);
        paced.filter().addHashes(burst, 0, burst.length);
        assertThat(paced.filter().stats().overfilled()).isTrue();

        paced.add(Hashes.random(2, 999));

        Hashes.assertAllFound(paced.filter(), burst);
    }

    @Example
    default void loadedFilterGoesOnExpiring(Subject subject) throws IOException {
        PacedFilter paced = new PacedFilter(subject, subject.spec(1_000));
        long[] keys = Hashes.random(1, 500);
        paced.add(keys);
        byte[] file = subject.storage().save(paced.filter());
        FilterView loaded = subject.storage().reader().clock(paced).load(new ByteArrayInputStream(file));

        paced.idleFor(499);
        Hashes.assertAllFound(loaded, keys);
        paced.idleFor(1_502);

        assertThat(loaded.mightContainHashes(keys, 0, keys.length, new boolean[keys.length]))
                .as("keys found two idle windows after the last add")
                .isZero();
    }

    @Example
    default void filterWithTheCallersClockIsNotReadWithoutOne(Subject subject) throws IOException {
        byte[] file = subject.storage().save(subject.filled(subject.spec(100), new long[] {1}));
        FilterFiles.Reader noClock = FilterFiles.reader()
                .registry(FilterRegistry.of(List.of(subject.provider())))
                .secret(Subject.secret(0));

        assertThatIOException().isThrownBy(() -> noClock.fromBytes(file)).withMessageContaining("clock");
        assertThatIOException()
                .isThrownBy(() -> noClock.wrap(ByteBuffer.wrap(file)))
                .withMessageContaining("clock");
        assertThat(noClock.clock(Subject.CLOCK).fromBytes(file).mightContainHash(1))
                .isTrue();
    }

    @Example
    default void addIfAbsentIsTakenAgainOnceABurstHasExpired(Subject subject) {
        PacedFilter paced = new PacedFilter(subject, subject.spec(1_000));
        paced.filter().addHashes(Hashes.random(1, 10_000), 0, 10_000);
        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> paced.filter().addHashIfAbsent(1));

        paced.idleFor(2_002);

        assertThat(paced.filter().addHashIfAbsent(1)).isTrue();
    }

    @Example
    default void targetHoldsAgainWithinThreeSpansOfAWrongClock(Subject subject) throws IOException {
        FilterSpec spec = subject.spec(1_000);
        for (double spans : new double[] {-144, -2, -1, -0.4, 0.4, 1, 2, 144}) {
            for (int phase = 0; phase < 4; phase++) {
                PacedFilter paced = new PacedFilter(subject, spec);
                paced.add(Hashes.random(1, 2_000 + 160 * phase));
                paced.step(spans);
                if (spans > 0) {
                    paced.add(0);
                    paced.step(-spans);
                }
                if (phase % 2 == 1) {
                    paced.saveAndLoad(subject.storage());
                }
                long[] keys = Hashes.random(2, 3_000);
                paced.add(keys);
                assertThat(paced.filter().stats().expectedFpr())
                        .as("the rate three spans after a step of %s spans", spans)
                        .isLessThan(1.5 * subject.promisedFpr(spec, spec.keys()));
                Hashes.assertAllFound(paced.filter(), Arrays.copyOfRange(keys, 2_000, 3_000));
            }
        }
    }
}
