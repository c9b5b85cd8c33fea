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
    /**
     * Declares that no key will be added twice, and returns this builder. Call it before the first key.
     *
     * <p>It matters to a deletable variant. That finds repeats by the hashes of the first two million keys, in up to 30 MB.
     * Beyond those it skips every key that the filter already reports, and its result may {@linkplain
     * FilterView#sharesEntries() share entries}. With this call it does neither, and stores every key. A key that does
     * come twice is stored twice, and counts twice toward the planned keys.
     */
    FilterBuilder assumeDistinct();

    /** Returns the frozen filter. No add may be in flight; later ones throw {@link IllegalStateException}. */
    FilterView build();
}
