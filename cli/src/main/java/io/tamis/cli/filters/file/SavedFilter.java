package io.tamis.cli.filters.file;

import static java.util.stream.Collectors.joining;

import io.tamis.cli.console.Console;
import io.tamis.cli.console.Text;
import io.tamis.cli.filters.facts.Capabilities;
import io.tamis.cli.filters.facts.Facts;
import io.tamis.cli.keys.KeyForm;
import io.tamis.cli.keys.KeyType;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterHeader;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterRegistry;
import io.tamis.spi.FilterView;
import io.tamis.spi.MergeableFilter;
import java.io.IOException;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** An opened filter file. It has a stamp if it is mapped. */
public record SavedFilter(
        String name,
        FilterHeader header,
        FilterProvider variant,
        FilterView filter,
        @Nullable FileStamp stamp) {
    public Facts facts() {
        return Facts.of(name, variant, filter, header.keyType().orElse(null), header.labels());
    }

    /** Does the work, and fails if its result can't be trusted because the file was written to meanwhile. */
    public <T> T read(IOSupplier<T> work) throws IOException {
        return stamp == null ? work.get() : stamp.guard(work);
    }

    /** Refuses a filter that can't add or remove keys, and names the variants that can. */
    public void require(Class<? extends FilterView> type, String verb, FilterRegistry registry) {
        if (!Capabilities.is(variant, type)) {
            String able = registry.providers().stream()
                    .filter(other -> Capabilities.is(other, type))
                    .map(FilterProvider::name)
                    .collect(joining(", "));
            throw new IllegalArgumentException(name + " is a " + variant.name() + " filter, and those can't " + verb
                    + " keys. Build it again with a --variant that can: " + able + ".");
        }
        if (header.sharesEntries()) {
            throw new IllegalArgumentException(name + " can only be queried, since two of its keys may share an entry."
                    + " Build it again without --count, or with --distinct.");
        }
    }

    /** The form of this filter's keys. An option that it was not built with is refused. */
    public KeyForm formToChange(KeyForm asked) {
        KeyForm recorded = FormLabels.read(header.labels());
        KeyForm extra = new KeyForm(asked.ignoreCase() && !recorded.ignoreCase(), asked.nfc() && !recorded.nfc());
        if (!extra.flags().isEmpty()) {
            throw new IllegalArgumentException(name + " was not built with " + extra.flags() + ", so keys would be"
                    + " missed. Leave that out, or build the filter again with it.");
        }
        return recorded;
    }

    /** As {@link #formToChange}, but takes the user's word for an {@code --nfc} that may not have been recorded. */
    public KeyForm form(KeyForm asked) {
        boolean mayBeUnrecorded = asked.nfc() && !FormLabels.hasSeparateAccents(header.labels());
        KeyForm recorded = formToChange(new KeyForm(asked.ignoreCase(), asked.nfc() && !mayBeUnrecorded));
        return new KeyForm(recorded.ignoreCase(), recorded.nfc() || mayBeUnrecorded);
    }

    /** As {@link #keyType}, but never guesses: keys of the wrong type would spoil the filter for good. */
    public KeyType keyTypeToChange(@Nullable KeyType asked) {
        if (header.keyType().isEmpty() && asked == null) {
            throw new IllegalArgumentException(
                    name + " records no key type. Say what its keys are, with --type string, long or int.");
        }
        return keyType(asked);
    }

    /** Refuses a variant that does not merge. */
    public void requireMergeableVariant() {
        if (!Capabilities.is(variant, MergeableFilter.class)) {
            throw new IllegalArgumentException(name + " is a " + variant.name()
                    + " filter, and those can't be merged. Build one filter from all the keys.");
        }
    }

    /** Says so if this is a filter that forgets, and has nothing left. It may take a pass over the filter. */
    public void noteIfExpired(Console console) {
        if (Capabilities.is(variant, ExpiringFilter.class) && filter.stats().keys() == 0) {
            console.note(name + " holds no keys now. A " + variant.name() + " filter goes on forgetting in its file, so"
                    + " any that it had have expired.");
        }
    }

    /** The type in which to hash keys for this filter. What the file records outranks what the user asked for. */
    public KeyType keyType(@Nullable KeyType asked) {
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
