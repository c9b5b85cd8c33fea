package io.tamis.fuzz;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.ExceptingBuilder;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.LiveFilterProvider;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.UpdatableProvider;
import io.tamis.spi.UpdateBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** Small valid files of every installed variant and preset, from which the fuzzer starts. */
final class SampleFiles {
    static final InstantSource CLOCK = InstantSource.fixed(Instant.ofEpochSecond(1_000_000));

    /** Every sample that is not empty has these keys. */
    static final int KEYS = 40;

    private SampleFiles() {}

    static byte[] secret() {
        return new byte[16];
    }

    static List<byte[]> all() throws IOException {
        FilterSpec plain =
                FilterSpec.of(KEYS, 0.02).withHasher(KeyHasher.fast()).withClock(CLOCK);
        List<byte[]> files = new ArrayList<>();
        for (FilterProvider provider : Filters.providers()) {
            List<FilterSpec> specs = new ArrayList<>(List.of(
                    plain,
                    plain.withHasher(KeyHasher.keyed(secret())),
                    plain.withKeys(KEYS / 4).withMaxKeys(20 * KEYS),
                    plain.withOption("span", "10m")));
            for (Map<String, String> preset : new TreeMap<>(provider.presets()).values()) {
                FilterSpec spec = plain;
                for (Map.Entry<String, String> option : preset.entrySet()) {
                    spec = spec.withOption(option.getKey(), option.getValue());
                }
                specs.add(spec);
            }
            for (FilterSpec spec : specs) {
                if (honours(provider, spec)) {
                    addSamples(provider, spec, files);
                }
            }
        }
        return files;
    }

    private static boolean honours(FilterProvider provider, FilterSpec spec) {
        try {
            provider.plan(spec);
            return true;
        } catch (IllegalArgumentException refused) {
            return false;
        }
    }

    private static void addSamples(FilterProvider provider, FilterSpec spec, List<byte[]> files) throws IOException {
        files.add(bytesOf(provider.builder(spec).build()));
        FilterBuilder builder = provider.builder(spec);
        builder.addAll(LongStream.range(0, 2 * KEYS).map(key -> key % KEYS).toArray());
        files.add(bytesOf(builder.build()));
        if (builder instanceof ExceptingBuilder) {
            files.add(bytesOf(excepting(provider, spec, 10 * KEYS)));
            files.add(bytesOf(excepting(provider, spec.withFpr(ExceptingBuilder.ANY_FPR), 2)));
        }
        if (provider instanceof UpdatableProvider) {
            files.add(bytesOf(Filters.patch(builder.build(), update(builder.build(), 3 * KEYS))));
        }
        if (provider instanceof LiveFilterProvider live) {
            // Beyond the plan and with copies, so that there are layers, generations, stashes and counts to damage.
            MembershipFilter filter = live.create(spec);
            int adds = filter instanceof DeletableFilter ? 2 * KEYS : 4 * KEYS;
            for (long key = 0; key < adds; key++) {
                filter.tryAddHash(spec.hasher().hash(key % 4 == 3 ? 0 : key));
            }
            files.add(bytesOf(filter));
        }
    }

    static FilterView excepting(FilterProvider provider, FilterSpec spec, int exceptions) {
        ExceptingBuilder builder = (ExceptingBuilder) provider.builder(spec);
        LongStream.range(0, KEYS).forEach(builder::add);
        LongStream.range(-exceptions, 0).forEach(builder.exceptions()::add);
        return builder.build();
    }

    /** The list after {@link #update}. */
    static LongStream nextList() {
        return LongStream.range(KEYS / 4, KEYS + KEYS / 4);
    }

    static byte[] update(FilterView sample, int exceptions) {
        UpdateBuilder diff = Filters.diff(sample);
        LongStream.range(0, KEYS).forEach(diff.oldKeys()::add);
        nextList().forEach(diff.newKeys()::add);
        LongStream.range(-exceptions, 0).forEach(diff.exceptions()::add);
        return diff.build();
    }

    static byte[] bytesOf(FilterView filter) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        String type = filter.spec().keyForm().type().orElse("long");
        FilterFiles.writer().keyType(type).label("a", "b").save(filter, out);
        return out.toByteArray();
    }
}
