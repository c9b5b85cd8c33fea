package io.tamis.bench.compare.contender;

import io.tamis.bench.plan.Capability;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import java.util.Optional;

/**
 * One filter under measurement, driven by raw keys so that hashing counts for every contender. A call that its
 * contender lacks the {@link Capability} for throws.
 */
public interface Subject {
    boolean mightContain(long key);

    default boolean mightContain(String key) {
        return mightContain(asLong(key));
    }

    /** Adds a key, and returns false if the filter refused it. */
    default boolean add(long key) {
        throw lacks(Capability.ADD);
    }

    default boolean add(String key) {
        return add(asLong(key));
    }

    /** Removes one copy of a key, and returns false if the filter does not hold it. */
    default boolean remove(long key) {
        throw lacks(Capability.DELETE);
    }

    default boolean remove(String key) {
        return remove(asLong(key));
    }

    /** Adds keys up to the first refusal, and returns how many went in. */
    default int addAll(long[] keys) {
        int accepted = 0;
        while (accepted < keys.length && add(keys[accepted])) {
            accepted++;
        }
        return accepted;
    }

    default int addAll(String[] keys) {
        int accepted = 0;
        while (accepted < keys.length && add(keys[accepted])) {
            accepted++;
        }
        return accepted;
    }

    /** Answers for each key, and returns how many answers are true. */
    default int mightContainEach(long[] keys, boolean[] answers) {
        int found = 0;
        for (int i = 0; i < keys.length; i++) {
            answers[i] = mightContain(keys[i]);
            found += answers[i] ? 1 : 0;
        }
        return found;
    }

    default int mightContainEach(String[] keys, boolean[] answers) {
        int found = 0;
        for (int i = 0; i < keys.length; i++) {
            answers[i] = mightContain(keys[i]);
            found += answers[i] ? 1 : 0;
        }
        return found;
    }

    /** How many of these keys the filter reports. */
    default int count(long[] keys) {
        return mightContainEach(keys, new boolean[keys.length]);
    }

    default int count(String[] keys) {
        return mightContainEach(keys, new boolean[keys.length]);
    }

    /**
     * Takes in the keys of another filter of the same contender, and returns false if they do not fit.
     *
     * @throws IllegalArgumentException if the two are not compatible
     */
    default boolean merge(Subject other) {
        throw lacks(Capability.MERGE);
    }

    /**
     * Resizes to hold this many keys.
     *
     * @throws IllegalArgumentException if the filter refuses
     */
    default void resize(long keys) {
        throw lacks(Capability.RESIZE);
    }

    /** Its size as its library states it. For an exact set, its size on the heap with the keys. */
    long bits();

    /** The library's own object, whose graph is the true heap footprint. */
    Object delegate();

    /** The filter behind a provider's subject, for studies that need the SPI. */
    default Optional<FilterView> view() {
        return Optional.empty();
    }

    /** How a string reaches a library that takes only {@code long} keys: as its XXH3 hash. */
    static long asLong(String key) {
        return KeyHasher.fast().hash(key);
    }

    private IllegalStateException lacks(Capability capability) {
        return new IllegalStateException(delegate().getClass().getSimpleName() + " lacks the capability " + capability);
    }
}
