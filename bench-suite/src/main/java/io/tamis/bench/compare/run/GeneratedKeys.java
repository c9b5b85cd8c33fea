package io.tamis.bench.compare.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tamis.bench.results.Setting;
import io.tamis.spi.provider.Mixing;

/**
 * A bijection applied to a counter. Each trial, and the absent keys of each, have a range of the counter to themselves,
 * so that keys are distinct by construction and none has to be stored.
 *
 * <pre>
 * counter: | absent: 1 bit | trial: 19 bits | index: 44 bits |
 * </pre>
 */
final class GeneratedKeys extends Keys {
    /** A string spells out its number's 64 bits, six to a character. */
    static final int SHORTEST = 11;

    static final int LONGEST = 10_000;

    private static final byte[] DIGITS =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_".getBytes(ISO_8859_1);
    private static final int INDEX_BITS = 44;
    private static final long ABSENT = Long.MIN_VALUE;
    private static final String URL_PREFIX = "https://www.example.org/catalogue/items/?id=";

    private final long seed;
    private final byte[] template;
    private final long range;
    private final long start;

    GeneratedKeys(long count, long seed, int keyBytes, long range) {
        super("generated", count, 0, keyBytes);
        int length = keyBytes == 0 ? Setting.URL_BYTES : keyBytes;
        this.template = URL_PREFIX
                .repeat(length / URL_PREFIX.length() + 1)
                .substring(0, length)
                .getBytes(ISO_8859_1);
        this.seed = seed;
        this.range = range;
        this.start = Seeds.derive(seed, "keys") + range;
    }

    @Override
    public Keys withCount(long wanted) {
        return new GeneratedKeys(wanted, seed, keyBytes(), range);
    }

    @Override
    public Keys absent() {
        return new GeneratedKeys(count(), seed, keyBytes(), range | ABSENT);
    }

    @Override
    public Keys forTrial(int trial) {
        return new GeneratedKeys(count(), seed, keyBytes(), (range & ABSENT) | ((long) trial << INDEX_BITS));
    }

    @Override
    public Keys saltedForTrial(int trial) {
        return forTrial(trial);
    }

    @Override
    public long longAt(long index) {
        return Mixing.remix(start + index);
    }

    @Override
    public String stringAt(long index) {
        byte[] key = template.clone();
        long rest = longAt(index);
        for (int at = key.length - SHORTEST; at < key.length; at++, rest >>>= 6) {
            key[at] = DIGITS[(int) rest & 63];
        }
        return new String(key, ISO_8859_1);
    }
}
