package io.tamis.spi;

/** A variant whose filters take keys while they answer lookups. */
public interface LiveFilterProvider extends FilterProvider {
    /** Returns an empty filter of {@link #filterType()}. Refuses the specs that {@link #plan} refuses. */
    MembershipFilter create(FilterSpec spec);
}
