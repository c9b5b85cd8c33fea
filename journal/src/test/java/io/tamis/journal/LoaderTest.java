package io.tamis.journal;

import static io.tamis.journal.JournalContract.COMPACTING;
import static io.tamis.journal.JournalContract.SPEC;
import static io.tamis.journal.JournalContract.addInBatches;
import static io.tamis.journal.Service.linkOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tamis.journal.Link.Step;
import io.tamis.journal.internal.Store.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** A copy is made from a snapshot and a log that other instances change meanwhile. */
class LoaderTest {
    private final Service service = new Service();
    private final JournaledFilter writer = service.open(COMPACTING, "cuckoo", SPEC);
    private final Snapshot first = service.server.snapshot().orElseThrow();
    private final byte[] firstBytes = service.server.snapshotBytes();

    /** Gets the first snapshot at each attempt, of which only so many bytes arrive. */
    private JournaledFilter openWithFirstSnapshot(IntFunction<Integer> bytesAtAttempt) {
        Link link = new Link(service.clockwork, service.server) {
            private int attempts;

            @Override
            public Optional<Snapshot> snapshot() {
                ByteArrayInputStream content =
                        new ByteArrayInputStream(firstBytes, 0, bytesAtAttempt.apply(attempts++));
                return Optional.of(new Snapshot(first.position(), 0, 0, first.source(), first.bytes(), content));
            }
        };
        return Service.open(link, COMPACTING, "cuckoo", SPEC);
    }

    @Test
    void aSnapshotThatFailsOnceIsFetchedAgain() {
        writer.add(1);
        JournaledFilter filter = openWithFirstSnapshot(attempt -> attempt == 0 ? 100 : firstBytes.length);
        assertThat(filter.stats().keys()).isEqualTo(1);
    }

    @Test
    void aSnapshotWhoseLogWasTrimmedIsRefused() {
        addInBatches(writer, 0, 300);
        assertThatThrownBy(() -> openWithFirstSnapshot(attempt -> firstBytes.length))
                .hasMessageContaining("its log does not go on from its snapshot");
    }

    @Test
    void aSnapshotWhoseLogHasALaterReplacementIsRefused() {
        writer.clear();
        assertThatThrownBy(() -> openWithFirstSnapshot(attempt -> firstBytes.length))
                .hasMessageContaining("its log does not go on from its snapshot");
    }

    @Test
    void aLoadEndsWhenItsFilterIsClosed() throws IOException {
        JournaledFilter filter = service.open("cuckoo");
        writer.clear();
        for (long key = 0; key < 5; key++) {
            writer.add(key);
        }
        service.server.pageRecords = 1;
        List<Step> steps = new ArrayList<>();
        linkOf(filter).before = step -> {
            if (step == Step.SNAPSHOT || !steps.isEmpty()) {
                steps.add(step);
            }
            if (steps.size() == 2) {
                Service.close(filter);
            }
        };
        service.pass(5);
        assertThat(steps).containsExactly(Step.SNAPSHOT, Step.READ);
    }

    @Test
    void aLookupWaitsForASmallReplacementToLoad() {
        JournaledFilter filter = service.open("cuckoo");
        writer.clear();
        List<Boolean> blind = new ArrayList<>();
        linkOf(filter).before = step -> blind.add(Service.replicaOf(filter).isBlind());
        assertThat(filter.mightContain(1)).isFalse();
        assertThat(blind).hasSizeGreaterThan(3).containsOnly(false);
    }
}
