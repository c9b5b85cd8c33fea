package io.tamis.bench.lab.study;

import io.tamis.bench.compare.run.Interval;
import io.tamis.bench.compare.run.StudyContext;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.spi.KeyHasher;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The time to hash a key with and without a secret, by its length. The two hashers take turns, as machines drift. */
final class KeyingCost {
    static final String SINGLE = "single";

    private static final String KEYED = "KeyHasher.keyed()";
    private static final int KEYS = 1024;
    private static final int WARM_UPS = 10;
    private static final long NANOS_A_ROUND = 3_000_000;

    private KeyingCost() {}

    static void measure(StudyContext context) {
        SplittableRandom random = new SplittableRandom(context.seed("keying"));
        long[] hashes = new long[KEYS];
        Map<Integer, Consumer<KeyHasher>> loops = new TreeMap<>();
        for (int length : new int[] {8, 16, 64, 256, 1024}) {
            byte[][] keys = new byte[KEYS][length];
            Arrays.stream(keys).forEach(random::nextBytes);
            loops.put(length, hasher -> {
                for (int i = 0; i < KEYS; i++) {
                    hashes[i] = hasher.hash(keys[i]);
                }
            });
        }
        // The lengths share one loop. It has to have met them all, or the first is timed while it is being compiled.
        for (int round = 0; round < WARM_UPS; round++) {
            for (Consumer<KeyHasher> loop : loops.values()) {
                nanosAKey(loop, KeyHasher.fast());
                nanosAKey(loop, context.hasher(0));
            }
        }
        loops.forEach((length, loop) -> compare(context, length, SINGLE, loop));
        long[] numbers = random.longs(KEYS).toArray();
        compare(context, Long.BYTES, "batch of longs", hasher -> hasher.hashEach(numbers, 0, KEYS, hashes, 0));
    }

    private static void compare(StudyContext context, int length, String calls, Consumer<KeyHasher> hashAll) {
        int rounds = context.settings().full() ? 41 : 15;
        double[] fast = new double[rounds];
        double[] secret = new double[rounds];
        double[] ratios = new double[rounds];
        for (int round = -WARM_UPS; round < rounds; round++) {
            int slot = Math.max(0, round);
            fast[slot] = nanosAKey(hashAll, KeyHasher.fast());
            secret[slot] = nanosAKey(hashAll, context.hasher(0));
            ratios[slot] = secret[slot] / fast[slot];
        }
        Measurement open =
                context.row("KeyHasher.fast()", Metric.HASH_NANOS).with(Parameter.HASHER, ChosenKeysStudy.FAST);
        Measurement keyed = context.row(KEYED, Metric.HASH_NANOS).with(Parameter.HASHER, ChosenKeysStudy.SECRET);
        add(context, open, length, calls, fast);
        add(context, keyed, length, calls, secret);
        add(context, context.row(KEYED, Metric.KEYING_COST), length, calls, ratios);
    }

    private static void add(StudyContext context, Measurement row, int length, String calls, double[] samples) {
        context.add(Interval.ofTimings(samples)
                .into(row.with(Parameter.KEY_BYTES, length).with(Parameter.CALLS, calls)));
    }

    private static double nanosAKey(Consumer<KeyHasher> hashAll, KeyHasher hasher) {
        long start = System.nanoTime();
        long passes = 0;
        long elapsed;
        do {
            hashAll.accept(hasher);
            passes++;
            elapsed = System.nanoTime() - start;
        } while (elapsed < NANOS_A_ROUND);
        return (double) elapsed / (passes * KEYS);
    }
}
