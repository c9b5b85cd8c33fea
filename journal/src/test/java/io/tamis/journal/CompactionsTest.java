package io.tamis.journal;

import static io.tamis.journal.JournalContract.COMPACTING;
import static io.tamis.journal.JournalContract.SPEC;
import static io.tamis.journal.JournalContract.range;
import static io.tamis.journal.Service.linkOf;
import static io.tamis.journal.Service.replicaOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.journal.Link.Step;
import io.tamis.spi.FilterSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** When a snapshot is written. */
class CompactionsTest {
    private final Service service = new Service();

    /** The size of the log at each attempt to compact it. */
    private final List<Long> attempts = new ArrayList<>();

    private JournaledFilter open(JournalOptions options, FilterSpec spec) {
        JournaledFilter filter = service.open(options, "bloom", spec);
        linkOf(filter).before = step -> {
            if (step == Step.COMPACT) {
                attempts.add(replicaOf(filter).backlog());
            }
        };
        return filter;
    }

    @Test
    void aLogIsCompactedByTheWriteThatBringsItToTheGivenSize() {
        JournaledFilter probe = new Service().open("bloom");
        probe.add(0);
        long bytes = replicaOf(probe).backlog();

        JournaledFilter filter = open(COMPACTING.compactAfter(bytes), SPEC);
        filter.add(0);
        assertThat(attempts).containsExactly(bytes);
        assertThat(replicaOf(filter).backlog()).isZero();
    }

    @Test
    void byDefaultTheLogOfALargeFilterGrowsAsLargeAsTheFilter() {
        JournaledFilter filter = open(JournaledFilter.options(), FilterSpec.of(30_000_000, 0.5));
        long bytes = filter.stats().bits() / Byte.SIZE;
        for (long logged = 0; logged < bytes; logged += 80_000) {
            filter.addAll(range(0, 10_000));
        }
        assertThat(bytes).isGreaterThan(5 << 20);
        assertThat(attempts).singleElement().matches(size -> size >= bytes);
    }

    @Test
    void aCompactionThatFailsIsLoggedAndTriedAgainAfterAQuarterMore() {
        JournaledFilter filter = open(COMPACTING.compactAfter(4_000), SPEC);
        linkOf(filter).duringUpload = () -> {
            throw new IllegalStateException("no room");
        };
        try (Logs logs = new Logs()) {
            for (long key = 0; key < 160; key++) {
                filter.add(key);
            }
            assertThat(logs.lines).hasSize(2).allMatch(line -> line.contains("could not be compacted"));
        }
        assertThat(attempts.get(1) - attempts.get(0)).isBetween(1_000L, 1_040L);

        service.open(COMPACTING, "bloom", SPEC).add(0); // which compacts the log
        attempts.clear();
        for (long key = 0; key < 120; key++) {
            filter.add(key);
        }
        assertThat(attempts).as("the usual size counts again").hasSize(1);
    }

    @Test
    void aSnapshotKnowsItsSizeBeforeItIsWritten() {
        List<Long> sizes = new ArrayList<>();
        Link link = new Link(service.clockwork, service.server) {
            @Override
            public Result begin(Position start, Content content) throws IOException {
                sizes.add(content.bytes());
                return super.begin(start, content);
            }
        };
        JournaledFilter filter = Service.open(link, COMPACTING, "bloom", SPEC);
        service.restart();
        service.secondsToHeal(filter);
        assertThat(sizes)
                .containsExactly(filter.stats().bits() / Byte.SIZE, (long) service.server.snapshotBytes().length);
    }
}
