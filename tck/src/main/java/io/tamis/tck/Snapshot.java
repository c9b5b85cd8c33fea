package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.FilterStats;
import io.tamis.spi.FilterView;
import java.util.Arrays;

/** What a caller can see of a filter at one moment: its stats, and its answers to its keys and to strangers. */
final class Snapshot {
    private static final long[] STRANGERS = Hashes.random(-7, 4_000);

    private final long[] probes;
    private final boolean[] answers;
    private final FilterStats stats;

    Snapshot(FilterView filter, long[] keys) {
        probes = Hashes.concat(keys, STRANGERS);
        answers = Hashes.answers(filter, probes);
        stats = filter.stats();
    }

    void assertMatches(FilterView filter, String when) {
        assertSameAnswers(filter, when);
        FilterStats now = filter.stats();
        assertThat(now.keys()).as("stats().keys() %s", when).isEqualTo(stats.keys());
        assertThat(now.bits()).as("stats().bits() %s", when).isEqualTo(stats.bits());
        assertThat(now.expectedFpr()).as("stats().expectedFpr() %s", when).isEqualTo(stats.expectedFpr());
    }

    void assertSameAnswers(FilterView filter, String when) {
        assertThat(Arrays.mismatch(answers, Hashes.answers(filter, probes)))
                .as("index of the first answer that differs %s", when)
                .isEqualTo(-1);
    }
}
