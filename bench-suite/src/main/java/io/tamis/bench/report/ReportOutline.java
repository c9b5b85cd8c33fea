package io.tamis.bench.report;

import io.tamis.bench.report.Block.Cell;
import io.tamis.bench.report.Block.Heading;
import io.tamis.bench.report.Block.Paragraph;
import io.tamis.bench.report.Block.Tone;
import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Results;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the report says, and in which order.
 *
 * @param summary the page to decide by
 * @param findings what the run shows beyond the user's own workload, on about one page
 * @param sections each is folded in HTML, and a page of its own in Markdown
 */
record ReportOutline(List<Block> summary, List<Block> findings, List<Section> sections) {
    static final String TITLE = "Tamis: membership filters compared";

    static final String HOW_TO_READ =
            "A figure comes from running the filter unless it is marked as a model. The range beside it is its interval, drawn as a whisker in charts. A false-positive rate after < is an upper bound, because none was observed.";

    /** The id is safe as a file name and in a link. An open section starts unfolded. */
    record Section(String id, String title, String question, boolean open, List<Block> blocks) {}

    static ReportOutline of(Report report, @Nullable Results baseline) {
        Results results = report.results;
        List<ChartData> curves = new Curves(report).charts();
        Rivals rivals = new Rivals(results);
        List<Section> sections = new ArrayList<>();
        List<Block> sideBySide = new ArrayList<>(new Overview(report).blocks());
        curves.stream().skip(1).map(Block.Chart::new).forEach(sideBySide::add);
        sections.add(new Section(
                "side-by-side", "Side by side", "What are the key figures of every filter?", true, sideBySide));
        sections.addAll(new StudySections(results, report.palette).sections());
        sections.add(new Section(
                "other-libraries",
                "Other libraries",
                "Where is another library smaller or faster?",
                false,
                rivals.blocks()));
        sections.add(
                new Section("rules", "Rules of thumb", "Is what the guides say true?", false, List.of(rules(report))));
        sections.add(new Section("run", "This run", "What was measured, on which machine?", false, run(results)));

        List<Block> findings = new ArrayList<>();
        if (baseline != null) {
            Changes changes = new Changes(baseline, results);
            findings.add(new Heading("changes", "Changes since the baseline"));
            findings.add(new Block.Bullets(Tone.PLAIN, changes.summary()));
            findings.add(changes.table());
        }
        findings.add(new Heading("findings", "Findings"));
        List<String> problems = Problems.of(results);
        findings.add(new Paragraph(Tone.PLAIN, setting(results) + " " + Problems.verdict(results)));
        findings.add(new Block.Bullets(Tone.BAD, problems));
        report.advice
                .map(advice -> advice.byJob(results.inputNumber(Results.TARGET_FPR)))
                .ifPresent(jobs -> {
                    findings.add(Summary.table(jobs, false));
                    findings.add(new Paragraph(Tone.QUIET, jobs.footnote()));
                });
        MapData.of(report).ifPresent(map -> {
            findings.add(new Block.Chart(map));
            findings.add(new Paragraph(Tone.QUIET, report.advice.orElseThrow().fit()));
        });
        curves.stream().limit(1).map(Block.Chart::new).forEach(findings::add);
        if (!rivals.findings().isEmpty()) {
            findings.add(new Heading("rivals", "Where another library wins"));
            findings.add(new Block.Bullets(Tone.PLAIN, rivals.findings()));
        }
        return new ReportOutline(Summary.of(report), findings, sections);
    }

    /** The keys, the target and the kernel, in one sentence. */
    static String setting(Results results) {
        double keys = results.inputNumber(Results.DISTINCT_KEYS);
        double inFile = results.inputNumber(Results.KEYS_IN_FILE);
        Object source = results.input().getOrDefault(Results.SOURCE, "generated");
        String count = Double.isNaN(keys) ? "" : Quantities.number(keys) + " ";
        StringBuilder words = new StringBuilder("The run used " + count);
        if (source.equals("generated")) {
            words.append("generated keys");
        } else if (inFile < keys) {
            words.append("keys, made from the " + Quantities.number(inFile) + " of " + source);
        } else {
            words.append("distinct keys of " + source);
        }
        double target = results.inputNumber(Results.TARGET_FPR);
        if (!Double.isNaN(target)) {
            words.append(", at a target false-positive rate of " + Quantities.rate(target));
        }
        Object kernel = results.environment().get("kernel");
        if (kernel != null) {
            words.append(", on the " + kernel + " kernel");
        }
        return words + ".";
    }

    private static Block rules(Report report) {
        List<List<Cell>> rows = new ArrayList<>();
        report.rulings.forEach((claim, ruling) -> {
            Tone tone = switch (ruling.verdict()) {
                case HOLDS -> Tone.GOOD;
                case CONDITIONAL -> Tone.MIXED;
                case FAILS -> Tone.BAD;
                case UNTESTED -> Tone.QUIET;
            };
            rows.add(List.of(
                    Cell.of(Tone.PLAIN, (rows.size() + 1) + ". " + claim),
                    Cell.of(tone, ruling.words()),
                    Cell.of(Tone.QUIET, ruling.evidence())));
        });
        return new Block.Table("", List.of("Guides say", "Verdict", "Measured"), rows);
    }

    private static List<Block> run(Results results) {
        Map<String, String> facts = new LinkedHashMap<>();
        results.environment().forEach((name, value) -> facts.put(words(name), value.toString()));
        results.input().forEach((name, value) -> facts.put(words(name), value.toString()));
        List<List<Cell>> contenders = results.contenders().stream()
                .map(each -> List.of(
                        Cell.of(Tone.VARIANT, each.name()),
                        Cell.of(Tone.PLAIN, each.description()),
                        Cell.of(Tone.QUIET, each.library())))
                .toList();
        return List.of(
                new Block.Table("What was measured", List.of("Name", "What it is", "From"), contenders),
                new Block.Facts(facts),
                new Paragraph(Tone.PLAIN, "This command repeats every figure but the timings:"),
                new Block.Code("", results.command()));
    }

    /** "distinctKeys" becomes "Distinct keys". */
    private static String words(String name) {
        String spaced = name.replaceAll("(?<=[a-z])(?=[A-Z][a-z])", " ")
                .toLowerCase(Locale.ROOT)
                .replace("fpr", "false-positive rate");
        if (List.of("os", "jvm", "cpu", "jmh").contains(spaced)) {
            return spaced.toUpperCase(Locale.ROOT);
        }
        return spaced.isEmpty() ? spaced : Character.toUpperCase(spaced.charAt(0)) + spaced.substring(1);
    }
}
