package io.tamis.bench.plan;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The case for a choice, in the words of a design review. */
final class Reasons {
    /** A filter that spares the fallback less than this share of its reads is hardly worth having. */
    static final double FEW_READS = 0.1;

    private static final double SECONDS_PER_DAY = 86_400;

    private final Advice advice;
    private final Ranking ranking;
    private final Question question;
    private final Prices prices;

    Reasons(Advice advice) {
        this.advice = advice;
        this.ranking = advice.ranking;
        this.question = advice.question;
        this.prices = ranking.prices;
    }

    Map<String, String> byLabel() {
        Map<String, String> reasons = new LinkedHashMap<>();
        advice.alternative.ifPresent(each -> reasons.put("Why " + each.name(), each.reason()));
        ranking.choice().ifPresent(best -> {
            reasons.put("Reads", reads(best));
            reasons.put("Dropped events", dropped(best));
            reasons.put(advice.alternative.isEmpty() ? "Why" : "Why " + best.name(), why(best));
            reasons.put("Shards", shards(best));
            reasons.put("Cost", cost(best));
            reasons.put("Risks", String.join(" ", Risks.of(advice, best)));
            advice.smaller().ifPresent(smallest -> reasons.put("Smallest", smallest(best, smallest)));
            if (ranking.candidates.size() > 1 && !advice.smaller().equals(Optional.of(ranking.candidates.get(1)))) {
                reasons.put("Runner-up", runnerUp(best, ranking.candidates.get(1)));
            }
            if (question.assumesLoad()) {
                reasons.put("Fastest", fastest(best));
            }
            Rebuilding.of(advice).ifPresent(plain -> reasons.put("Rebuilding instead", plain.inWords(ranking, best)));
            reasons.put("By target", byTarget());
        });
        reasons.put("Ruled out", ruledOut());
        reasons.values().removeIf(String::isEmpty);
        return reasons;
    }

    /** What the filter does for the database behind it, which is the first thing that a reviewer asks. */
    private String reads(Candidate best) {
        Double present = question.needs().present();
        if (question.needs().lookupsPerSecond() == null) {
            return "";
        }
        double wasted = best.fpr() * prices.absentLookups();
        double reads = prices.lookups() - prices.absentLookups() + wasted;
        double saved = 1 - reads / prices.lookups();
        return "The fallback gets " + Prose.count(prices.lookups(), "read") + (present == null ? " of absent keys" : "")
                + " per second without a filter, and about "
                + Quantities.number(Prose.rounded(reads, 3)) + " with this one"
                + (present == null || present == 0
                        ? "."
                        : ", of which " + Quantities.number(Prose.rounded(wasted)) + " are for absent keys.")
                + (saved < FEW_READS && present != null
                        ? " So a filter saves almost none (" + Quantities.rate(Prose.rounded(saved))
                                + "): it can't spare the read of a key that is present. A cache may serve you better."
                        : "");
    }

    private String dropped(Candidate best) {
        return question.span() == null
                ? ""
                : "If it is used to drop repeats, up to about "
                        + Prose.count(Prose.rounded(droppedPerDay(best, prices)), "new event")
                        + " per day are taken for repeats and lost, of "
                        + Quantities.number(prices.adds() * SECONDS_PER_DAY) + ".";
    }

    static double droppedPerDay(Candidate candidate, Prices prices) {
        return candidate.fpr() * prices.adds() * SECONDS_PER_DAY;
    }

    private String shards(Candidate best) {
        Sizing sizing = best.sizing();
        boolean toBuild = (double) question.keys() > best.sizer().mostKeysToBuild(ranking.timings.profile);
        return sizing.shards() == 1
                ? ""
                : (toBuild
                                ? "One build would need more than " + Quantities.bytes(Sizer.MOST_BUILD_BYTES)
                                        + " of heap"
                                : "The set is too large for one filter")
                        + ", so split the keys by hash. Each shard is planned for "
                        + Prose.count((double) sizing.spec().maxKeys(), "key") + " and takes "
                        + Prose.size(sizing.mostBits() / (double) sizing.copies()) + ".";
    }

    String why(Candidate best) {
        if (ranking.candidates.size() == 1) {
            return "It is the only variant that qualifies.";
        }
        String merit = ranking.byCost ? "the cheapest at these prices" : "the most accurate in that memory";
        String among = "Of the " + ranking.candidates.size() + " variants that qualify, ";
        String target = prices.coverFallbacks()
                        && question.maxBytes() == null
                        && question.needs().targets().size() != 1
                ? " Each is taken at the target where it costs least."
                : "";
        if (ranking.tied.size() == 1) {
            return among + "it is " + merit + "." + target;
        }
        List<Candidate> others = ranking.tied.subList(1, ranking.tied.size());
        List<String> grounds = new ArrayList<>();
        if (best.sizing().shards() == 1
                && others.stream().anyMatch(each -> each.sizing().shards() > 1)) {
            grounds.add("needs no shards");
        }
        if (!ranking.mayRefuse(best) && others.stream().anyMatch(ranking::mayRefuse)) {
            grounds.add("never refuses an add");
        }
        if (others.stream().allMatch(each -> ranking.isFaster(best, each))) {
            grounds.add("has the fastest lookups");
        }
        return among + Prose.list(advice.choices(), "and") + " are " + merit + ", within "
                + Quantities.rate(Ranking.NEGLIGIBLE) + (ranking.byCost ? " or the uncertainty of their times." : ".")
                + (grounds.isEmpty() ? "" : " Of these, " + best.name() + " " + Prose.list(grounds, "and") + ".")
                + target;
    }

