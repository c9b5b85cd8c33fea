package io.tamis.bench.compare.timing;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.contender.Subject;
import io.tamis.bench.compare.run.Failures;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.results.ContenderInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The heap that a fork needs, and the groups into which a heat is split when its filters don't fit one together. */
final class Heaps {
    /** The young generation, the classes' objects, and room for large arrays to be placed. */
    private static final long BASE_BYTES = 512L << 20;

    private static final double MARGIN = 1.25;
    private static final int POOLS = 4;

    /** A filter that is built once holds its keys' hashes and its working space meanwhile. */
    private static final long BUILD_BYTES_PER_KEY = 36;

    private static final int SAMPLE_KEYS = 2_000;

    private final Keys keys;
    private final Map<Entry, Long> estimates = new HashMap<>();

    Heaps(Keys keys) {
        this.keys = keys;
    }

    /** The heap for these entries in one fork. */
    long bytes(List<Entry> entries) {
        long filters = entries.stream().mapToLong(this::filterBytes).sum();
        long builds = entries.stream().filter(each -> each.recipe().builtOnce()).count();
        // Builds of the held keys share the cores; the larger ones run one by one, before the other filters exist.
        long atOnce = Math.min(builds, Runtime.getRuntime().availableProcessors()) * Blocks.held(keys);
        long built = entries.stream()
                .filter(each -> each.recipe().builtOnce())
                .mapToLong(this::filterBytes)
                .sum();
        long peak = Math.max(
                filters + atOnce * BUILD_BYTES_PER_KEY, builds == 0 ? 0 : built + keys.count() * BUILD_BYTES_PER_KEY);
        long strings = Blocks.held(keys) + (long) POOLS * Blocks.poolKeys(keys) + 2 * keys.fromFile();
        return BASE_BYTES + (long) (MARGIN * (double) (peak + strings * Blocks.bytesPerKey(keys)));
    }

    /** What a second large build takes beside the first. */
    long buildBytes() {
        return (long) (MARGIN * (double) (keys.count() * BUILD_BYTES_PER_KEY));
    }

    /**
     * Groups that each fit the limit. The first entry is in all of them, so that their times can be tied together. An
     * entry that does not fit even beside it alone is in none.
     */
    List<List<Entry>> groups(List<Entry> entries, long limit) {
        List<Entry> fitting =
                entries.stream().filter(each -> bytes(List.of(each)) <= limit).toList();
        List<List<Entry>> groups = new ArrayList<>();
        for (Entry entry : fitting) {
            Optional<List<Entry>> room =
                    groups.stream().filter(group -> fits(group, entry, limit)).findFirst();
            if (room.isPresent()) {
                room.get().add(entry);
            } else if (groups.isEmpty()) {
                groups.add(new ArrayList<>(List.of(entry)));
            } else if (fits(fitting.subList(0, 1), entry, limit)) {
                groups.add(new ArrayList<>(List.of(fitting.get(0), entry)));
            }
        }
        return groups;
    }

    private boolean fits(List<Entry> group, Entry entry, long limit) {
        return bytes(Stream.concat(group.stream(), Stream.of(entry)).toList()) <= limit;
    }

    private long filterBytes(Entry entry) {
        // One that can't even be sized fails in the fork as well, where it is reported.
        if (!estimates.containsKey(entry)) {
            Failures.of(() -> estimates.put(entry, estimate(entry))).ifPresent(reason -> estimates.put(entry, 0L));
        }
        return estimates.getOrDefault(entry, 0L);
    }

    /** A provider's plan states its size. Another library's is taken from a small filter, and may be rounded up. */
    private long estimate(Entry entry) {
        Contender contender = entry.contender();
        long count = keys.count();
        return contender
                .plan(entry.spec(count))
                .map(plan -> plan.bitsAt(count) / Byte.SIZE)
                .orElseGet(() -> {
                    Subject sample = contender.kind() == ContenderInfo.Kind.EXACT && keys.isText()
                            ? contender.build(entry.spec(SAMPLE_KEYS), keys.strings(0, SAMPLE_KEYS))
                            : contender.build(entry.spec(SAMPLE_KEYS), keys.longs(0, SAMPLE_KEYS));
                    return (long) (2.0 * (double) sample.bits() / Byte.SIZE / SAMPLE_KEYS * (double) count);
                });
    }
}
