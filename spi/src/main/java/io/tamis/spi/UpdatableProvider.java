package io.tamis.spi;

import java.io.IOException;

/**
 * A variant whose frozen filters take small updates. Users go through {@link Filters#diff} and {@link Filters#patch},
 * which state the contract. The bytes of an update are the variant's own.
 */
public interface UpdatableProvider extends FilterProvider {
    /** Tells whether a filter of this variant has exceptions, which each of its updates must then be given. */
    boolean hasExceptions(FilterView filter);

    /** Starts an update for a filter of this variant. */
    UpdateBuilder diff(FilterView filter);

    /** Returns the filter that an update makes of this one, which stays as it is. */
    FilterView patch(FilterView filter, byte[] update) throws IOException;
}
