package io.tamis.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tamis.bench.plan.Advice;
import io.tamis.bench.plan.MadeUpRun;
import io.tamis.bench.plan.Question;
import io.tamis.bench.plan.Released;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Results;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page's calculator in Chromium, against the planner that {@code tamis plan} uses. */
class CalculatorTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int WORKLOADS = 200;
    private static final List<String> JOBS = List.of(
            "", "", "frozen", "frozen", "delete", "delete", "merge", "delete,merge", "grow", "delete,grow", "expire");

    private static final List<Map<String, String>> TYPED = List.of(
            Map.of("count", "2,5 million", "fpr", "1 in 1000", "need", "delete"),
            Map.of("count", "1.000", "fpr", "1", "fallback-cost", "2", "present", "150%"));

    private static final List<Question> questions = new ArrayList<>();

    /** For the page's address, for each of {@link #TYPED}, and for each question. */
    private static final List<JsonNode> answers = new ArrayList<>();

    @BeforeAll
    static void useThePage(@TempDir Path folder) throws Exception {
        Chromium.assumeInstalled();
        ReportFiles.write(Reports.of(run()), folder);
        SplittableRandom random = new SplittableRandom(1);
        Stream.generate(() -> question(random)).limit(WORKLOADS).forEach(questions::add);
        String workloads = JSON.writeValueAsString(
                Stream.concat(TYPED.stream(), questions.stream().map(CalculatorTest::fields))
                        .toList());
        try (InputStream in = CalculatorTest.class.getResourceAsStream("calculate.html")) {
            Files.writeString(
                    folder.resolve("calculate.html"),
                    new String(in.readAllBytes(), UTF_8).replace("WORKLOADS", workloads));
        }

        Chromium.Visit visit = Chromium.visit(folder, "calculate.html");

        assertThat(visit.console()).isEmpty();
        for (String line : visit.lines()) {
            if (line.startsWith("answer ")) {
                answers.add(JSON.readTree(Base64.getDecoder().decode(line.substring("answer ".length()))));
            }
        }
        assertThat(answers).hasSize(1 + TYPED.size() + WORKLOADS);
    }

    @Test
    void textFromTheAddressStaysText() {
        assertThat(answers.get(0).get("count").asText()).isEqualTo("<b>1");
        assertThat(answers.get(0).get("markup").asBoolean()).isFalse();
        assertThat(answers.get(0).at("/problems/count").asText()).contains("a count such as 1M");
    }

    @Test
    void aWorkloadGivesItsAddressItsCommandAndItsCode() {
        JsonNode answer = answers.get(1);

        assertThat(answer.get("address").asText()).isEqualTo("?count=2%2C5+million&fpr=1+in+1000&need=delete");
        assertThat(answer.get("command").asText())
                .startsWith("tamis plan --count '2,5 million' --fpr '1 in 1000' --need delete");
        assertThat(answer.get("java").asText()).contains("FilterSpec.of(2_750_000, 0.001)", "KeyForm.of(\"long\")");
    }

    @Test
    void eachBadValueGetsAMessageBesideItsField() {
        JsonNode problems = answers.get(2).get("problems");

        assertThat(problems.get("count").asText()).contains("1000 or 1");
        assertThat(problems.get("fpr").asText()).contains("1% or 0.01");
        assertThat(problems.get("fallback-cost").asText()).contains("2ms or 2s");
        assertThat(problems.get("present").asText()).contains("0% to 100%");
        assertThat(answers.get(2).get("lead").asText()).doesNotContain("Use ");
    }

    @Test
    void thePageAndThePlannerGiveTheSameChoiceOrATieAndTheSameSizes() throws Exception {
        Results run = run();
        SoftAssertions softly = new SoftAssertions();
        for (int i = 0; i < WORKLOADS; i++) {
            Question question = questions.get(i);
            JsonNode page = answers.get(1 + TYPED.size() + i);
            String command = page.get("command").asText();
            Advice advice = Released.PLANNER.advise(question, List.of(), run);

            softly.assertThat(advice.choices())
                    .as(command)
                    .contains(page.at("/candidates/0/name").asText());
            softly.assertThat(instead(page.get("lead").asText())).as(command).isEqualTo(instead(advice.headline()));
            // Prices leave a choice between targets that cost nearly the same, so sizes are compared at the page's.
            JsonNode choice = page.at("/candidates/0");
            Needs atTarget = question.needs().withTarget(choice.get("target").asDouble());
            JsonNode plan = JSON.readTree(Released.PLANNER
                    .advise(
                            new Question(question.keys(), null, atTarget, question.filters(), null, null),
                            List.of(),
                            run)
                    .json("1", false));
            Map<String, Double> bytes = new HashMap<>();
            plan.get("candidates")
                    .forEach(each -> bytes.put(
                            each.get("name").asText(),
                            each.get("bytesAtMaxCount").asDouble()));
            for (JsonNode row : page.get("candidates")) {
                if (row.get("target").equals(choice.get("target"))) {
                    softly.assertThat(row.get("bytes").asDouble())
                            .as("%s of %s", row, command)
                            .isCloseTo(bytes.getOrDefault(row.get("name").asText(), 0.0), withinPercentage(1));
                }
            }
        }
        softly.assertAll();
    }

    private static List<String> instead(String headline) {
        return Stream.of("an exact set", "no filter").filter(headline::contains).toList();
    }

    /** All installed variants and no timings, so that the page has the published ones, as a plan does. */
    private static Results run() {
        MadeUpRun run = new MadeUpRun();
        Released.INSTALLED.all().forEach(variant -> run.ours(variant.name(), 10, 0));
        return run.results(Needs.NONE);
    }

    private static Question question(SplittableRandom random) {
        String job = JOBS.get(random.nextInt(JOBS.size()));
        boolean frozen = job.equals("frozen");
        boolean priced = random.nextBoolean();
        Needs needs = new Needs(
                frozen || job.isEmpty() ? List.of() : List.of(job.split(",")),
                frozen,
                0,
                priced || random.nextBoolean() ? Double.valueOf(between(random, 1e1, 1e7)) : null,
                priced ? Double.valueOf(between(random, 1e-6, 1e-2)) : null,
                random.nextInt(4) == 0 ? Double.valueOf(between(random, 1e-2, 1)) : null,
                random.nextBoolean() ? Double.valueOf(between(random, 0.01, 0.9)) : null,
                !frozen && random.nextInt(3) == 0 ? Double.valueOf(between(random, 1, 1e6)) : null,
                1,
                random.nextInt(3) == 0 ? random.nextInt(9, 200) : 0,
                random.nextInt(3) == 0,
                false,
                priced && random.nextBoolean() ? List.of() : List.of(between(random, 1e-7, 0.2)));
        long filters = random.nextInt(8) == 0 ? random.nextInt(2, 20) : 1;
        return new Question((long) between(random, 1e4, 3e10), null, needs, filters, null, null);
    }

    /** Evenly in the logarithm, and of two digits, as people give them. */
    private static double between(SplittableRandom random, double least, double most) {
        return new BigDecimal(least * Math.pow(most / least, random.nextDouble()))
                .round(new MathContext(2))
                .doubleValue();
    }

    private static Map<String, String> fields(Question question) {
        Needs needs = question.needs();
        Map<String, String> fields = new HashMap<>();
        fields.put("count", Long.toString(question.keys()));
        fields.put("filters", Long.toString(question.filters()));
        fields.put("fpr", needs.targets().isEmpty() ? "" : typed(needs.targets().get(0), ""));
        fields.put("need", String.join(",", needs.capabilities()));
        fields.put("frozen", needs.frozen() ? "on" : "");
        fields.put("batch", needs.batch() ? "on" : "");
        fields.put("key-bytes", needs.keyBytes() == 0 ? "" : Integer.toString(needs.keyBytes()));
        fields.put("lookups-per-second", typed(needs.lookupsPerSecond(), ""));
        fields.put("adds-per-second", typed(needs.addsPerSecond(), ""));
        fields.put("present", typed(needs.present(), ""));
        fields.put("fallback-cost", typed(needs.fallbackSeconds(), "s"));
        fields.put("gib-worth", typed(needs.gibSeconds(), "s"));
        return fields;
    }

    private static String typed(@Nullable Double value, String unit) {
        return value == null ? "" : value + unit;
    }
}
