package io.tamis.bench.plan;

import java.util.Locale;

/** What a contender's filters can do, and so which studies it can enter. */
public enum Capability {
    /** Takes keys one at a time after it is made. */
    ADD,
    /** Removes keys. */
    DELETE,
    /** Merges with another filter. */
    MERGE,
    /** Changes its size on request. */
    RESIZE,
    /** Holds its target beyond the planned keys, by itself or given {@code FilterSpec.withMaxKeys}. */
    GROW,
    /** Forgets old keys by design. */
    EXPIRE,
    /** Safe for concurrent writers, unless the spec says {@code singleThreaded()}. */
    THREAD_SAFE,
    /** Hashes strings itself. Other contenders take strings too, hashed to a {@code long} by the suite. */
    STRINGS,
    /** Has calls of its own for many keys at once. Other contenders answer a batch with a loop. */
    BATCH;

    /** The word in {@link ContenderInfo#capabilities()}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
