package io.tamis.spi;

/**
 * Makes the small update that takes a shipped filter from one list to the next. {@link Filters#patch} applies it.
 *
 * <pre>{@code
 * UpdateBuilder diff = Filters.diff(blocked);
 * diff.oldKeys().addAll(monday);
 * diff.newKeys().addAll(tuesday);
 * diff.exceptions().addAll(popular);
 * byte[] update = diff.build();
 * }</pre>
 *
 * <p>The patched filter reports every key of the new list, no exception, and no key that only the old list has. Keys that
 * earlier updates delisted are ordinary absent keys. Each update raises the false-positive rate a little, up to 1.25 times
 * the target, and {@link FilterView#stats()} gives the true one.
 *
 * <p>Lists may have repeats. Several threads may add unless the filter's spec is single-threaded.
 */
public interface UpdateBuilder {
    /**
     * Returns where the list goes that the filter holds now. Another list is refused with an {@link
     * IllegalArgumentException}, at the first exception or by {@link #build()}.
     */
    KeySink oldKeys();

    /** Returns where the whole new list goes. */
    KeySink newKeys();

    /**
     * Returns where all exceptions go, after both lists and by the rules of {@link ExceptingBuilder#exceptions()}. They may
     * differ from the filter's, and a filter that has none may get some.
     */
    KeySink exceptions();

    /**
     * Returns the update. No add may be in flight; later ones throw {@link IllegalStateException}.
     *
     * @throws FilterFullException if the false-positive rate would get too high, so that a new full file is due
     * @throws IllegalStateException if the filter has exceptions and none were given
     */
    byte[] build();
}
