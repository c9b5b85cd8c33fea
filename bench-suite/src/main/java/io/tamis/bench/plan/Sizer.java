package io.tamis.bench.plan;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.Selection;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.RefusedSpecException;
import io.tamis.spi.provider.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** A variant as the planner sees it. It remembers its sizings, since a map of winners asks for thousands. */
final class Sizer {
    /** The spare room of a filter that refuses adds when it is full, unless the user says otherwise. */
    static final double USUAL_HEADROOM = 0.1;

    /** A set is split if one build would need more heap than this. */
    static final double MOST_BUILD_BYTES = 0x1p33;

    /** A variant that refuses a shard of so few keys objects to something other than their number. */
    static final long LEAST_SHARD_KEYS = 50_000_000;

    /** With a preset's label or the options, if it has any. */
    final String name;
    /** The name for {@code Filters.create}. */
    final String variant;
    /** {@code group:artifact}, perhaps with a version. */
    final String coordinates;

    final List<String> capabilities;
    /** Null if the variant is known only from a run's rows. */
    final @Nullable Variant installed;

    private final Function<Sizing.Request, Sizing> model;
    private final Map<Sizing.Request, Sizing> sizings = new ConcurrentHashMap<>();

    /** A refusal takes a hundred times as long as a sizing, since the provider looks for the nearest spec. */
    private final Map<Sizing.Request, IllegalArgumentException> refusals = new ConcurrentHashMap<>();

    private Sizer(
            String name,
            String coordinates,
            List<String> capabilities,
            @Nullable Variant installed,
            Function<Sizing.Request, Sizing> model) {
        this.name = name;
        this.variant = installed == null
                ? name.split("[/:]", 2)[0]
                : installed.provider().name();
        this.coordinates = coordinates;
        this.capabilities = capabilities;
        this.installed = installed;
        this.model = model;
    }

    static Sizer of(Variant variant) {
        List<String> capabilities =
                variant.capabilities().stream().map(Capability::toString).toList();
        return new Sizer(
                variant.name(),
                variant.provider().coordinates(),
                capabilities,
                variant,
                request -> Sizing.of(variant, request));
    }

    /** A contender whose provider is not installed. It can be sized only at the run's target. */
    static Sizer measured(ContenderInfo contender, Results run) {
        String name = contender.name();
        KeyFigures figures = new KeyFigures(run);
        Optional<Measurement> size = figures.bitsPerKey(name);
        boolean refuses = figures.refusalLoad(name).isPresent();
        Double atTwice = figures.rateAtTwiceTheKeys(name).map(Selection::value).orElse(null);
        double target = run.inputNumber(Results.TARGET_FPR);
        double rate = Math.min(target, figures.rate(name).map(Selection::value).orElse(target));
        return new Sizer(name, contender.library(), contender.capabilities(), null, request -> {
            if (size.isEmpty() || request.maxBytes() != null || request.target() != target) {
                throw new RefusedSpecException(
                        name, "is not installed, and its size at this target was not measured (give --plugin)");
            }
            FilterSpec spec = request.spec();
            double bitsPerKey = Selection.value(size.get()) * (double) request.copies();
            return new Sizing(
                    spec,
                    request.shards(),
                    request.copies(),
                    bitsPerKey * (double) spec.keys(),
                    bitsPerKey * (double) spec.maxKeys(),
                    rate,
                    rate,
                    spec.maxKeys(),
                    atTwice,
                    atTwice,
                    refuses,
                    null,
                    Map.of());
        });
    }

    boolean can(String capability) {
        return capabilities.contains(capability);
    }

    /** Whether it grows with no limit set in advance. */
    boolean growsByItself() {
        return installed == null ? can(ContenderInfo.GROW) && !can(ContenderInfo.RESIZE) : installed.growsByItself();
    }

    /** Why it cannot do the job, whatever its size. */
    Optional<String> objection(Question question) {
        return question.needs()
                .objection(this::can)
                .or(() -> question.hasLimitlessGrowth() && !growsByItself()
                        ? Optional.of("grows only to a limit that is set in advance (give --max-count)")
                        : Optional.empty());
    }

    /** The most keys that one build may have, by the heap that it needs. */
    double mostKeysToBuild(Profile profile) {
        double bytesPerKey = profile.figure(Profile.BUILD_BYTES + name);
        return bytesPerKey > 0 ? MOST_BUILD_BYTES / bytesPerKey : Double.POSITIVE_INFINITY;
    }

    /**
     * Sizes it with the fewest shards that will do, which are a power of two.
     *
     * @throws IllegalArgumentException if the variant cannot honour the question at this target
     */
    Sizing size(Question question, double target, Profile profile) {
        long shards = 1;
        while ((double) question.keys() / (double) shards > mostKeysToBuild(profile)) {
            shards *= 2;
        }
        for (; question.mostKeys() / shards >= 2 * LEAST_SHARD_KEYS; shards *= 2) {
            try {
                return size(question, target, shards);
            } catch (IllegalArgumentException refused) {
                // The smallest shard shows whether any will do, and which are sure to be too large.
                Sizing least = size(question, target, Long.highestOneBit(question.mostKeys() / LEAST_SHARD_KEYS));
                while (least.mostBits() / (double) (question.filters() * shards) > 2.5 * Words.MAX_BITS) {
                    shards *= 2;
                }
            }
        }
        return size(question, target, shards);
    }

    private Sizing remembered(Sizing.Request request) {
        IllegalArgumentException known = refusals.get(request);
        if (known != null) {
            throw known;
        }
        try {
            return sizings.computeIfAbsent(request, model);
        } catch (IllegalArgumentException refused) {
            refusals.put(request, refused);
            throw refused;
        }
    }

    Sizing size(Question question, double target, long shards) {
        Double headroom = question.headroom();
        Sizing sizing = remembered(question.request(target, shards, headroom == null ? 0 : headroom));
        if (headroom == null && sizing.refusesWhenFull() && !question.needs().frozen()) {
            sizing = remembered(question.request(target, shards, USUAL_HEADROOM));
        }
        // Options that pin the shape override the target, and 64-bit hashes set a floor under a filter that grows.
        if (question.maxBytes() == null && sizing.fullFpr() > target * (1 + Ranking.NEGLIGIBLE)) {
            throw new RefusedSpecException(
                    variant,
                    "its false-positive rate would be " + Quantities.rate(sizing.fullFpr()) + " with "
                            + Prose.count((double) sizing.spec().maxKeys(), "key") + ", which is above the target");
        }
        return sizing;
    }

    /** The last number that passes a test, to a thousandth, given that the first one does and the second does not. */
    static long lastWhere(long passes, long fails, LongPredicate test) {
        long low = passes;
        long high = fails;
        while (high - low > 1 + high / 1_000) {
            long middle = low + (high - low) / 2;
            if (test.test(middle)) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
