package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tamis.spi.ClearableFilter;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.MembershipFilter;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Phaser;
import net.jqwik.api.Example;

/** A cleared filter is a new one, also while other threads use it. */
@Needs(Capability.CLEAR)
interface ClearingProperties {
    @Example
    default void clearedFilterGoesOnAsANewOneFromItsSpec(Subject subject) throws IOException {
        FilterSpec usual = subject.has(Capability.GROW) ? subject.spec(500).withMaxKeys(4_000) : subject.spec(500);
        for (FilterSpec spec : List.of(usual, usual.singleThreaded())) {
            ClearableFilter filter = subject.create(spec, ClearableFilter.class);
            long[] before = Hashes.offer(filter, Hashes.concat(Hashes.copies(7, 20), Hashes.random(1, 2_000)));
            filter.clear();
            MembershipFilter fresh = subject.create(filter.spec());
            assertThat(subject.storage().save(filter))
                    .as("its file")
                    .isEqualTo(subject.storage().save(fresh));
            long[] after = Hashes.random(2, 3_000);
            assertThat(Hashes.offer(filter, after)).isEqualTo(Hashes.offer(fresh, after));
            new Snapshot(fresh, before).assertMatches(filter, "between a cleared filter and a new one");
            filter.freeze();
            assertThatIllegalStateException().isThrownBy(filter::clear);
        }
    }

    @Example
    default void keysAddedAfterAClearAreKeptWhileOthersWrite(Subject subject) {
        ClearableFilter filter = subject.create(subject.spec(8_000), ClearableFilter.class);
        long[] others = Hashes.random(1, 3_000);
        long[] settled = Hashes.random(2, 200);
        Phaser step = new Phaser(2);
        int rounds = 30;
        Race.run(
                () -> {
                    for (int round = 0; round < rounds; round++) {
                        Race.meet(step);
                        Hashes.offer(filter, others);
                        Hashes.answers(filter, others);
                    }
                },
                () -> {
                    for (int round = 0; round < rounds; round++) {
                        Race.meet(step);
                        filter.clear();
                        filter.addHashes(settled, 0, settled.length);
                        Hashes.assertAllFound(filter, settled);
                        Hashes.assertAllFound(subject.reloaded(filter), settled);
                    }
                });
    }
}
