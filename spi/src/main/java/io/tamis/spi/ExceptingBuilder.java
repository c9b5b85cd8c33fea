package io.tamis.spi;

/**
 * A builder that also takes <i>exceptions</i>: keys that the filter must never report. A variant has this capability if
 * its builders are of this type, as those of {@code ribbon} are.
 *
 * <pre>{@code
 * ExceptingBuilder builder = Filters.builder("ribbon", FilterSpec.of(listed.length, 0.01), ExceptingBuilder.class);
 * builder.addAll(listed);
 * builder.exceptions().addAll(popular);
 * FilterView blocked = builder.build();
 * }</pre>
 */
public interface ExceptingBuilder extends FilterBuilder {
    /**
     * The target false-positive rate that promises nothing. With it, a filter is as small as it can be while it is exact
     * for its keys and its exceptions. It may report any other key, and takes no updates.
     */
    double ANY_FPR = 1 - 0x1p-53;

    /**
     * Returns where the exceptions go, in any number and with any repeats. Memory does not grow with them, so they can be
     * streamed. The first one ends the list: after it, adding a key throws {@link IllegalStateException}. An exception
     * that is on the list throws {@link ConflictingKeyException}.
     *
     * @throws IllegalStateException if the spec has a memory budget in place of a target false-positive rate
     */
    KeySink exceptions();
}
