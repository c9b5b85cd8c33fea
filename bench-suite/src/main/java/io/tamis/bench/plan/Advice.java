package io.tamis.bench.plan;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Quantities;
import io.tamis.spi.FilterSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The answer to a question, in the pieces that the terminal, the summary and the report show. All is plain text. */
public final class Advice {

    final Ranking ranking;
    final Question question;

    /** What beats every filter here, if anything does. */
    final Optional<Alternative> alternative;

    private final List<String> notes;

    Advice(Ranking ranking, List<String> notes) {
        this.ranking = ranking;
        this.question = ranking.question;

        this.notes = List.copyOf(notes);
        this.alternative = Alternative.to(ranking);
    }

    public boolean recommendsAFilter() {
        return !ranking.candidates.isEmpty();
    }

    /** The filter to use and those that tie with it. */
    public List<String> choices() {
        return ranking.tied.stream().map(Candidate::name).toList();
    }

    /** Every variant that qualifies, the choice first, with the spec to create it from. */
    public Map<String, FilterSpec> specs() {
        Map<String, FilterSpec> specs = new LinkedHashMap<>();
        ranking.candidates.forEach(each -> specs.put(each.name(), each.sizing().spec()));
        return specs;
    }

    public Set<String> ruledOut() {
        return ranking.excluded.stream().map(Ranking.Exclusion::name).collect(Collectors.toSet());
    }

    /** The workload and the prices. */
    public String workload() {
        return question.inWords();
    }

    /** The choice in a sentence or two. */
    public String headline() {
        String instead = alternative.map(each -> "Use " + each.name() + ". ").orElse("");
        if (!recommendsAFilter()) {
            return instead + "No installed variant qualifies.";
        }
        Sizing sizing = ranking.candidates.get(0).sizing();
        List<String> others = choices().subList(1, choices().size());
        return instead
                + (alternative.isEmpty() ? "Use " : "If it must be a filter, use ")
                + (sizing.shards() > 1 ? Prose.count((double) sizing.shards(), "shard") + " of " : "")
                + choices().get(0)
                + (question.maxBytes() != null
                        ? "."
                        : " at a target false-positive rate of " + Quantities.rate(sizing.target()) + ".")
                + (others.isEmpty() ? "" : " It ties with " + Prose.list(others, "and") + ".")
                + smaller().map(each -> " The smallest is " + each.name() + ".").orElse("");
    }

    /** The smallest variant, if it is not the choice and only a load that was assumed speaks against it. */
    Optional<Candidate> smaller() {
        return ranking.candidates.stream()
                .min(Comparator.comparingDouble(Candidate::mostBits))
                .filter(each -> question.assumesLoad()
                        && each.mostBits() * (1 + Ranking.NEGLIGIBLE)
                                < ranking.candidates.get(0).mostBits());
    }

    /** Where the model of time comes from, and how well it fits. */
    public String fit() {
        return ranking.timings.fitInWords();
    }

    /** Why, at what cost and risk, and what else to consider, by label. */
    public Map<String, String> reasons() {
        return new Reasons(this).byLabel();
    }

    /** The best candidates side by side. */
    public CandidateTable table(int mostRows) {
        return CandidateTable.of(this, mostRows);
    }

    /** The smallest and the fastest variant for each common job, with these keys and at this target. */
    public CandidateTable byJob(double target) {
        return JobTable.of(this, target);
    }

    /** The choice, the reasons and the ranking, for a terminal. */
    public String verdict() {
        return AdviceText.verdict(this);
    }

    /** The Maven dependency and the Java to paste, or nothing. The version is that of Tamis. */
    public List<String> code(String version) {
        return ranking.choice()
                .map(best -> List.of(Snippets.maven(best.sizer(), version), Snippets.java(best, ranking)))
                .orElse(List.of());
    }

    /** What the user should know about the question itself. */
    public List<String> notes() {
        List<String> all = new ArrayList<>(notes);
        Needs needs = question.needs();
        if (!recommendsAFilter()) {

            return all;
        }
        if (needs.needs(ContenderInfo.MERGE)) {
            all.add("Plan for the keys of all shards together, and make every shard from one FilterSpec.");
        }
        if (question.maxBytes() != null && question.hasLimitlessGrowth()) {
            all.add("The memory limit holds for the planned keys, and the filter outgrows it with more. Give"
                    + " --max-count to have it hold for the grown filter.");
        }
        if (needs.needs(ContenderInfo.EXPIRE) && question.span() == null) {
            all.add(
                    "The count is the number of adds to remember. To remember keys for a time, give --span and --adds-per-second.");
        }
        return all;
    }

    /** All of it, for a terminal. */
    public String text(String version, boolean explain) {
        return AdviceText.of(this, version, explain);
    }

    public String json(String version, boolean explain) {
        return AdviceJson.of(this, version, explain);
    }
}
