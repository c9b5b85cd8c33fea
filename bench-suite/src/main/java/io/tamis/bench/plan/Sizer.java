package io.tamis.bench.plan;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.Selection;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.RefusedSpecException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A variant as the planner sees it. It remembers its sizings, since a map of winners asks for thousands. */
final class Sizer {
    /** With a preset's label or the options, if it has any. */
    final String name;

    /** The name for {@code Filters.create}. */
    final String variant;

    /** {@code group:artifact}, perhaps with a version. */
    final String coordinates;

    final List<String> capabilities;

    /** Null if the variant is known only from a run's rows. */
    final @Nullable Variant installed;

    private final Function<FilterSpec, Sizing> model;
    private final Map<Request, Sizing> sizings = new HashMap<>();

    /** A spec without its hasher, which is new each time. */
    private record Request(long keys, long maxKeys, double target) {}

    private Sizer(
            String name,
            String variant,
            String coordinates,
            List<String> capabilities,
            @Nullable Variant installed,
            Function<FilterSpec, Sizing> model) {
        this.name = name;
        this.variant = variant;
        this.coordinates = coordinates;
        this.capabilities = capabilities;
        this.installed = installed;
        this.model = model;
    }

    static Sizer of(Variant variant) {
        List<String> capabilities =
                variant.capabilities().stream().map(Capability::toString).toList();
        FilterProvider provider = variant.provider();
        return new Sizer(
                variant.name(),
                provider.name(),
                provider.coordinates(),
                capabilities,
                variant,
                spec -> Sizing.of(variant, spec));
    }

    /** A contender whose provider is not installed. It can be sized only at the run's target. */
    static Sizer measured(ContenderInfo contender, Results run) {
        String name = contender.name();
        KeyFigures figures = new KeyFigures(run);
        Optional<Measurement> size = figures.bitsPerKey(name);
        Optional<Measurement> rate = figures.rate(name);
        boolean refuses = figures.refusalLoad(name).isPresent();
        Double atTwice = figures.rateAtTwiceTheKeys(name).map(Selection::value).orElse(null);
        double target = run.inputNumber(Results.TARGET_FPR);
        return new Sizer(name, name.split("[/:]", 2)[0], contender.library(), contender.capabilities(), null, spec -> {
            if (size.isEmpty() || spec.maxBytes().isPresent() || spec.targetFpr() != target) {
                throw new RefusedSpecException(
                        name, "is not installed, and its size at this target was not measured (give --plugin)");
            }
            double bitsPerKey = Selection.value(size.get());
            return new Sizing(
                    spec,
                    Math.round(bitsPerKey * (double) spec.keys()),
                    Math.round(bitsPerKey * (double) spec.maxKeys()),
                    Math.min(target, rate.map(Selection::value).orElse(target)),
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

    /** Throws an {@code IllegalArgumentException} if the variant cannot honour the question at this target. */
    Sizing size(Question question, double target) {
        if (question.maxBytes() != null) {
            return model.apply(question.spec(target));
        }
        return sizings.computeIfAbsent(
                new Request(question.keys(), question.mostKeys(), target),
                unused -> model.apply(question.spec(target)));
    }

    /** Why it cannot do the job, whatever its size. */
    Optional<String> objection(Needs needs) {
        return needs.objection(this::can);
    }
}
