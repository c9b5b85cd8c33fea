package io.tamis.bench.plan;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A plan for programs. */
final class AdviceJson {
    private AdviceJson() {}

    static String of(Advice advice, String version, boolean explain) {
        Question question = advice.question;
        Ranking ranking = advice.ranking;
        Candidate best = ranking.choice().orElse(null);
        Map<String, @Nullable Object> plan = new LinkedHashMap<>();
        plan.put("count", question.keys());
        plan.put("maxCount", question.mostKeys());
        plan.put("filters", question.filters());
        plan.put("recommended", best == null ? null : best.sizer().variant);
        if (best != null) {
            plan.put("options", best.sizing().spec().options());
            plan.put("why", new Reasons(advice).why(best));
            plan.put("ties", advice.choices().subList(1, advice.choices().size()));
            plan.put("risks", Risks.of(advice, best));
            plan.put("maven", Snippets.maven(best.sizer(), version));
            plan.put("java", Snippets.java(best, ranking));
        }
        plan.put(
                "candidates",
                ranking.candidates.stream()
                        .map(each -> candidate(each, ranking))
                        .toList());
        plan.put("excluded", ranking.excluded);
        plan.put(
                "alternatives",
                advice.alternative.stream().collect(Collectors.toMap(Alternative::name, Alternative::reason)));
        plan.put("reasons", advice.reasons());
        plan.put("timings", ranking.timings.isOwn() ? "measured" : "published");
        plan.put("notes", advice.notes());
        if (explain) {
            plan.put("explanation", Explanation.of(advice));
        }

        return new ObjectMapper().valueToTree(plan).toPrettyString() + "\n";
    }

    private static Map<String, @Nullable Object> candidate(Candidate candidate, Ranking ranking) {
        Sizing sizing = candidate.sizing();
        Prices prices = ranking.prices;
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("variant", candidate.sizer().variant);
        fields.put("name", candidate.name());
        fields.put("options", sizing.spec().options());
        fields.put(
                "targetFpr",
                sizing.spec().maxBytes().isPresent() ? null : sizing.spec().targetFpr());
        fields.put("shards", sizing.shards());
        fields.put("plannedKeys", sizing.spec().keys());
        fields.put("plannedMaxKeys", sizing.spec().maxKeys());
        fields.put("bitsPerKey", sizing.bits() / ranking.question.allKeys());
        fields.put("bytes", (long) Math.ceil(sizing.bits() / Byte.SIZE));
        fields.put("bytesAtMaxCount", (long) Math.ceil(sizing.mostBits() / Byte.SIZE));
        fields.put("expectedFpr", candidate.fpr());
        fields.put("fprAtTwiceTheKeys", ranking.question.needs().frozen() ? null : sizing.fprAtTwice());
        fields.put("refusesWhenFull", sizing.refusesWhenFull());
        fields.put("lookup", candidate.lookup());
        fields.put("add", candidate.add());
        if (ranking.question.span() != null) {
            fields.put("droppedPerDay", Reasons.droppedPerDay(candidate, prices));
        }
        if (ranking.question.needs().lookupsPerSecond() != null) {
            fields.put("fallbacksPerSecond", prices.absentLookups() * candidate.fpr());
        }
        if (prices.coverFallbacks()) {
            fields.put("fallbackCost", candidate.cost().fallbacks());
        }
        if (prices.coverTime()) {
            fields.put("memoryCost", candidate.cost().memory());
            fields.put("timeCost", candidate.cost().time());
            fields.put("totalCost", candidate.cost().total());
        }
        fields.put("parameters", sizing.parameters());
        return fields;
    }
}
