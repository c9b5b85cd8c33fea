package io.tamis.spi.internal.table;

import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.time.Clock;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** Tells the caller's own clock, such as event time, from one for which the system's can stand in after a load. */
public final class Clocks {
    /** A clock of our own that tells the time of day, as a journal's does. */
    public interface TimeOfDay extends InstantSource {}

    private Clocks() {}

    public static boolean isCallers(InstantSource clock) {
        return !(clock.equals(InstantSource.system())
                || clock instanceof TimeOfDay
                || (clock instanceof Clock zoned && zoned.equals(Clock.system(zoned.getZone()))));
    }

    /** Tells whether a filter of this spec would lose keys under the system's clock. */
    public static boolean isNeeded(FilterProvider provider, FilterSpec spec) {
        return ExpiringFilter.class.isAssignableFrom(provider.filterType()) && isCallers(spec.clock());
    }

    /** Returns the caller's clock, or null for the time of day. */
    public static @Nullable InstantSource toSerialize(InstantSource clock) throws NotSerializableException {
        if (!isCallers(clock)) {
            return null;
        }
        if (clock instanceof Serializable) {
            return clock;
        }
        throw new NotSerializableException("the clock " + clock.getClass().getName() + " is not Serializable, and keys"
                + " would expire at the wrong time without it. Make it Serializable, or use FilterFiles.toBytes(filter)"
                + " and FilterFiles.reader().clock(clock).fromBytes(bytes).");
    }
}
