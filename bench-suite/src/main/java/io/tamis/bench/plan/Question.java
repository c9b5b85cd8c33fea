package io.tamis.bench.plan;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Results;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A number of keys and a workload. With neither a target nor a budget, the prices in the needs choose the target.
 *
 * @param keys those of one set
 * @param filters how many such sets there are; the load and the budget are for all of them together
 * @param headroom spare room, as a share of the keys; null for {@link Sizer#USUAL_HEADROOM} where adds could be refused
 * @param span for how long a key is remembered; null if keys do not expire by time
 */
public record Question(
        long keys,
        @Nullable Long maxBytes,
        Needs needs,
        long filters,
        @Nullable Double headroom,
        @Nullable Duration span) {
    /** Far more than any memory holds, and few enough for no size to overflow. */
    static final double MOST_KEYS = 1e15;

    public Question {
        if (filters < 1) {
            throw new IllegalArgumentException("--filters must be at least 1.");
        }
        if ((double) Math.max(keys, needs.maxKeys()) * (double) filters > MOST_KEYS) {
            throw new IllegalArgumentException("a plan is for at most " + Prose.count(MOST_KEYS, "key") + " in all.");
        }
        if (keys < 1) {
            throw new IllegalArgumentException("--count must be at least 1.");
        }
        if (needs.maxKeys() > 0 && needs.maxKeys() < keys) {
            throw new IllegalArgumentException(
                    "--max-count must be at least --count, which is " + Quantities.number((double) keys) + ".");
        }
        if (!needs.targets().isEmpty() && maxBytes != null) {
            throw new IllegalArgumentException("give --fpr or --memory, not both: each decides the other.");
        }
        if (maxBytes != null && maxBytes < 1) {
            throw new IllegalArgumentException("--memory must be at least 1 byte.");
        }
        if (needs.targets().isEmpty()
                && maxBytes == null
                && !Prices.of(needs, 0).coverFallbacks()) {
            throw new IllegalArgumentException("say what to aim for: a false-positive rate (--fpr 1%), a budget"
                    + " (--memory 64MiB), or prices (--lookups-per-second 50k --fallback-cost 2ms).");
        }
    }

    /** One set, with the usual headroom. */
    public Question(long keys, @Nullable Long maxBytes, Needs needs) {
        this(keys, maxBytes, needs, 1, null, null);
    }

    /** What a run was asked, unless its file lacks the keys or the target. */
    static Optional<Question> of(Results run) {
        double keys = run.inputNumber(Results.DISTINCT_KEYS);
        double target = run.inputNumber(Results.TARGET_FPR);
        Needs needs = run.needs();
        if (!(keys >= 1 && target > 0 && target < 1) || (needs.maxKeys() > 0 && needs.maxKeys() < keys)) {
            return Optional.empty();
        }
        boolean aimed = !needs.targets().isEmpty() || Prices.of(needs, 0).coverFallbacks();
        return Optional.of(new Question((long) keys, null, aimed ? needs : needs.withTarget(target)));
    }

    /** The keys at which sizes, rates and times are compared. */
    long mostKeys() {
        return Math.max(keys, needs.maxKeys());
    }

    boolean hasLimitlessGrowth() {
        return needs.needs(ContenderInfo.GROW) && needs.maxKeys() == 0;
    }

    /** Whether it is priced at the usual load, since it states none. Under a budget, accuracy decides instead. */
    boolean assumesLoad() {
        return needs.lookupsPerSecond() == null && needs.addsPerSecond() == null && maxBytes == null;
    }

    Prices prices() {
        return Prices.of(needs, assumesLoad() ? Prices.USUAL_LOOKUPS : 0);
    }

    /** The keys of all sets at first. */
    double allKeys() {
        return (double) keys * (double) filters;
    }

    /** The same sets, with other keys and needs. */
    Question with(long otherKeys, Needs other) {
        return new Question(otherKeys, maxBytes, other, filters, headroom, span);
    }

    Question growingTo(long maxKeys) {
        return with(keys, needs.withJob(needs.capabilities(), needs.frozen(), maxKeys));
    }

    /** One of so many shards of a set. The target is ignored under a budget. */
    Sizing.Request request(double target, long shards, double room) {
        long copies = shards * filters;
        return new Sizing.Request(
                (keys + shards - 1) / shards,
                (mostKeys() + shards - 1) / shards,
                room,
                target,
                maxBytes == null ? null : Long.valueOf(Math.max(1, maxBytes / copies)),
                span == null ? null : Prose.option(span),
                shards,
                copies);
    }

    /** The workload and the prices, in a few sentences. */
    String inWords() {
        List<String> sentences = new ArrayList<>();
        sentences.add((filters > 1 ? "Each of " + Prose.count((double) filters, "filter") : "The filter") + " holds "
                + Prose.count((double) keys, "key")
                + (needs.keyBytes() > 0 ? " of " + needs.keyBytes() + " bytes" : "")
                + (mostKeys() > keys ? ", growing to " + Quantities.number((double) mostKeys()) + "," : "")
                + " and " + job() + ".");
        List<String> load = load();
        if (!load.isEmpty()) {
            sentences.add((filters > 1 ? "Together they get " : "It gets ") + Prose.list(load, "and") + calls() + ".");
        } else if (assumesLoad()) {
            sentences.add("No load was given, so this assumes " + Prose.count(Prices.USUAL_LOOKUPS, "lookup")
                    + " per second" + calls() + ".");
        } else if (!calls().isEmpty()) {
            sentences.add("It is called" + calls() + ".");
        }
        Double present = needs.present();
        if (present != null) {
            sentences.add(
                    "The key is present in " + (present == 0 ? "none" : Quantities.rate(present)) + " of lookups.");
        }
        if (maxBytes != null) {
            sentences.add((filters > 1 ? "Together they may take " : "It may take ")
                    + Quantities.bytes((double) maxBytes) + ".");
        } else if (!needs.targets().isEmpty()) {
            sentences.add("The target false-positive rate is "
                    + Prose.list(needs.targets().stream().map(Quantities::rate).toList(), "or") + ".");
        }
        Prices prices = prices();
        if (prices.coverTime()) {
            sentences.add((prices.coverFallbacks()
                            ? "A fallback takes " + Prose.time(prices.fallbackSeconds()) + ", and a GiB"
                            : "A GiB")
                    + " of memory is priced at " + Prose.time(prices.gibSeconds()) + " of work per second.");
        }
        return String.join(" ", sentences);
    }

    private String job() {
        if (span != null) {
            return "must remember each for " + Prose.option(span)
                    + (needs.capabilities().size() > 1
                            ? ", and be able to " + Prose.list(needs.capabilities(), "and")
                            : "");
        }
        if (!needs.capabilities().isEmpty()) {
            return (needs.frozen() ? "is built once, but must " : "must be able to ")
                    + Prose.list(needs.capabilities(), "and");
        }
        return needs.frozen() ? "is built once" : "must accept new keys";
    }

    private List<String> load() {
        List<String> load = new ArrayList<>();
        Double lookups = needs.lookupsPerSecond();
        if (lookups != null) {
            load.add(Prose.count(lookups, "lookup") + (needs.present() == null ? " of absent keys" : "")
                    + " per second");
        }
        Double adds = needs.addsPerSecond();
        if (adds != null) {
            load.add(Prose.count(adds, "add") + (needs.needs(ContenderInfo.DELETE) ? " and as many removes" : "")
                    + " per second");
        }
        return load;
    }

    private String calls() {
        return (needs.threads() > 1 ? " from " + needs.threads() + " threads" : "")
                + (needs.batch() ? " in batches" : "")
                + (needs.fastHash() ? " with the fast hasher" : "");
    }
}
