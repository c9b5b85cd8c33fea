package io.tamis.spi;

import java.time.Duration;
import java.util.Optional;

/**
 * A filter that forgets. It finds every key of the last window, and forgets a key at the latest two windows after its
 * last add. {@code addIfAbsent} renews a key and counts as an add.
 *
 * <pre>{@code
 * FilterSpec spec = FilterSpec.of(1_000_000, 0.01).withOption("span", "10min");
 * ExpiringFilter recent = Filters.create("window", spec, ExpiringFilter.class);
 * }</pre>
 *
 * <p>As safe across threads as any {@link MembershipFilter}.
 */
public interface ExpiringFilter extends MembershipFilter {
    /** Returns the length of a window in adds or, if it has a {@link #span()}, the adds planned for one span. */
    long windowAdds();

    /** Returns the length of a window in time, or nothing if it is measured in adds. */
    Optional<Duration> span();
}
