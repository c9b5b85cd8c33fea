package io.tamis.bench.compare.peers;

import io.tamis.bench.compare.contender.Subject;
import io.tamis.bench.plan.Capability;
import io.tamis.spi.FilterSpec;
import java.util.Arrays;
import java.util.Optional;

/**
 * FastFilter's Bloom family. The library has no public way to make an empty filter. So {@link #create} builds one from
 * placeholders: a counting filter removes them again, and the others keep one stray key.
 */
final class FastFilterBloomPeer extends FastFilterPeer {
    /** A blocked filter sets two bits in each of two words, and documents only that 11 bits per key give about 1%. */
    static final int BLOCKED_BITS_PER_KEY = 11;

    private static final long PLACEHOLDER = 0x5EED_F111_7E45_0001L;

    private final boolean followsTarget;

    FastFilterBloomPeer(
            String name, String description, Constructor constructor, boolean followsTarget, Capability... can) {
        super(name, description, constructor, can);
        this.followsTarget = followsTarget;
    }

    @Override
    public boolean followsTarget() {
        return followsTarget;
    }

    @Override
    public Optional<String> refusal(FilterSpec spec) {
        return refuseBeyondInt(spec, followsTarget ? bloomBitsPerKey(spec) : BLOCKED_BITS_PER_KEY);
    }

    @Override
    public Subject create(FilterSpec spec) {
        long[] placeholders = new long[keys(spec)];
        boolean removable = can(Capability.DELETE);
        Arrays.setAll(placeholders, i -> removable ? PLACEHOLDER + i : PLACEHOLDER);
        Subject filter = build(spec, placeholders);
        if (removable) {
            Arrays.stream(placeholders).forEach(filter::remove);
        }
        return filter;
    }
}
