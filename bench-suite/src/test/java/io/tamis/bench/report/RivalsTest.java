package io.tamis.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.bench.plan.MadeUpRun;
import io.tamis.bench.results.ContenderInfo.Kind;
import io.tamis.bench.results.Needs;
import org.junit.jupiter.api.Test;

class RivalsTest {
    private final MadeUpRun run = new MadeUpRun().ours("small", 9.6, 30, "add").ours("large", 12, 5, "add");

    @Test
    void aFastLargeVariantOfOursDoesNotHideASlowSmallOne() {
        run.with(Kind.PEER, "theirs", 9.6, 0.01, 20, "add");

        assertThat(section())
                .contains("| theirs | Lookups", "20 ns", "30 ns (small)", "No filter that was compared is smaller");
    }

    @Test
    void aWinWithinTheIntervalsIsNone() {
        run.with(Kind.PEER, "theirs", 9.6, 0.01, 28.5, "add");

        assertThat(section()).contains("None of them is clearly faster");
    }

    @Test
    void aRunWithFewLibrariesSaysNothingOfTheRest() {
        run.with(Kind.PEER, "theirs", 9.6, 0.01, 99, "add");

        assertThat(new Rivals(run.results(Needs.NONE)).findings())
                .anyMatch(finding -> finding.contains("compared only theirs. It says nothing of the rest"))
                .noneMatch(finding -> finding.contains("No other library"));
    }

    @Test
    void aPairedRatioOverridesTheIntervals() {
        run.with(Kind.PEER, "theirs", 9.6, 0.01, 28.5, "add").paired("small", "theirs", 1.05, 1.04, 1.06);

        assertThat(section()).contains("theirs looks up a key in 28.5 ns, where small takes 30 ns");
    }

    @Test
    void sizesAreComparedAtTheSameRate() {
        run.with(Kind.PEER, "loose", 8, 0.03, 99, "add").with(Kind.PEER, "tight", 8, 0.01, 99, "add");

        assertThat(section()).contains("tight is smaller").doesNotContain("loose is smaller");
    }

    private String section() {
        return MarkdownPage.of("", new Rivals(run.results(Needs.NONE)).blocks(), "", chart -> false);
    }
}
