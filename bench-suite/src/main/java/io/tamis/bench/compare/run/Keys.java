package io.tamis.bench.compare.run;

import io.tamis.bench.results.Setting;
import java.util.List;
import java.util.Locale;

/**
 * The keys of a run: an endless sequence of distinct keys, of which the first {@link #count()} are the user's own.
 * Generated keys are {@code long}s or strings of one length, and those of a file are strings. Immutable.
 */
public abstract sealed class Keys permits GeneratedKeys, FileKeys {
    private final String source;
    private final long count;
    private final long fromFile;
    private final int keyBytes;

    Keys(String source, long count, long fromFile, int keyBytes) {
        this.source = source;
        this.count = count;
        this.fromFile = fromFile;
        this.keyBytes = keyBytes;
    }

    /** Well-mixed distinct numbers, computed on demand. */
    public static Keys generated(long count, long seed) {
        return generated(count, seed, 0);
    }

    /**
     * Generated strings of this many bytes, or numbers for 0.
     *
     * @throws IllegalArgumentException if strings of that length can't be generated
     */
    public static Keys generated(long count, long seed, int keyBytes) {
        if (keyBytes != 0 && (keyBytes < GeneratedKeys.SHORTEST || keyBytes > GeneratedKeys.LONGEST)) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT,
                    "generated keys have from %d to %,d bytes, not %,d. Give other keys in a file.",
                    GeneratedKeys.SHORTEST,
                    GeneratedKeys.LONGEST,
                    keyBytes));
        }
        return new GeneratedKeys(count, seed, keyBytes, 0);
    }

    /** Generated URLs of 60 bytes. */
    public static Keys urls(long count, long seed) {
        return generated(count, seed, Setting.URL_BYTES);
    }

    /** The keys of a file, which must be distinct. */
    public static Keys ofFile(String name, List<String> distinct) {
        return FileKeys.of(name, distinct);
    }

    /** The file's name, or "generated". */
    public final String source() {
        return source;
    }

    /** How many keys the run is about. Keys past this index are made up. */
    public final long count() {
        return count;
    }

    /** The same sequence, of which the run is about this many. A file's keys are extended by numbered suffixes. */
    public abstract Keys withCount(long count);

    /** How many of the keys were read from a file. */
    public final long fromFile() {
        return fromFile;
    }

    /** The length of generated strings; 0 for numbers and for the keys of a file. */
    public final int keyBytes() {
        return keyBytes;
    }

    /** The {@code keyType} of rows about these keys. */
    public final Setting type() {
        if (fromFile() > 0) {
            return Setting.FILE_KEYS;
        }
        if (keyBytes() == Setting.URL_BYTES) {
            return Setting.URL_KEYS;
        }
        return isText() ? Setting.TEXT_KEYS : Setting.LONG_KEYS;
    }

    /** Whether these are strings. */
    public final boolean isText() {
        return fromFile > 0 || keyBytes > 0;
    }

    /** Keys that are all distinct, and that no index of this sequence or of its trials gives. */
    public abstract Keys absent();

    /** The keys for one of several trials: other numbers, or the file's keys from another starting point. */
    public abstract Keys forTrial(int trial);

    /**
     * As {@link #forTrial}, but a file's keys get a suffix in every trial but the first. That stands in for a new hash
     * key where a filter's hash is fixed.
     */
    public abstract Keys saltedForTrial(int trial);

    /** The key at an index as a number. A file's key becomes its 64-bit hash. */
    public abstract long longAt(long index);

    /** The key at an index as a string. A generated number becomes a URL of 60 bytes. */
    public abstract String stringAt(long index);

    public final long[] longs(long from, int count) {
        long[] keys = new long[count];
        for (int i = 0; i < count; i++) {
            keys[i] = longAt(from + i);
        }
        return keys;
    }

    public final String[] strings(long from, int count) {
        String[] keys = new String[count];
        for (int i = 0; i < count; i++) {
            keys[i] = stringAt(from + i);
        }
        return keys;
    }
}
