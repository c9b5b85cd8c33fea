package io.tamis.spi.internal.table;

import io.tamis.spi.FilterView;
import io.tamis.spi.KeyForm;
import io.tamis.spi.ResizableFilter;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The reasons for which any variant refuses a merge, each with its cure. */
public final class MergeRules {
    private MergeRules() {}

    /** Returns what keeps two filters from merging whatever their shapes are. */
    public static Optional<String> conflict(FilterView ours, FilterView theirs) {
        if (!theirs.variant().equals(ours.variant())) {
            return Optional.of(
                    "the other filter's variant is " + theirs.variant() + ". Both must be " + ours.variant() + ".");
        }
        KeyForm form = ours.hasher().keyForm();
        KeyForm theirForm = theirs.hasher().keyForm();
        if (!form.fits(theirForm)) {
            return Optional.of("the filters have different key forms (\"" + form + "\" and \"" + theirForm
                    + "\"), so the keys of one would not be found in the other. Create both from one FilterSpec.");
        }
        if (!theirs.hasher().equals(ours.hasher())) {
            String first = ours.hasher().toString();
            String second = theirs.hasher().toString();
            return Optional.of("the filters were hashed with different secrets or hashers ("
                    + (first.equals(second)
                            ? "both " + first + ", each with a secret of its own"
                            : first + " and " + second)
                    + "). Create both from one FilterSpec, or give both the same KeyHasher.keyed(secret).");
        }
        return Optional.empty();
    }

    /** Names the fields in which the other layout differs from that of the filter. */
    public static Optional<String> layoutConflict(FilterView filter, Map<String, Long> ours, Map<String, Long> theirs) {
        String differences = new TreeMap<>(ours)
                .entrySet().stream()
                        .filter(field -> !field.getValue().equals(theirs.get(field.getKey())))
                        .map(field ->
                                field.getKey() + " (" + field.getValue() + " and " + theirs.get(field.getKey()) + ")")
                        .collect(Collectors.joining(", "));
        if (differences.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of("the filters differ in " + differences + ". Create both from one FilterSpec, planned"
                + " for the union, or one from the other's spec()."
                + (filter instanceof ResizableFilter ? " If one was resized, resize the other alike." : ""));
    }
}
