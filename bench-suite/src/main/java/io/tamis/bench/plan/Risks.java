package io.tamis.bench.plan;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Quantities;
import java.util.ArrayList;
import java.util.List;

/** What could hurt once the chosen filter is in use. */
final class Risks {
    /** A filter that holds its target for more keys than this has no limit that anyone will meet. */
    private static final double ENDLESS_KEYS = 1e13;

    private final Advice advice;
    private final Needs needs;
    private final Candidate choice;
    private final Sizing sizing;
    private final Profile profile;
    private final List<String> sentences = new ArrayList<>();

    private Risks(Advice advice, Candidate choice) {
        this.advice = advice;
        this.needs = advice.question.needs();
        this.choice = choice;
        this.sizing = choice.sizing();
        this.profile = advice.ranking.timings.profile;
    }

    static List<String> of(Advice advice, Candidate choice) {
        Risks risks = new Risks(advice, choice);
        risks.heap();
        risks.pastThePlan();
        risks.use();
        return risks.sentences;
    }

    private void heap() {
        Sizing.Growth growth = sizing.lastGrowth();
        if (!choice.sizer().can(ContenderInfo.ADD)) {
            building();
        } else if (growth != null && choice.sizer().can(ContenderInfo.RESIZE)) {
            doubling(growth);
        } else if (sizing.heldKeys() > sizing.spec().keys()) {
            sentences.add("It grows by adding tables, with no long pause, but lookups get slower than the times here.");
        } else {
            sentences.add("It is allocated whole and never grows, so the peak heap is its own "
                    + Prose.size(choice.mostBits()) + ".");
        }
    }

    private void building() {
        double bytesPerKey = profile.figure(Profile.BUILD_BYTES + choice.name());
        String what = sizing.copies() > 1 ? "Building one filter" : "Building it";
        sentences.add(
                bytesPerKey > 0
                        ? what + " needs up to "
                                + Quantities.bytes(Prose.rounded(
                                        bytesPerKey * (double) sizing.spec().keys())) + " of heap, at "
                                + Prose.count(Math.rint(bytesPerKey), "byte") + " per key."
                        : what + " needs all the keys' hashes on the heap at once.");
        sentences.add("A new key means a new build.");
    }

    private void doubling(Sizing.Growth growth) {
        double pauseNanos = profile.figure(Profile.PAUSE_NANOS + choice.name()) * (double) growth.keys();
        String pause = pauseNanos > 0
                ? "about " + Prose.time(Prose.rounded(pauseNanos / 1e9)) + " (scaled from a doubling with "
                        + Prose.count(profile.figure(Profile.PAUSE_KEYS + choice.name()), "key") + ")"
                : "one pass over the table";
        sentences.add((sizing.copies() > 1 ? "Each filter" : "It") + " doubles for the last time at about "
                + Prose.count(Prose.rounded((double) growth.keys()), "key")
                + ". Both tables are then on the heap, " + Prose.size((double) growth.bitsBefore() + choice.mostBits())
                + " in all, and writers wait for " + pause + ".");
        Question question = advice.question;
        try {
            Sizing whole = choice.sizer().size(question.with(question.mostKeys(), needs), sizing.target(), profile);
            sentences.add("Planning for all " + Prose.count((double) question.mostKeys(), "key")
                    + " avoids the pauses, and takes " + Prose.size(whole.bits()) + " from the start.");
        } catch (IllegalArgumentException refused) {
            sentences.add("It cannot be planned for all the keys from the start.");
        }
    }

    private void pastThePlan() {
        if (needs.frozen() || (double) sizing.heldKeys() > ENDLESS_KEYS) {
            return;
        }
        String held = Prose.count((double) sizing.heldKeys(), "key") + (sizing.copies() > 1 ? " in one filter" : "");
        Double beyond = sizing.fprBeyond();
        if (choice.sizer().can(ContenderInfo.EXPIRE)) {
            sentences.add(
                    advice.question.span() == null
                            ? "It forgets the oldest keys as new ones come, and so holds its target."
                            : "It holds its target up to " + held
                                    + " within the span. A burst beyond that raises the false-positive rate, so give the peak load or --headroom.");
        } else if (sizing.refusesWhenFull()) {
            double room =
                    (double) (sizing.spec().maxKeys() * sizing.shards()) / (double) advice.question.mostKeys() - 1;
            sentences.add((room > 0.001
                            ? "The plan leaves " + Quantities.rate(Prose.rounded(room)) + " of headroom (--headroom)."
                            : "The plan leaves no headroom.")
                    + " Soon after " + held + " it refuses adds with FilterFullException.");
        } else if (beyond != null) {
            sentences.add("It holds its target up to " + held + ". It accepts more, but with twice as many the"
                    + " false-positive rate is " + Quantities.rate(beyond) + ".");
        }
    }

    private void use() {
        if (needs.needs(ContenderInfo.DELETE)) {
            sentences.add("Removing a key that was never added can make it lose another key.");
        }
        if (needs.needs(ContenderInfo.MERGE) && sizing.refusesWhenFull()) {
            sentences.add("It stores a key once for each shard that has it, and refuses a merge when copies crowd it.");
        }
        if (needs.fastHash()) {
            sentences.add("The fast hasher has no secret, so anyone who chooses keys can force false positives.");
        }
        if (choice.lookup() != null && choice.cost().time() > needs.threads()) {
            sentences.add("This load keeps "
                    + Quantities.number(Prose.rounded(choice.cost().time())) + " cores busy, which is more than "
                    + Prose.count(needs.threads(), "thread") + " can do.");
        }
    }
}
