package io.tamis.bench.compare.timing;

import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterRegistry;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.LiveFilterProvider;
import io.tamis.spi.MembershipFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * What a real program does beside a timed loop: it uses other filters, and calls the timed one from other places. The JIT
 * compiler has then seen every case in the code that variants share, and has compiled the lookup on its own.
 */
final class RealProgram {
    /** Over a block, these are enough calls for the optimizing compiler. */
    private static final int PASSES = 16;

    private RealProgram() {}

    /** Uses each variant live and frozen, with the defaults and with the fastest settings. Returns the keys found. */
    static int useEveryVariant(FilterRegistry registry) {
        long[] keys = new SplittableRandom(1).longs(Blocks.SIZE).toArray();
        long[] present = Arrays.stream(keys).filter(key -> key < 0).toArray();
        FilterSpec defaults = FilterSpec.of(present.length, 0.01);
        List<FilterView> filters = new ArrayList<>();
        for (FilterProvider provider : registry.providers()) {
            for (FilterSpec spec :
                    List.of(defaults, defaults.withHasher(KeyHasher.fast()).singleThreaded())) {
                FilterBuilder builder = provider.builder(spec);
                builder.addAll(present);
                filters.add(builder.build());
                if (provider instanceof LiveFilterProvider live) {
                    MembershipFilter filter = live.create(spec);
                    filter.addAll(present);
                    filters.add(filter);
                }
            }
        }
        int found = 0;
        for (int pass = 0; pass < PASSES; pass++) {
            for (FilterView filter : filters) {
                found += countInAny(filter, keys);
            }
        }
        return found;
    }

    /** Calls a filter from a loop that all filters share, from a stream, and with a hash. Returns the keys found. */
    static int callFromElsewhere(FilterView filter, long[] keys) {
        int found = 0;
        for (int pass = 0; pass < PASSES; pass++) {
            found += countInAny(filter, keys);
            found += (int) Arrays.stream(keys).filter(filter::mightContain).count();
            for (long key : keys) {
                found += filter.mightContainHash(filter.hasher().hash(key)) ? 1 : 0;
            }
        }
        return found;
    }

    private static int countInAny(FilterView filter, long[] keys) {
        int found = 0;
        for (long key : keys) {
            found += filter.mightContain(key) ? 1 : 0;
        }
        return found;
    }
}
