package io.tamis.spi.internal.gate;

import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The filter that a rebuild fills from its scan. Until its size is known, the hashes wait in a backlog. A scan may add from
 * any number of threads.
 */
public final class Refill {
    /** A filter that is sized by its scan has room for a quarter more keys, so that the next rebuild is not due at once. */
    private static final int HEADROOM_DIVISOR = 4;

    /** And a small one for at least this many more. */
    private static final int MIN_HEADROOM = 1000;

    /** Rates under this one may lie at a floor, of the hash or of the variant, which rises with the keys. */
    private static final double NEAR_FLOOR_FPR = 1e-8;

    private final GateFilter.Rebuild rebuild;
    private final FilterSpec template;
    private final Function<FilterSpec, ? extends MembershipFilter> factory;

    /** Null if the scan decides the size. */
    private final @Nullable MembershipFilter planned;

    /** Guarded by this. */
    private final LongStream.Builder backlog = LongStream.builder();

    private long backlogSize;

    /** Kept until the end, since a scan might catch it and go on. */
    private volatile @Nullable FilterFullException refusal;

    public Refill(
            GateFilter.Rebuild rebuild, Function<FilterSpec, ? extends MembershipFilter> factory, OptionalLong keys) {
        this.rebuild = rebuild;
        this.template = rebuild.spec();
        this.factory = factory;
        this.planned = keys.isPresent() ? allocate(keys.getAsLong()) : null;
    }

    /** Throws {@link IllegalArgumentException} for a filter that could hide a key of the store. */
    public static void checkSuitable(MembershipFilter filter) {
        if (filter instanceof ExpiringFilter) {
            throw new IllegalArgumentException(filter.variant() + ": forgets keys, so a gate would hide some that are"
                    + " in the store. Use a variant that does not expire.");
        }
        if (filter.spec().isSingleThreaded()) {
            throw new IllegalArgumentException(filter.variant() + ": a gate shares its filter between threads. Make it"
                    + " from a spec without singleThreaded().");
        }
    }

    public KeyHasher hasher() {
        return template.hasher();
    }

    public void add(long hash) {
        if (planned == null) {
            addToBacklog(hash);
        } else if (refusal == null && !planned.tryAddHash(hash)) {
            refusal = refusalOf(planned);
        }
    }

    private synchronized void addToBacklog(long hash) {
        backlog.add(hash);
        backlogSize++;
    }

    static void add(MembershipFilter fresh, long hash) {
        if (!fresh.tryAddHash(hash)) {
            throw refusalOf(fresh);
        }
    }

    private static FilterFullException refusalOf(MembershipFilter full) {
        return new FilterFullException(full.variant() + ": the rebuild failed, and the old filter is still serving: the"
                + " new one, planned for " + full.spec().keys() + " keys, refused a key. Plan it for more, and let the"
                + " scan give each key once.");
    }

    /** Puts the filter in the old one's place, once the scan has ended. */
    public void install() {
        FilterFullException refused = refusal;
        if (refused != null) {
            throw refused;
        }
        rebuild.install(planned != null ? planned : fromBacklog());
    }

    private synchronized MembershipFilter fromBacklog() {
        long found = backlogSize + rebuild.overlappingAdds();
        MembershipFilter fresh = allocate(found + Math.max(MIN_HEADROOM, found / HEADROOM_DIVISOR));
        backlog.build().forEach(hash -> add(fresh, hash));
        return fresh;
    }

    private MembershipFilter allocate(long keys) {
        FilterSpec spec = template.withKeys(keys);
        if (template.maxKeys() == template.keys() && spec.maxKeys() > keys) {
            spec = spec.withMaxKeys(keys); // or an earlier withMaxKeys would now ask for growth
        }
        MembershipFilter fresh = create(spec);
        if (!fresh.hasher().equals(hasher()) || !fresh.hasher().keyForm().equals(template.keyForm())) {
            throw new IllegalArgumentException(
                    "the gate's factory changed the hasher or the key form. Keep those of the spec that it gets.");
        }
        checkSuitable(fresh);
        return fresh;
    }

    /** A roomy budget leaves its filter with the lowest rate there is for its keys, which more keys can't have. */
    private MembershipFilter create(FilterSpec spec) {
        try {
            return factory.apply(spec);
        } catch (IllegalArgumentException refused) {
            if (spec.targetFpr() >= NEAR_FLOOR_FPR) {
                throw refused;
            }
            return create(spec.withFpr(2 * spec.targetFpr()));
        }
    }
}
