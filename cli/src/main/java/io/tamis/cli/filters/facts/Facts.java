package io.tamis.cli.filters.facts;

import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Units;
import io.tamis.cli.console.Console;
import io.tamis.cli.console.Text;
import io.tamis.spi.ExceptingBuilder;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterStats;
import io.tamis.spi.FilterView;
import io.tamis.spi.UpdatableProvider;
import io.tamis.spi.internal.file.FormFields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the commands tell of a filter. The labels are all that its file has, or would have. */
public record Facts(
        String file,
        FilterProvider variant,
        FilterSpec spec,
        FilterStats stats,
        boolean sharesEntries,
        Map<String, String> labels) {
    /**
     * The logarithm of a full filter's rate scatters around its plan by about 3 / sqrt(keys) at 1%, and twice that at
     * 1e-8. Beyond this many of 1 / sqrt(keys), it is no chance.
     */
    private static final double RATE_SCATTER = 25;

    private static final String NO_TARGET =
            "any: it is exact for its keys and exceptions, and promises nothing for others";

    public static Facts of(String file, FilterProvider variant, FilterView filter, Map<String, String> labels) {
        FormFields fields = new FormFields("", labels).including(filter.spec().keyForm());
        return new Facts(file, variant, filter.spec(), filter.stats(), filter.sharesEntries(), fields.labels());
    }

    /** Whether the rate is above the target by more than that of a filter that was filled as planned may be. */
    public boolean overTarget() {
        double excess = stats.expectedFpr() / spec.targetFpr();
        if (variant instanceof UpdatableProvider) {
            return stats.overfilled(); // updates have an allowance above the target
        }
        return excess > 1
                && (stats.overfilled()
                        || Math.log(excess) > RATE_SCATTER / Math.sqrt((double) Math.max(1, stats.keys())));
    }

    /** Whether it was built with {@code --fpr any}. */
    private boolean hasNoTarget() {
        return spec.targetFpr() == ExceptingBuilder.ANY_FPR;
    }

    /** Whether it is over its target, and its options keep it from that even with no more than its planned keys. */
    public boolean missesTargetByOptions() {
        return overTarget() && !spec.options().isEmpty() && variant.plan(spec).fprAt(spec.keys()) > spec.targetFpr();
    }

    /** Whether it is over its target because of its keys, and not merely because of its options. */
    public boolean holdsTooMany() {
        return overTarget() && (stats.overfilled() || !missesTargetByOptions());
    }

    /** The start of a sentence about a filter that is overfilled or over its target; null for any other. */
    @Nullable
    public String trouble() {
        String rates = "its expected false-positive rate is " + Quantities.rate(stats.expectedFpr())
                + " against a target of " + Quantities.rate(spec.targetFpr());
        if (missesTargetByOptions()) {
            return "over its target, since its options (" + Listing.pairs(spec.options()) + ") fix its shape: " + rates;
        }
        if (stats.overfilled()) {
            return "overfilled: it holds about " + Text.count(stats.keys(), "key") + " with room planned for "
                    + Text.count(stats.capacity()) + ", and " + rates;
        }
        return overTarget() ? "over its target: " + rates : null;
    }

    /** Warns of a filter that is overfilled or over its target. The advice is empty, or a sentence after a space. */
    public void warnOfTrouble(Console console, String advice) {
        if (trouble() != null) {
            console.warn("the filter is " + trouble() + "." + advice);
        }
    }

    /** Some variants only estimate their keys, so a caller that has counted them gives the number. */
    public String summary(OptionalLong counted) {
        String keys = counted.isPresent()
                ? Text.count(counted.getAsLong(), "distinct key")
                : "about " + Text.count(stats.keys(), "key");
        return Text.oneLine(file + ": " + variant.name() + ", " + keys + ", capacity " + Text.count(stats.capacity())
                + ", " + size(counted.orElse(stats.keys())) + ", expected false-positive rate "
                + Quantities.rate(stats.expectedFpr()));
    }

    public Listing listing() {
        return new Listing("")
                .add("file", file)
                .add("variant", variant.name())
                .add("parameters", Listing.pairs(variant.plan(spec).parameters()))
                .add("options", Listing.pairs(spec.options()))
                .add("can", capabilities().isEmpty() ? "only be read" : String.join(", ", capabilities()))
                .add("hasher", spec.hasher().toString())
                .add("key type", spec.keyForm().type().orElse("not recorded"))
                .add("labels", Listing.pairs(labels))
                .add("size", size(stats.keys()))
                .add("keys", "about " + Text.count(stats.keys()))
                .add("capacity", Text.count(stats.capacity()))
                .add("grows to", spec.maxKeys() > stats.capacity() ? Text.count(spec.maxKeys()) : "")
                .add("fill", Quantities.rate(fill()) + " of capacity")
                .add("target FPR", hasNoTarget() ? NO_TARGET : Quantities.rate(spec.targetFpr()))
                .add("expected FPR", Quantities.rate(stats.expectedFpr()));
    }

    public Map<String, @Nullable Object> json() {
        Map<String, @Nullable Object> facts = new LinkedHashMap<>();
        facts.put("file", file);
        facts.put("variant", variant.name());
        facts.put("parameters", new TreeMap<>(variant.plan(spec).parameters()));
        facts.put("options", spec.options());
        facts.put("capabilities", capabilities());
        facts.put("sharesEntries", sharesEntries);
        facts.put("hasher", spec.hasher().toString());
        facts.put("keyType", spec.keyForm().type().orElse(null));
        facts.put("labels", labels);
        facts.put("bits", stats.bits());
        facts.put("bitsPerKey", stats.keys() == 0 ? null : bitsPerKey(stats.keys()));
        facts.put("keys", stats.keys());
        facts.put("capacity", stats.capacity());
        facts.put("fill", fill());
        facts.put("targetFpr", hasNoTarget() ? null : spec.targetFpr());
        facts.put("expectedFpr", stats.expectedFpr());
        facts.put("overfilled", stats.overfilled());
        facts.put("overTarget", overTarget());
        return facts;
    }

    /** What this filter can do, which may be less than its variant can. */
    private List<String> capabilities() {
        boolean grows = variant.plan(spec).maxKeys() > spec.keys();
        return Capabilities.of(variant).stream()
                .filter(name -> (grows || !name.equals("grow")) && !(sharesEntries && name.equals("delete")))
                .filter(name -> !(hasNoTarget() && name.equals(Capabilities.PATCH)))
                .toList();
    }

    private String size(long keys) {
        return Quantities.bytes(Math.ceil(stats.bits() / 8.0))
                + (keys == 0 ? "" : " (" + Quantities.format(bitsPerKey(keys), Units.BITS_PER_KEY) + " bits per key)");
    }

    private double bitsPerKey(long keys) {
        return (double) stats.bits() / keys;
    }

    private double fill() {
        return (double) stats.keys() / Math.max(1, stats.capacity());
    }
}
