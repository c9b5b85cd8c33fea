package io.tamis.bench.plan;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Results;
import io.tamis.spi.FilterSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A number of keys and a workload. With neither a target nor a budget, the prices in the needs choose the target. */
public record Question(long keys, @Nullable Long maxBytes, Needs needs) {
    public Question {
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
        if (needs.targets().isEmpty() && maxBytes == null && !Prices.of(needs).coverFallbacks()) {
            throw new IllegalArgumentException("say what to aim for: a false-positive rate (--fpr 1%), a budget"
                    + " (--memory 64MiB), or prices (--lookups-per-second 50k --fallback-cost 2ms).");
        }
    }

    /** What a run was asked, unless its file lacks the keys or the target. */
    static Optional<Question> of(Results run) {
        double keys = run.inputNumber(Results.DISTINCT_KEYS);
        double target = run.inputNumber(Results.TARGET_FPR);
        Needs needs = run.needs();
        if (!(keys >= 1 && target > 0 && target < 1) || (needs.maxKeys() > 0 && needs.maxKeys() < keys)) {
            return Optional.empty();
        }
        boolean aimed = !needs.targets().isEmpty() || Prices.of(needs).coverFallbacks();
        return Optional.of(new Question((long) keys, null, aimed ? needs : needs.withTarget(target)));
    }

    /** The keys at which sizes, rates and times are compared. */
    long mostKeys() {
        return Math.max(keys, needs.maxKeys());
    }

    boolean hasLimitlessGrowth() {
        return needs.needs(ContenderInfo.GROW) && needs.maxKeys() == 0;
    }

    Question growingTo(long maxKeys) {
        return new Question(keys, maxBytes, needs.withJob(needs.capabilities(), needs.frozen(), maxKeys));
    }

    Question at(double target) {
        return new Question(keys, null, needs.withTarget(target));
    }

    /** The same workload for a filter that is only added to. */
    Question withoutDeletes(long otherKeys) {
        return new Question(otherKeys, null, needs.withJob(List.of(), false, 0));
    }

    /** The same calls for another job, number of keys and prices. The targets are kept only if they were priced. */
    Question instead(long otherKeys, WinnerMap.Job job, double lookups, double fallbackSeconds) {
        List<Double> targets = Prices.of(needs).coverFallbacks() ? needs.targets() : List.of();
        boolean frozen = job == WinnerMap.Job.BUILT_ONCE;
        return new Question(
                otherKeys,
                null,
                needs.withJob(job.capabilities(), frozen, 0)
                        .withLoad(lookups, frozen ? null : needs.addsPerSecond(), fallbackSeconds, targets));
    }

    /** The same keys and calls for another job, with no load. */
    Question unpriced(boolean frozen, List<String> capabilities, double target) {
        return new Question(
                keys, null, needs.withJob(capabilities, frozen, 0).withLoad(null, null, null, List.of(target)));
    }

    /** The spec to size a variant by. The target is ignored under a budget. */
    FilterSpec spec(double target) {
        FilterSpec spec = maxBytes == null ? FilterSpec.of(keys, target) : FilterSpec.ofBytes(keys, maxBytes);
        return mostKeys() > keys ? spec.withMaxKeys(mostKeys()) : spec;
    }

    /** The workload and the prices, in a few sentences. */
    String inWords() {
        List<String> sentences = new ArrayList<>();
        sentences.add("The filter holds " + Prose.count((double) keys, "key")
                + (needs.keyBytes() > 0 ? " of " + needs.keyBytes() + " bytes" : "")
                + (mostKeys() > keys ? ", growing to " + Quantities.number((double) mostKeys()) + "," : "")
                + " and " + job() + ".");
        List<String> load = load();
        if (!load.isEmpty()) {
            sentences.add("It gets " + Prose.list(load, "and") + calls() + ".");
        } else if (!calls().isEmpty()) {
            sentences.add("It is called" + calls() + ".");
        }
        Double present = needs.present();
        if (present != null) {
            sentences.add(
                    "The key is present in " + (present == 0 ? "none" : Quantities.rate(present)) + " of lookups.");
        }
        if (maxBytes != null) {
            sentences.add("It may take " + Quantities.bytes((double) maxBytes) + ".");
        } else if (!needs.targets().isEmpty()) {
            sentences.add("The target false-positive rate is "
                    + Prose.list(needs.targets().stream().map(Quantities::rate).toList(), "or") + ".");
        }
        Prices prices = Prices.of(needs);
        if (prices.coverTime()) {
            sentences.add((prices.coverFallbacks()
                            ? "A fallback takes " + Prose.time(prices.fallbackSeconds()) + ", and a GiB"
                            : "A GiB")
                    + " of memory is priced at " + Prose.time(prices.gibSeconds()) + " of work per second.");
        }
        return String.join(" ", sentences);
    }

    private String job() {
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
