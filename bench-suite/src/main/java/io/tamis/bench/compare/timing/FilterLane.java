package io.tamis.bench.compare.timing;

import io.tamis.bench.compare.contender.Build;
import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.contender.ProviderSubject;
import io.tamis.bench.compare.contender.Subject;
import io.tamis.bench.compare.peers.Peers;
import io.tamis.bench.results.Setting;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterRegistry;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.LiveFilterProvider;
import io.tamis.spi.internal.table.Kernels;
import java.lang.reflect.Array;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The timed loops, which are the same for every contender. Each {@link LaneLoader} has a copy of this class. */
public final class FilterLane implements Lane {
    private final Recipe recipe;
    private final long seed;
    private final Function<FilterSpec, Subject> create;
    private final Function<FilterSpec, Build> startBuild;

    private @Nullable Subject subject;
    private @Nullable Build build;

    /** They call before the first lookup, which is never a timed one. */
    private boolean otherCallersDue;

    public FilterLane(Recipe recipe, long seed) {
        this.recipe = recipe;
        this.seed = seed;
        if (recipe.provider()) {
            FilterRegistry registry = FilterRegistry.of(getClass().getClassLoader());
            FilterProvider provider = registry.provider(recipe.source());
            requireFromItsBuild(provider);
            if (recipe.inRealProgram()) {
                RealProgram.useEveryVariant(registry);
                otherCallersDue = true;
            }
            create = spec -> new ProviderSubject(((LiveFilterProvider) provider).create(spec));
            startBuild = spec -> Build.of(provider.builder(spec));
        } else {
            Contender library = Peers.find(recipe.source()).orElse(Floor.CONTENDER);
            create = library::create;
            startBuild = library::startBuild;
        }
    }

    /** This build's jars lie behind the other's, and would stand in for a variant that it lacks. */
    private void requireFromItsBuild(FilterProvider provider) {
        URI jar = URI.create(provider.getClass()
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString());
        if (!recipe.build().isEmpty() && !Path.of(jar).startsWith(recipe.build())) {
            throw new IllegalArgumentException(recipe.build() + " has no variant named " + provider.name());
        }
    }

    @Override
    public void start(long keys) {
        subject = null;
        FilterSpec spec = spec(recipe, keys, seed);
        if (recipe.builtOnce()) {
            build = startBuild.apply(spec);
        } else {
            subject = create.apply(spec);
        }
    }

    /** The request for a filter that will get this many keys. A seeded hash secret stands for a random one. */
    static FilterSpec spec(Recipe recipe, long keys, long seed) {
        byte[] secret = ByteBuffer.allocate(16).putLong(seed).putLong(~seed).array();
        boolean keyed = recipe.settings() == Setting.DEFAULTS || !recipe.provider();
        FilterSpec spec = FilterSpec.of(Math.max(1, keys / recipe.growth()), recipe.targetFpr())
                .withHasher(keyed ? KeyHasher.keyed(secret) : KeyHasher.fast());
        for (Map.Entry<String, String> option : recipe.options().entrySet()) {
            spec = spec.withOption(option.getKey(), option.getValue());
        }
        return recipe.settings() == Setting.FASTEST ? spec.singleThreaded() : spec;
    }

    @Override
    public int add(Object block, boolean batch) {
        if (build != null) {
            if (block instanceof long[] numbers) {
                build.addAll(numbers);
            } else {
                build.addAll((String[]) block);
            }
            return Array.getLength(block);
        }
        if (block instanceof long[] numbers) {
            return batch ? filter().addAll(numbers) : addEach(filter(), numbers);
        }
        return batch ? filter().addAll((String[]) block) : addEach(filter(), (String[]) block);
    }

    @Override
    public void finish() {
        if (build != null) {
            subject = build.finish();
            build = null;
        }
    }

    @Override
    public int lookUp(Object block, boolean batch, boolean[] answers) {
        if (block instanceof long[] numbers) {
            if (otherCallersDue) {
                otherCallersDue = false;
                RealProgram.callFromElsewhere(filter().view().orElseThrow(), numbers);
            }
            return batch ? filter().mightContainEach(numbers, answers) : lookUpEach(filter(), numbers);
        }
        return batch ? filter().mightContainEach((String[]) block, answers) : lookUpEach(filter(), (String[]) block);
    }

    @Override
    public int remove(Object block) {
        return block instanceof long[] numbers ? removeEach(filter(), numbers) : removeEach(filter(), (String[]) block);
    }

    @Override
    public long bits() {
        return filter().bits();
    }

    @Override
    public boolean usesVectors() {
        return Kernels.name().equals("vector");
    }

    private Subject filter() {
        return Objects.requireNonNull(subject, "a lane is filled first");
    }

    private static int addEach(Subject filter, long[] keys) {
        int count = 0;
        for (long key : keys) {
            count += filter.add(key) ? 1 : 0;
        }
        return count;
    }

    private static int addEach(Subject filter, String[] keys) {
        int count = 0;
        for (String key : keys) {
            count += filter.add(key) ? 1 : 0;
        }
        return count;
    }

    private static int lookUpEach(Subject filter, long[] keys) {
        int count = 0;
        for (long key : keys) {
            count += filter.mightContain(key) ? 1 : 0;
        }
        return count;
    }

    private static int lookUpEach(Subject filter, String[] keys) {
        int count = 0;
        for (String key : keys) {
            count += filter.mightContain(key) ? 1 : 0;
        }
        return count;
    }

    private static int removeEach(Subject filter, long[] keys) {
        int count = 0;
        for (long key : keys) {
            count += filter.remove(key) ? 1 : 0;
        }
        return count;
    }

    private static int removeEach(Subject filter, String[] keys) {
        int count = 0;
        for (String key : keys) {
            count += filter.remove(key) ? 1 : 0;
        }
        return count;
    }
}
