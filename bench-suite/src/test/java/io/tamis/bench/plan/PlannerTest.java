package io.tamis.bench.plan;

import static io.tamis.bench.plan.Released.INSTALLED;
import static io.tamis.bench.plan.Released.PLANNER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Quantities;
import io.tamis.spi.DeletableFilter;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.MergeableFilter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PlannerTest {
    private static final int PROBES = 200_000;

    static List<Question> grid() {
        List<Question> questions = new ArrayList<>();
        for (long keys : new long[] {1, 1_000, 20_000}) {
            for (Needs needs : List.of(
                    needs(false, 0),
                    needs(true, 0),
                    needs(true, 0, "merge"),
                    needs(false, 0, "delete"),
                    needs(false, 0, "delete", "merge"),
                    needs(false, 0, "expire"),
                    needs(false, 0, "grow"),
                    needs(false, 5 * keys, "grow"),
                    needs(false, 5 * keys, "delete", "grow"))) {
                questions.add(question(keys, 0.03, null, needs));
                questions.add(question(keys, 0.001, null, needs));
                if (keys == 20_000) {
                    questions.add(question(keys, null, 2 * Math.max(keys, needs.maxKeys()), needs));
                    questions.add(question(keys, null, null, priced(needs, 1, 1e-3)));
                }
            }
        }
        return questions;
    }

    /** Builds from the JSON alone, as a script would. */
    @ParameterizedTest
    @MethodSource("grid")
    void theRecommendedFilterHasTheCapabilitiesSizeAndRateThatWerePromised(Question question) throws IOException {
        JsonNode plan = plan(question);
        JsonNode promise = plan.at("/candidates/0");
        String variant = plan.get("recommended").asText();
        FilterSpec spec = spec(question, plan);
        Needs needs = question.needs();
        long[] keys = LongStream.range(0, plan.get("maxCount").asLong()).toArray();

        FilterView filter;
        if (needs.frozen() && needs.capabilities().isEmpty()) {
            FilterBuilder builder = Filters.builder(variant, spec);
            builder.addAll(keys);
            filter = builder.build();
        } else {
            MembershipFilter live = Filters.create(variant, spec);
            live.addAll(keys);
            filter = live;
        }

        assertThat(filter.mightContainEach(keys, new boolean[keys.length])).isEqualTo(keys.length);
        long bytes = (filter.stats().bits() + 7) / 8;
        assertThat(bytes).isEqualTo(promise.get("bytesAtMaxCount").asLong());
        double promised = promise.get("expectedFpr").asDouble();
        if (question.maxBytes() != null) {
            assertThat(bytes).isLessThanOrEqualTo(question.maxBytes());
        }
        if (!question.needs().targets().isEmpty()) {
            assertThat(promised).isLessThanOrEqualTo(question.needs().targets().get(0));
        }
        // The rate of a filter of a few keys depends on those keys; only its mean is promised.
        if (keys.length >= 1_000) {
            assertRateIsAtMost(filter, promised);
        }
        assertThat(filter instanceof ExpiringFilter).isEqualTo(needs.needs("expire"));
        assertCapabilities(filter, needs, variant, spec);
    }

    private static void assertCapabilities(FilterView filter, Needs needs, String variant, FilterSpec spec) {
        if (needs.needs("delete")) {
            assertThat(((DeletableFilter) filter).remove(0L)).isTrue();
        }
        if (needs.needs("merge")) {
            MergeableFilter union = Filters.create(variant, spec, MergeableFilter.class);
            union.merge(filter);
            assertThat(spec.keys() == 1 || union.mightContain(spec.keys() / 2)).isTrue();
        }
        if (needs.needs("grow") && needs.maxKeys() == 0 && spec.keys() >= 1_000) {
            long[] more = LongStream.range(spec.keys(), 10 * spec.keys()).toArray();
            ((MembershipFilter) filter).addAll(more);
            assertRateIsAtMost(filter, Filters.plan(variant, spec).spec().targetFpr());
        }
    }

    /** Five standard deviations, of the probes and of one filter of a thousand keys around its mean. */
    private static void assertRateIsAtMost(FilterView filter, double rate) {
        long[] absent = LongStream.range(-PROBES, 0).toArray();
        double expected = rate * PROBES;
        double spread = 4 / Math.sqrt((double) filter.spec().keys()) * expected;
        assertThat((double) filter.mightContainEach(absent, new boolean[PROBES]))
                .isLessThanOrEqualTo(expected + 5 * Math.sqrt(1 + expected + spread * spread));
    }

    @Test
    void theUsualQuestionsGetTheUsualAnswers() throws IOException {
        assertThat(recommended(0.01, Needs.NONE)).isEqualTo("bloom");
        assertThat(recommended(1e-4, Needs.NONE)).isIn("cuckoo", "quotient");
        assertThat(recommended(0.01, needs(true, 0))).isEqualTo("ribbon");
        assertThat(recommended(0.01, needs(false, 0, "grow"))).isEqualTo("scalable");
        assertThat(recommended(0.01, needs(false, 0, "expire"))).isEqualTo("window");
    }

    @Test
    void everyVariantIsEitherRankedOrRuledOutWithAReason() throws IOException {
        JsonNode plan = plan(question(1_000_000, 1e-10, null, Needs.NONE));

        List<String> names = new ArrayList<>(plan.get("candidates").findValuesAsText("name"));
        names.addAll(plan.get("excluded").findValuesAsText("name"));
        assertThat(names)
                .containsExactlyInAnyOrderElementsOf(
                        INSTALLED.all().stream().map(each -> each.name()).toList());
        assertThat(plan.get("excluded").findValuesAsText("reason"))
                .anyMatch(reason -> reason.contains("--frozen"))
                .anyMatch(reason -> reason.contains("--need expire"))
                .anyMatch(reason -> reason.contains("nearest"));
    }

    @Test
    void growthWithoutALimitIsPlannedWithOneWhenNothingElseQualifies() throws IOException {
        JsonNode plan = plan(question(1_000, 0.01, null, needs(false, 0, "delete", "grow")));

        assertThat(plan.get("maxCount").asLong()).isEqualTo(64_000);
        assertThat(plan.get("notes").toString()).contains("--max-count");
        assertThat(plan.get("java").asText()).contains(".withMaxKeys(70_400)");
    }

    @Test
    void theCheapestBloomRateIsTheOneThatCalculusGives() throws IOException {
        JsonNode plan = plan(question(1_000_000_000, null, null, priced(Needs.NONE, 10_000, 2e-3)));

        double priceOfOneNat = 0.125 * 1e9 / (Math.log(2) * Math.log(2)) / 0x1p33;
        JsonNode bloom = plan.get("candidates").findParents("name").stream()
                .filter(candidate -> candidate.get("name").asText().equals("bloom"))
                .findFirst()
                .orElseThrow();
        assertThat(bloom.get("expectedFpr").asDouble()).isCloseTo(priceOfOneNat / 20, withinPercentage(15));
    }

    @Test
    void itSaysWhenAnExactSetOrNoFilterIsBetter() throws IOException {
        assertThat(alternatives(question(500, 0.01, null, Needs.NONE))).containsExactly("an exact set");
        assertThat(alternatives(question(1_000_000, null, 1L << 30, Needs.NONE)))
                .containsExactly("an exact set");
        assertThat(alternatives(question(1_000_000_000, null, null, priced(Needs.NONE, 1, 1e-3))))
                .containsExactly("no filter");
        assertThat(alternatives(question(1_000_000, 0.01, null, Needs.NONE))).isEmpty();
    }

    @Test
    void aBetterAlternativeComesFirstAndTooManyKeysAreToBeSplit() {
        assertThat(text(500)).containsSubsequence("Use an exact set.", "If it must be a filter, use ");
        // 20 billion keys take at least 22 GiB at 1%, and one filter holds under 16 GiB.
        assertThat(text(20_000_000_000L))
                .contains("Use 2 shards of ", "FilterSpec.of(10_000_000_000L, 0.01)")
                .doesNotContain("exact set");
    }

    @Test
    void aBuildThatWouldNeedTooMuchHeapIsSplit() {
        Advice advice = PLANNER.advise(question(1_000_000_000, 0.01, null, needs(true, 0)), List.of("fuse"), null);

        assertThat(advice.headline()).containsPattern("Use \\d+ shards of fuse");
        assertThat(advice.reasons().get("Shards")).contains("more than 8 GiB of heap");
    }

    @Test
    void manySmallFiltersArePricedTogether() throws IOException {
        Needs needs = Needs.NONE.withTarget(0.01);
        Question many = new Question(10_000, null, needs, 20_000, null, null);

        assertThat(alternatives(new Question(10_000, null, needs))).containsExactly("an exact set");
        assertThat(alternatives(many)).isEmpty();
        JsonNode plan = plan(many);
        assertThat(plan.at("/candidates/0/bytes").asLong())
                .isEqualTo(20_000
                        * Filters.plan(plan.get("recommended").asText(), spec(many, plan))
                                .bits()
                        / 8);
    }

    @Test
    void theCodeOfAFilterThatRefusesAddsLeavesRoom() {
        Needs needs = needs(false, 0, "delete").withTarget(0.01);
        BiFunction<String, @Nullable Double, String> code = (variant, headroom) -> PLANNER.advise(
                        new Question(1_000_000, null, needs, 1, headroom, null), List.of(variant), null)
                .code("1")
                .get(1);

        assertThat(code.apply("cuckoo", null)).contains("FilterSpec.of(1_100_000, 0.01)");
        assertThat(code.apply("cuckoo", 0.0)).contains("FilterSpec.of(1_000_000, 0.01)");
        assertThat(code.apply("counting", null)).contains("FilterSpec.of(1_000_000, 0.01)");
        assertThat(code.apply("counting", 0.5)).contains("FilterSpec.of(1_500_000, 0.01)");
    }

    @Test
    void theReadsOfTheFallbackComeFirstAndASmallSavingIsCalledThat() {
        Function<Double, Map<String, String>> reasons = present -> PLANNER.advise(
                        new Question(
                                100_000_000,
                                null,
                                new Needs(
                                        List.of(),
                                        false,
                                        0,
                                        5e4,
                                        null,
                                        null,
                                        present,
                                        null,
                                        1,
                                        0,
                                        false,
                                        false,
                                        List.of(0.01))),
                        List.of("bloom"),
                        null)
                .reasons();

        assertThat(reasons.apply(0.1).keySet()).startsWith("Reads");
        assertThat(reasons.apply(0.1).get("Reads"))
                .contains("50,000 reads per second without a filter, and about 5,450 with")
                .doesNotContain("almost none");
        assertThat(reasons.apply(0.95).get("Reads")).contains("saves almost none");
    }

    private static String text(long keys) {
        return advise(question(keys, 0.01, null, Needs.NONE)).text("1", false);
    }

    @Test
    void aFilterThatDoublesStatesItsPeakHeapItsPauseAndTheOtherWay() {
        Advice advice = PLANNER.advise(
                question(1_000_000, 0.01, null, needs(false, 64_000_000, "delete", "grow")), List.of("quotient"), null);
        FilterPlan plan =
                Filters.plan("quotient", FilterSpec.of(1_100_000, 0.01).withMaxKeys(70_400_000));

        assertThat(advice.reasons().get("Risks"))
                .contains(
                        Quantities.bytes((plan.bitsAt(30_000_000) + plan.bitsAt(64_000_000)) / 8.0) + " in all",
                        "writers wait",
                        "Planning for all 64,000,000 keys",
                        "refuses adds");
    }

    @Test
    void aStrictFilterThatGrowsSaysWhereItsTargetEnds() {
        FilterPlan plan = Filters.plan("scalable", FilterSpec.of(1_000, 1e-12));

        assertThat(advise(question(1_000, 1e-12, null, needs(false, 0, "grow")))
                        .reasons()
                        .get("Risks"))
                .contains(
                        "holds its target up to " + Quantities.number((double) plan.maxKeys()) + " keys",
                        Quantities.rate(plan.fprAt(2 * plan.maxKeys())));
    }

    @Test
    void withDeletesItWeighsAFilterThatIsRebuilt() {
        Needs needs = new Needs(
                List.of("delete"), false, 0, null, null, null, null, 100.0, 1, 0, false, false, List.of(0.01));
        Advice advice = PLANNER.advise(new Question(100_000_000, null, needs), List.of("bloom", "counting"), null);

        assertThat(advice.choices()).containsExactly("counting");
        assertThat(advice.reasons().get("Rebuilding instead"))
                .matches("bloom .* rebuilt every \\d+ hours, would cost \\d+% less.*");
    }

    @Test
    void theExplanationGivesTheTextbookFigures() {
        Advice advice = advise(question(1_000_000, 0.01, null, Needs.NONE));

        assertThat(advice.text("1", true)).contains("9,585,058 bits", "6.64, which rounds to 7", "0.01004");
    }

    /** With m = 14,377,587 and k = 10 the textbook rate is 0.0010000252. */
    @Test
    void theExplanationShowsEnoughDigitsForARateToBeSeenOverItsTarget() {
        Advice advice = advise(question(1_000_000, 0.001, null, Needs.NONE));

        assertThat(Explanation.of(advice)).anyMatch(step -> step.contains("= 0.00100003, which is over p"));
    }

    private static FilterSpec spec(Question question, JsonNode plan) {
        long keys = plan.at("/candidates/0/plannedKeys").asLong();
        FilterSpec spec = question.maxBytes() != null
                ? FilterSpec.ofBytes(keys, question.maxBytes())
                : FilterSpec.of(keys, plan.at("/candidates/0/targetFpr").asDouble());
        for (Map.Entry<String, JsonNode> option : plan.get("options").properties()) {
            spec = spec.withOption(option.getKey(), option.getValue().asText());
        }
        long most = plan.at("/candidates/0/plannedMaxKeys").asLong();
        return (most > keys ? spec.withMaxKeys(most) : spec).withHasher(KeyHasher.fast());
    }

    private static String recommended(double fpr, Needs needs) throws IOException {
        // At so light a load the size decides, whatever the published times are.
        return plan(question(1_000_000, fpr, null, needs.withLoad(1.0, null, null, List.of())))
                .get("recommended")
                .asText();
    }

    private static List<String> alternatives(Question question) {
        return List.copyOf(
                advise(question).alternative.stream().map(Alternative::name).toList());
    }

    private static JsonNode plan(Question question) throws IOException {
        return new ObjectMapper().readTree(advise(question).json("1", true));
    }

    private static Advice advise(Question question) {
        return PLANNER.advise(question, List.of(), null);
    }

    private static Question question(long keys, @Nullable Double target, @Nullable Long bytes, Needs needs) {
        return new Question(keys, bytes, target == null ? needs : needs.withTarget(target));
    }

    private static Needs needs(boolean frozen, long maxKeys, String... capabilities) {
        return Needs.NONE.withJob(List.of(capabilities), frozen, maxKeys);
    }

    private static Needs priced(Needs needs, double lookups, double fallback) {
        return needs.withLoad(lookups, null, fallback, List.of());
    }
}
