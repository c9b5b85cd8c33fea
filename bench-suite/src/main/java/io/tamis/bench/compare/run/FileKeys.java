package io.tamis.bench.compare.run;

import io.tamis.spi.provider.Mixing;
import java.util.Arrays;
import java.util.List;

/**
 * The keys of a file, then the same keys with a numbered suffix, lap after lap. Every suffix starts with a marker that
 * occurs in no key of the file, which is how made-up keys are known to be distinct, and absent ones to be absent.
 */
final class FileKeys extends Keys {
    private final String[] keys;
    private final String marker;
    private final String tag;
    private final int rotation;

    private FileKeys(String name, String[] keys, long count, String marker, String tag, int rotation) {
        super(name, count, keys.length, 0);
        this.keys = keys;
        this.marker = marker;
        this.tag = tag;
        this.rotation = rotation;
    }

    static FileKeys of(String name, List<String> distinct) {
        if (distinct.isEmpty()) {
            throw new IllegalArgumentException(name + " holds no keys. Give a file with one key per line.");
        }
        String[] keys = distinct.toArray(String[]::new);
        return new FileKeys(name, keys, keys.length, unusedMarker(keys), "", 0);
    }

    private static String unusedMarker(String[] keys) {
        for (long attempt = 0; ; attempt++) {
            String marker = attempt == 0 ? "~" : "~" + Long.toUnsignedString(Mixing.remix(attempt), 36) + ":";
            if (Arrays.stream(keys).noneMatch(key -> key.contains(marker))) {
                return marker;
            }
        }
    }

    @Override
    public Keys withCount(long wanted) {
        return new FileKeys(source(), keys, wanted, marker, tag, rotation);
    }

    @Override
    public Keys absent() {
        return new FileKeys(source(), keys, count(), marker, tag + "-", rotation);
    }

    @Override
    public Keys forTrial(int trial) {
        return new FileKeys(source(), keys, count(), marker, tag, rotationOf(trial));
    }

    @Override
    public Keys saltedForTrial(int trial) {
        return trial == 0 ? this : new FileKeys(source(), keys, count(), marker, tag + trial + ".", rotationOf(trial));
    }

    private int rotationOf(int trial) {
        return Math.floorMod(Mixing.remix(trial), keys.length);
    }

    @Override
    public long longAt(long index) {
        return Seeds.derive(0, stringAt(index));
    }

    @Override
    public String stringAt(long index) {
        long lap = index / keys.length;
        int position = (int) (index - lap * keys.length) - rotation;
        String key = keys[position < 0 ? position + keys.length : position];
        return lap == 0 && tag.isEmpty() ? key : key + marker + tag + lap;
    }
}
