package io.tamis.ribbon;

import io.tamis.spi.ExceptingBuilder;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeySink;
import io.tamis.spi.RefusedSpecException;
import io.tamis.spi.internal.table.CollectingBuilder;
import org.jspecify.annotations.Nullable;

/** Collects hashes, and solves a table for the distinct ones: a plain one, or a separator if there are exceptions. */
final class RibbonBuilder extends CollectingBuilder implements ExceptingBuilder {
    private final RibbonProvider provider;
    private final FilterSpec asked;
    private final RibbonShape plan;
    private final ExceptionSink exceptions;

    /** Takes over the keys at the first exception. */
    private @Nullable SeparatorBuilder separator;

    RibbonBuilder(RibbonProvider provider, FilterSpec asked, RibbonShape plan) {
        super(RibbonShape.NAME, asked);
        this.provider = provider;
        this.asked = asked;
        this.plan = plan;
        this.exceptions = new ExceptionSink(asked.hasher(), this::deny);
    }

    @Override
    public KeySink exceptions() {
        if (asked.maxBytes().isPresent()) {
            throw new IllegalStateException("ribbon: the size of a filter with exceptions depends on them, so it can't"
                    + " keep a memory budget. Give a false-positive rate instead.");
        }
        return exceptions;
    }

    private boolean deny(long hash) {
        if (separator == null) {
            separator = new SeparatorBuilder(plan.spec(), take("add every key before the first exception."), 0);
        }
        return separator.deny(hash);
    }

    @Override
    protected FilterView solve() {
        exceptions.close();
        SeparatorBuilder base = separator;
        if (base != null) {
            separator = null;
            FilterSpec spec = RibbonShape.withKeys(plan.spec(), base.listedKeys());
            return provider.view(new BlocklistTable(new BlocklistShape(spec, exceptions.tookAny(), 0), base.build()));
        }
        SortedStates keys = SortedStates.of(hashes, 0);
        RibbonShape shape = shapeFor(keys.count);
        release();
        return provider.view(Solver.solve(shape, keys));
    }

    private RibbonShape shapeFor(long keys) {
        if (keys == plan.spec().keys() || asked.maxBytes().isEmpty()) {
            return plan.holding(keys);
        }
        try {
            return (RibbonShape) provider.plan(RibbonShape.withKeys(asked, keys));
        } catch (RefusedSpecException tooMany) {
            throw new FilterFullException("ribbon: " + keys + " distinct keys don't fit the budget of "
                    + asked.maxBytes().getAsLong() + " bytes, which was planned for " + asked.keys()
                    + ". Plan it for more keys.");
        }
    }
}
