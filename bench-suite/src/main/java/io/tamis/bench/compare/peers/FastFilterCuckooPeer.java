package io.tamis.bench.compare.peers;

import io.tamis.bench.compare.contender.Subject;
import io.tamis.bench.plan.Capability;
import io.tamis.spi.FilterSpec;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ObjLongConsumer;
import org.fastfilter.Filter;

/** FastFilter's cuckoo filters. They have no remove, and an insert that fails has already evicted another key. */
final class FastFilterCuckooPeer<F extends Filter> extends FastFilterPeer {
    /** Below this many keys {@code construct} may round the table down to too few slots, and then retries forever. */
    private static final int FEWEST_KEYS = 1_000;

    /** The calls of a class, which its interface lacks, and the load that its own {@code construct} plans for. */
    record Calls<F>(Function<long[], F> construct, IntFunction<F> withSlots, ObjLongConsumer<F> insert, double load) {}

    private final Calls<F> calls;

    FastFilterCuckooPeer(String name, String description, Calls<F> calls) {
        super(name, description, (keys, spec) -> calls.construct().apply(keys), Capability.ADD);
        this.calls = calls;
    }

    /** At its load an insert may fail, and only {@code construct} then starts again. */
    @Override
    public boolean fillsByAdding() {
        return false;
    }

    @Override
    public boolean refusesWhenFull(FilterSpec spec) {
        return true;
    }

    @Override
    public Optional<String> refusal(FilterSpec spec) {
        return spec.keys() < FEWEST_KEYS
                ? Optional.of(name() + " can loop forever when built for fewer than " + FEWEST_KEYS + " keys")
                : refuseBeyondInt(spec, 1 / calls.load());
    }

    @Override
    public Subject create(FilterSpec spec) {
        return adapt(seeded(spec, () -> calls.withSlots().apply((int) (keys(spec) / calls.load()))));
    }

    @Override
    @SuppressWarnings("unchecked") // every filter comes from the calls
    Subject adapt(Filter filter) {
        return new Adapter(filter) {
            @Override
            public boolean add(long key) {
                try {
                    calls.insert().accept((F) filter, key);
                    return true;
                } catch (IllegalStateException full) {
                    return false;
                }
            }
        };
    }
}
