package io.tamis.bench.compare.contender;

import io.tamis.bench.plan.Capability;
import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.ContenderInfo.Kind;
import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A named way to make filters: a provider with a preset, another library, an exact set or a flawed filter.
 *
 * <p>A {@link FilterSpec} states the request for all of them. Those that are not providers read its keys and target
 * rate, and take their seed, if they have one, from its hasher: filters made from one spec can be merged, and a new
 * hash secret gives an independent trial.
 */
public interface Contender {
    /** Unique in a run, such as {@code bloom}, {@code cuckoo/semi-sorted} or {@code guava}. */
    String name();

    /** The Maven coordinates or the name of the library. */
    String library();

    /** One line on what it is. */
    String description();

    Kind kind();

    Set<Capability> capabilities();

    default boolean can(Capability capability) {
        return capabilities().contains(capability);
    }

    /** How the results describe it. */
    default ContenderInfo info() {
        List<String> can = capabilities().stream()
                .filter(each -> each != Capability.STRINGS && each != Capability.BATCH)
                .sorted()
                .map(Capability::toString)
                .toList();
        return new ContenderInfo(name(), library(), kind(), description(), can);
    }

    /** Why it cannot make a filter for this spec on this JVM, or empty if it can. */
    default Optional<String> refusal(FilterSpec spec) {
        return Optional.empty();
    }

    /**
     * Its own theory of size and rate. Only providers have one.
     *
     * @throws IllegalArgumentException if there is a {@link #refusal}
     */
    default Optional<FilterPlan> plan(FilterSpec spec) {
        return Optional.empty();
    }

    /**
     * Whether it sizes itself to meet the spec's target rate. False for a library with a fixed fingerprint, whose rate
     * is what it is.
     */
    default boolean followsTarget() {
        return true;
    }

    /** Whether it grows only when its spec says how far, with {@code withMaxKeys}. */
    default boolean needsMaxKeys() {
        return false;
    }

    /** Whether an add may be refused once the filter is full. */
    default boolean refusesWhenFull(FilterSpec spec) {
        return plan(spec).map(FilterPlan::refusesWhenFull).orElse(false);
    }

    /** Flags that a forked JVM of this Java version needs to run it as its library intends. */
    default List<String> jvmFlags(int javaVersion) {
        return List.of();
    }

    /** Whether an empty filter is sure to take its planned keys. If not, only a build is timed. */
    default boolean fillsByAdding() {
        return can(Capability.ADD);
    }

    /** A build that takes the spec's keys in pieces, so that no caller has to hold them all. */
    default Build startBuild(FilterSpec spec) {
        return Build.fromArray(this, spec);
    }

    /** An empty filter. Needs {@link Capability#ADD}. */
    default Subject create(FilterSpec spec) {
        throw new IllegalStateException(name() + " is built once from all its keys and takes no adds");
    }

    /**
     * A filter that holds these distinct keys. Every contender can do this. With {@link Capability#ADD} the filter is
     * still live; without, it only answers lookups.
     *
     * @throws IllegalStateException if a key was refused
     */
    default Subject build(FilterSpec spec, long[] keys) {
        Subject subject = create(spec);
        requireAll(subject.addAll(keys), keys.length);
        return subject;
    }

    /** As {@link #build(FilterSpec, long[])}. */
    default Subject build(FilterSpec spec, String[] keys) {
        if (!can(Capability.STRINGS)) {
            return build(spec, Arrays.stream(keys).mapToLong(Subject::asLong).toArray());
        }
        Subject subject = create(spec);
        requireAll(subject.addAll(keys), keys.length);
        return subject;
    }

    private void requireAll(int accepted, int offered) {
        if (accepted < offered) {
            throw new IllegalStateException(name() + " refused a key after " + accepted + " of " + offered);
        }
    }
}
