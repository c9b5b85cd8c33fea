package io.tamis.spi;

/**
 * Collects a set of keys once and freezes it. Every variant has one, and repeats are welcome in any number.
 *
 * <pre>{@code
 * FilterBuilder builder = Filters.builder("fuse", FilterSpec.of(keys.length, 0.01));
 * builder.addAll(keys);
 * FilterView blocked = builder.build();
 * }</pre>
 *
 * <p>Several threads may add unless the spec is {@linkplain FilterSpec#singleThreaded() single-threaded}.
 */
public interface FilterBuilder extends KeySink {
    /** Returns the frozen filter. No add may be in flight; later ones throw {@link IllegalStateException}. */
    FilterView build();
}
