package io.tamis.tck;

import io.tamis.spi.ClearableFilter;
import io.tamis.spi.DeletableFilter;
import io.tamis.spi.ExceptingBuilder;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.IntersectableFilter;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.LiveFilterProvider;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.ResizableFilter;
import io.tamis.spi.UpdatableProvider;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The provider under test, with the options it is tested with. */
record Subject(
        FilterProvider provider, UnaryOperator<FilterSpec> customizer, boolean pinsShape, Optional<Path> savedFile) {

    static final double USUAL_FPR = 0.01;

    /** Time stands still, so that a slow machine expires nothing. */
    static final Clock CLOCK = Clock.fixed(Instant.parse("2025-01-01T00:00:00Z"), ZoneOffset.UTC);

    static byte[] secret(long seed) {
        return ByteBuffer.allocate(16).putLong(seed).putLong(~seed).array();
    }

    static KeyHasher hasher(long seed) {
        return KeyHasher.keyed(secret(seed));
    }

    boolean has(Capability capability) {
        return switch (capability) {
            case ADD -> is(MembershipFilter.class);
            case DELETE -> is(DeletableFilter.class);
            case MERGE -> is(MergeableFilter.class);
            case INTERSECT -> is(IntersectableFilter.class);
            case CLEAR -> is(ClearableFilter.class);
            case INSTALLED ->
                Filters.providers().stream().anyMatch(installed -> installed.getClass() == provider.getClass());
            case SERIALIZE -> holding(spec(1), new long[0]) instanceof Serializable;
            case RESIZE -> is(ResizableFilter.class);
            case EXPIRE -> is(ExpiringFilter.class);
            case EXCEPT -> provider.builder(spec(1)) instanceof ExceptingBuilder;
            case UPDATE -> provider instanceof UpdatableProvider;
            case SPAN ->
                is(ExpiringFilter.class)
                        && create(spec(1), ExpiringFilter.class).span().isPresent();
            case GROW -> is(MembershipFilter.class) && accepts(spec(1_000).withMaxKeys(64_000));
            case FREE_SHAPE -> !pinsShape;
            case SAVED_FILE -> savedFile.isPresent();
        };
    }

    private boolean is(Class<?> type) {
        return type.isAssignableFrom(provider.filterType());
    }

    boolean accepts(FilterSpec spec) {
        try {
            provider.plan(spec);
            return true;
        } catch (IllegalArgumentException refused) {
            return false;
        }
    }

    /** Equal arguments give specs with equal hashers. */
    FilterSpec spec(long keys) {
        return spec(keys, USUAL_FPR);
    }

    FilterSpec spec(long keys, double fpr) {
        return customize(FilterSpec.of(keys, fpr));
    }

    FilterSpec customize(FilterSpec spec) {
        return customizer.apply(spec.withHasher(hasher(0)).withClock(CLOCK));
    }

    Storage storage() {
        return new Storage(provider);
    }

    /** Saves a filter and loads it again. */
    FilterView reloaded(FilterView filter) throws IOException {
        return storage().load(storage().save(filter));
    }

    FilterPlan plan(FilterSpec spec) {
        return provider.plan(spec);
    }

    /** The rate that a filter of this spec may not exceed while it holds this many keys. */
    double promisedFpr(FilterSpec spec, long keys) {
        return pinsShape ? plan(spec).fprAt(keys) * (1 + RateSample.MODEL_TOLERANCE) : spec.targetFpr();
    }

    MembershipFilter create(FilterSpec spec) {
        return allocating(spec, () -> ((LiveFilterProvider) provider).create(spec));
    }

    /** Without this, the test engine ends at the error, and says neither which property nor which spec it was. */
    private <R> R allocating(FilterSpec spec, Supplier<R> work) {
        try {
            return work.get();
        } catch (OutOfMemoryError e) {
            throw new AssertionError(
                    "the plan for " + spec + " has " + plan(spec).bits() + " bits, which is too large to"
                            + " allocate. If that is more than it needs, mend the sizing; otherwise raise -Xmx.",
                    e);
        }
    }

    <F extends MembershipFilter> F create(FilterSpec spec, Class<F> type) {
        return type.cast(create(spec));
    }

    MembershipFilter filled(FilterSpec spec, long[] hashes) {
        MembershipFilter filter = create(spec);
        filter.addHashes(hashes, 0, hashes.length);
        return filter;
    }

    FilterView built(FilterSpec spec, long[] hashes) {
        return allocating(spec, () -> {
            FilterBuilder builder = provider.builder(spec);
            builder.addHashes(hashes, 0, hashes.length);
            return builder.build();
        });
    }

    /** A live filter where the variant has one, or else a built one. */
    FilterView holding(FilterSpec spec, long[] hashes) {
        return has(Capability.ADD) ? filled(spec, hashes) : built(spec, hashes);
    }

    /** Those of the accepted adds, oldest first, that the filter still has to find. */
    long[] remembered(FilterSpec spec, long[] accepted) {
        int oldest = has(Capability.EXPIRE) ? (int) Math.max(0, accepted.length - spec.keys()) : 0;
        return Arrays.copyOfRange(accepted, oldest, accepted.length);
    }
}