    private String cost(Candidate best) {
        Sizing sizing = best.sizing();
        boolean grows = sizing.mostBits() > sizing.bits();
        Time lookup = best.lookup();
        List<String> sentences = new ArrayList<>();
        sentences.add("It takes " + Prose.size(sizing.bits()) + (sizing.copies() > 1 ? " in all" : "") + " ("
                + Quantities.format(sizing.bits() / question.allKeys(), Units.BITS_PER_KEY) + " bits per key)"
                + (grows ? ", growing to " + Prose.size(best.mostBits()) : "")
                + (lookup == null ? "." : ", and a lookup takes " + lookup.inWords() + "."));
        sentences.add((question.mostKeys() > question.keys() ? "With the most keys, about" : "About") + " one in "
                + Quantities.number(Prose.rounded(1 / Math.max(best.fpr(), Double.MIN_NORMAL)))
                + " lookups of absent keys is a false positive.");
        if (ranking.byCost) {
            Prices.Cost cost = best.cost();
            List<String> parts = new ArrayList<>(List.of(Prose.time(cost.memory()) + " for memory"));
            if (cost.time() > 0) {
                parts.add(Prose.time(cost.time()) + " in the filter");
            }
            if (prices.coverFallbacks()) {
                parts.add(Prose.time(cost.fallbacks()) + " in wasted fallbacks");
            }
            sentences.add("The total is " + Prose.time(cost.total()) + " of work per second: "
                    + Prose.list(parts, "and") + "."
                    + (prices.coverFallbacks() && advice.alternative.isEmpty()
                            ? " With no filter it would be " + Prose.time(prices.ofFallbacks(1)) + "."
                            : ""));
        }
        return String.join(" ", sentences);
    }

    private String runnerUp(Candidate best, Candidate other) {
        List<String> merits = new ArrayList<>();
        List<String> extra = Stream.of(ContenderInfo.ADD, ContenderInfo.DELETE, ContenderInfo.MERGE, ContenderInfo.GROW)
                .filter(ability -> other.sizer().can(ability) && !best.sizer().can(ability))
                .toList();
        if (!extra.isEmpty()) {
            merits.add("can also " + Prose.list(extra, "and"));
        }
        if (ranking.isFaster(other, best)) {
            merits.add("has faster lookups");
        }
        if (other.mostBits() * (1 + Ranking.NEGLIGIBLE) < best.mostBits()) {
            merits.add("takes " + Prose.against(other.mostBits(), best.mostBits()) + " memory");
        }
        if (ranking.mayRefuse(best) && !ranking.mayRefuse(other)) {
            merits.add("never refuses an add");
        }
        String standing = ranking.byCost
                ? " costs " + Prose.against(other.cost().total(), best.cost().total()) + "."
                : " has a false-positive rate of " + Quantities.rate(other.fpr()) + ".";
        return other.name()
                + standing
                + (merits.isEmpty() ? "" : " It " + Prose.list(merits, "and") + ".")
                + (ranking.isFaster(best, other) ? " Its lookups are slower." : "");
    }

    private String smallest(Candidate best, Candidate smallest) {
        return smallest.name() + " takes " + Prose.size(smallest.mostBits()) + ", which is "
                + Prose.against(smallest.mostBits(), best.mostBits()) + "."
                + breakEven(best, smallest)
                        .map(load -> " It is the cheaper one below about " + load + ".")
                        .orElse("");
    }

    private String fastest(Candidate best) {
        return ranking.candidates.stream()
                .filter(each -> ranking.isFaster(each, best))
                .min(Comparator.comparingDouble(Candidate::lookupNanos))
                .map(fastest -> fastest.name() + " takes "
                        + Objects.requireNonNull(fastest.lookup()).inWords() + " per lookup."
                        + breakEven(fastest, best)
                                .map(load -> " It is the cheaper one above about " + load + ".")
                                .orElse(""))
                .orElse("");
    }

    /** The load at which the time that one saves is worth its extra memory. */
    private Optional<String> breakEven(Candidate faster, Candidate smaller) {
        double load = prices.ofMemory(faster.mostBits() - smaller.mostBits())
                / ((smaller.lookupNanos() - faster.lookupNanos()) / 1e9);
        return load > 0 && Double.isFinite(load)
                ? Optional.of(Prose.count(Prose.rounded(load), "lookup") + " per second")
                : Optional.empty();
    }

    private String byTarget() {
        List<Double> targets = question.needs().targets();
        if (targets.size() < 2) {
            return "";
        }
        return targets.stream()
                .map(target -> "At " + Quantities.rate(target) + ", "
                        + new Ranking(
                                        question.with(
                                                question.keys(),
                                                question.needs().withTarget(target)),
                                        ranking.field,
                                        ranking.timings)
                                .choice()
                                .map(best -> best.name() + " takes " + Prose.size(best.mostBits()) + " and costs "
                                        + Prose.time(best.cost().total()) + ".")
                                .orElse("nothing qualifies."))
                .collect(Collectors.joining(" "));
    }

    private String ruledOut() {
        Map<String, List<String>> byReason = ranking.excluded.stream()
                .collect(Collectors.groupingBy(
                        Ranking.Exclusion::reason,
                        LinkedHashMap::new,
                        Collectors.mapping(Ranking.Exclusion::name, Collectors.toList())));
        return byReason.entrySet().stream()
                .map(group -> String.join(", ", group.getValue()) + ": " + group.getKey()
                        + (group.getKey().endsWith(".") ? "" : "."))
                .collect(Collectors.joining(" "));
    }
}
