package io.tamis.spi;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The state of a filter at one moment. Immutable, and equal by value.
 *
 * <pre>{@code
 * if (filter.stats().overfilled()) {
 *     rebuild();
 * }
 * }</pre>
 */
public final class FilterStats {
    private final long bits;
    private final long keys;
    private final long capacity;
    private final double expectedFpr;
    private final boolean overfilled;

    private FilterStats(long bits, long keys, long capacity, double expectedFpr, boolean overfilled) {
        this.bits = bits;
        this.keys = keys;
        this.capacity = capacity;
        this.expectedFpr = expectedFpr;
        this.overfilled = overfilled;
    }

    /** For providers: gathers the figures that the getters describe. */
    public static FilterStats of(long bits, long keys, long capacity, double expectedFpr, boolean overfilled) {
        return new FilterStats(bits, keys, capacity, expectedFpr, overfilled);
    }

    /** Returns the size of the storage, in bits. */
    public long bits() {
        return bits;
    }

    /** Returns the number of keys, estimated where it can't be exact. Deletable filters count copies. */
    public long keys() {
        return keys;
    }

    /** Returns the number of keys that the filter is planned for at its present size. */
    public long capacity() {
        return capacity;
    }

    /** Returns the false-positive rate that follows from the present contents. */
    public double expectedFpr() {
        return expectedFpr;
    }

    /** Tells whether the filter holds more than it is planned for, beyond what chance explains in an estimate. */
    public boolean overfilled() {
        return overfilled;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FilterStats that
                && bits == that.bits
                && keys == that.keys
                && capacity == that.capacity
                && Double.compare(expectedFpr, that.expectedFpr) == 0
                && overfilled == that.overfilled;
    }

    @Override
    public int hashCode() {
        return Objects.hash(bits, keys, capacity, expectedFpr, overfilled);
    }

    @Override
    public String toString() {
        return "FilterStats[bits=" + bits + ", keys=" + keys + ", capacity=" + capacity + ", expectedFpr=" + expectedFpr
                + ", overfilled=" + overfilled + "]";
    }
}
