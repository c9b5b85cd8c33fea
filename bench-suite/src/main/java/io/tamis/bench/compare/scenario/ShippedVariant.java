package io.tamis.bench.compare.scenario;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.contender.ProviderContender;
import io.tamis.bench.compare.run.BrokenPromise;
import io.tamis.spi.ExceptingBuilder;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeySink;
import io.tamis.spi.UpdatableProvider;
import io.tamis.spi.UpdateBuilder;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;

/** A variant that is made for shipping: it takes exceptions and updates. Each list is given as the call that adds it. */
record ShippedVariant(ProviderContender contender) {
    /** Empty if the contender lacks either capability. It must accept the spec. */
    static Optional<ShippedVariant> of(Contender contender, FilterSpec spec) {
        return contender instanceof ProviderContender ours
                        && ours.provider() instanceof UpdatableProvider
                        && ours.provider().builder(ours.variant().spec(spec)) instanceof ExceptingBuilder
                ? Optional.of(new ShippedVariant(ours))
                : Optional.empty();
    }

    FilterView build(FilterSpec spec, Consumer<KeySink> list, Consumer<KeySink> exceptions) {
        ExceptingBuilder builder = (ExceptingBuilder)
                contender.provider().builder(contender.variant().spec(spec));
        list.accept(builder);
        exceptions.accept(builder.exceptions());
        return builder.build();
    }

    static byte[] diff(FilterView filter, Consumer<KeySink> old, Consumer<KeySink> list, Consumer<KeySink> exceptions) {
        UpdateBuilder diff = Filters.diff(filter);
        old.accept(diff.oldKeys());
        list.accept(diff.newKeys());
        exceptions.accept(diff.exceptions());
        return diff.build();
    }

    static FilterView patch(FilterView filter, byte[] update) {
        try {
            return Filters.patch(filter, update);
        } catch (IOException refused) {
            throw new BrokenPromise("refused its own update: " + refused.getMessage());
        }
    }
}
