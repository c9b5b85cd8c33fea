package io.tamis.cli.filters;

import io.tamis.cli.console.Console;
import io.tamis.cli.console.Text;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterHeader;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterView;
import io.tamis.spi.MergeableFilter;
import org.jspecify.annotations.Nullable;

/** An opened filter file. */
record SavedFilter(String name, FilterHeader header, FilterProvider variant, FilterView filter) {
    /** Refuses a variant that does not merge. */
    void requireMergeableVariant() {
        if (!Capabilities.is(variant, MergeableFilter.class)) {
            throw new IllegalArgumentException(name + " is a " + variant.name()
                    + " filter, and those can't be merged. Build one filter from all the keys.");
        }
    }

    /** Says so if this is a filter that forgets, and has nothing left. It may take a pass over the filter. */
    void noteIfExpired(Console console) {
        if (Capabilities.is(variant, ExpiringFilter.class) && filter.stats().keys() == 0) {
            console.note(name + " holds no keys now. A " + variant.name() + " filter goes on forgetting in its file, so"
                    + " any that it had have expired.");
        }
    }

    /** The type in which to hash keys for this filter. What the file records outranks what the user asked for. */
    KeyType keyType(@Nullable KeyType asked) {
        String label = header.keyType().orElse(null);
        KeyType recorded = label == null ? null : KeyType.named(label);
        if (recorded != null && asked != null && recorded != asked) {
            throw new IllegalArgumentException(name + " holds keys of type " + label + ", not " + asked
                    + ". Leave --type out: the file records it.");
        }
        if (label != null && recorded == null && asked == null) {
            throw new IllegalArgumentException(name + " holds keys of type " + Text.quote(label) + ", which is not"
                    + " known here. If they were hashed as a string, a long or an int, say so with --type.");
        }
        return recorded != null ? recorded : asked != null ? asked : KeyType.STRING;
    }
}
