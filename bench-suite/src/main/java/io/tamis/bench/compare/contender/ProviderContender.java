package io.tamis.bench.compare.contender;

import io.tamis.bench.plan.Capability;
import io.tamis.bench.plan.Variant;
import io.tamis.bench.results.ContenderInfo.Kind;
import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.LiveFilterProvider;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** A variant, entered in a comparison. */
public record ProviderContender(Variant variant) implements Contender {
    public FilterProvider provider() {
        return variant.provider();
    }

    @Override
    public boolean needsMaxKeys() {
        return can(Capability.GROW) && !variant.growsByItself();
    }

    @Override
    public String name() {
        return variant.name();
    }

    @Override
    public String library() {
        return provider().coordinates();
    }

    @Override
    public String description() {
        return provider().description() + (variant.options().isEmpty() ? "" : " With " + variant.options() + ".");
    }

    @Override
    public Kind kind() {
        return Kind.TAMIS;
    }

    @Override
    public Set<Capability> capabilities() {
        return variant.capabilities();
    }

    @Override
    public Optional<String> refusal(FilterSpec request) {
        return variant.refusal(request);
    }

    @Override
    public Optional<FilterPlan> plan(FilterSpec request) {
        return Optional.of(provider().plan(variant.spec(request)));
    }

    @Override
    public Subject create(FilterSpec request) {
        return provider() instanceof LiveFilterProvider live
                ? new ProviderSubject(live.create(variant.spec(request)))
                : Contender.super.create(request);
    }

    @Override
    public Subject build(FilterSpec request, long[] keys) {
        return can(Capability.ADD)
                ? Contender.super.build(request, keys)
                : builtOnce(request, builder -> builder.addAll(keys));
    }

    @Override
    public Subject build(FilterSpec request, String[] keys) {
        return can(Capability.ADD)
                ? Contender.super.build(request, keys)
                : builtOnce(request, builder -> builder.addAll(keys));
    }

    @Override
    public Build startBuild(FilterSpec request) {
        return Build.of(provider().builder(variant.spec(request)));
    }

    private Subject builtOnce(FilterSpec request, Consumer<Build> adds) {
        Build build = startBuild(request);
        adds.accept(build);
        return build.finish();
    }

    @Override
    public String toString() {
        return name();
    }
}
