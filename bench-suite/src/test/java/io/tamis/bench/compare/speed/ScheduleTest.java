package io.tamis.bench.compare.speed;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.contender.ProviderContender;
import io.tamis.bench.compare.run.Contenders;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.compare.run.Settings;
import io.tamis.bench.compare.timing.Entry;
import io.tamis.bench.compare.timing.Heat;
import io.tamis.bench.plan.Variant;
import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Needs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    private static final Contenders INSTALLED = Contenders.installed(List.of());

    @Test
    void variantUnderAStrangersNameGetsEveryTimingThatOursGets() {
        Contender ours = INSTALLED.named("cuckoo");
        Contender stranger =
                new ProviderContender(Variant.of(((ProviderContender) ours).provider(), "stranger", Map.of()));

        List<Heat> heats = Schedule.of(settings(1_000_000, true, Needs.NONE), List.of(ours, stranger));

        assertThat(heats)
                .extracting(heat -> heat.keys().count())
                .containsExactly(1_000_000L, 33_333L, 30_000_000L, 1_000_000L);
        assertThat(timings(heats, stranger)).hasSizeGreaterThan(40).isEqualTo(timings(heats, ours));
    }

    @Test
    void candidatesAreTimedAtTheUsersSizeAndTargetsAndTheOthersOnFewerKeys() {
        Needs needs = new Needs(
                List.of(ContenderInfo.DELETE),
                false,
                0,
                null,
                null,
                null,
                0.1,
                null,
                4,
                0,
                false,
                true,
                List.of(0.01, 0.001));
        Contender cuckoo = INSTALLED.named("cuckoo:bucket-slots=8");
        Contender bloom = INSTALLED.named("bloom");

        List<Heat> heats = Schedule.of(settings(200_000_000, false, needs), List.of(bloom, cuckoo));

        assertThat(timings(heats, cuckoo))
                .contains("200000000 long 0.001 fast-hash mixed-x4", "200000000 long 0.01 fast-hash remove")
                .allMatch(timing -> timing.startsWith("200000000 "));
        assertThat(timings(heats, bloom)).isNotEmpty().allMatch(timing -> timing.startsWith("1000000 "));
        assertThat(heats.get(0).entries()).filteredOn(Entry::twin).hasSize(1);
    }

    private static Settings settings(long keys, boolean full, Needs needs) {
        return new Settings(Keys.generated(keys, 1), 0.01, 1, full, null, needs, "");
    }

    private static List<String> timings(List<Heat> heats, Contender contender) {
        List<String> all = new ArrayList<>();
        for (Heat heat : heats) {
            for (Entry entry : heat.entries()) {
                if (entry.contender().equals(contender) && !entry.twin()) {
                    String where = heat.keys().count() + " " + heat.keys().type() + " " + entry.targetFpr() + " "
                            + entry.settings();
                    heat.operations(entry).forEach(operation -> all.add(where + " " + operation));
                }
            }
        }
        return all;
    }
}
