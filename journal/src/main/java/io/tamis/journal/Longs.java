package io.tamis.journal;

import io.tamis.journal.internal.Store.Position;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;

/** Writes and reads state as little-endian 64-bit words. A list or a map starts with its size. */
final class Longs {
    private long[] words = new long[32];
    private int size;

    Longs put(long... values) {
        for (long value : values) {
            if (size == words.length) {
                words = Arrays.copyOf(words, 2 * size);
            }
            words[size++] = value;
        }
        return this;
    }

    Longs put(Position position) {
        return put(position.term(), position.number(), position.time());
    }

    Longs putList(Collection<Long> values) {
        put(values.size());
        values.forEach(this::put);
        return this;
    }

    Longs putMap(Map<Long, Long> map) {
        put(map.size());
        map.forEach(this::put);
        return this;
    }

    byte[] toBytes() {
        byte[] bytes = new byte[Long.BYTES * size];
        reading(bytes).put(words, 0, size);
        return bytes;
    }

    static LongBuffer reading(byte[] bytes) {
        return wrap(bytes).asLongBuffer();
    }

    static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static Position position(LongBuffer in) {
        return new Position(in.get(), in.get(), in.get());
    }

    static <C extends Collection<Long>> C list(LongBuffer in, C into) {
        for (long left = in.get(); left > 0; left--) {
            into.add(in.get());
        }
        return into;
    }

    static Map<Long, Long> map(LongBuffer in) {
        Map<Long, Long> map = new TreeMap<>();
        for (long left = in.get(); left > 0; left--) {
            map.put(in.get(), in.get());
        }
        return map;
    }
}
