package io.tamis.spi;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tamis.spi.internal.hash.KeyRules;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.UUID;

/**
 * The encoders of {@link KeyEncoder}'s static methods, which can hash a key without first making an array of its bytes.
 * Their class names are part of a serialized {@link TypedView}, so they stay in this package.
 */
interface DirectEncoder<K> extends KeyEncoder<K>, Serializable {
    /** Returns {@code hasher.hash(encode(key))}, by a shorter way. */
    long hash(K key, KeyHasher hasher);

    enum Strings implements DirectEncoder<String> {
        INSTANCE;

        @Override
        public byte[] encode(String key) {
            return key.getBytes(UTF_8);
        }

        @Override
        public long hash(String key, KeyHasher hasher) {
            return hasher.hash(key);
        }
    }

    enum Longs implements DirectEncoder<Long> {
        INSTANCE;

        @Override
        public byte[] encode(Long key) {
            return ByteBuffer.allocate(Long.BYTES)
                    .order(LITTLE_ENDIAN)
                    .putLong(key)
                    .array();
        }

        @Override
        public long hash(Long key, KeyHasher hasher) {
            return hasher.hash(key);
        }
    }

    enum Ints implements DirectEncoder<Integer> {
        INSTANCE;

        @Override
        public byte[] encode(Integer key) {
            return ByteBuffer.allocate(Integer.BYTES)
                    .order(LITTLE_ENDIAN)
                    .putInt(key)
                    .array();
        }

        @Override
        public long hash(Integer key, KeyHasher hasher) {
            return hasher.hashInt(key);
        }
    }

    enum Uuids implements DirectEncoder<UUID> {
        INSTANCE;

        @Override
        public byte[] encode(UUID key) {
            return ByteBuffer.allocate(2 * Long.BYTES)
                    .putLong(key.getMostSignificantBits())
                    .putLong(key.getLeastSignificantBits())
                    .array();
        }

        @Override
        public long hash(UUID key, KeyHasher hasher) {
            return hasher.hashUuid(
                    Long.reverseBytes(key.getMostSignificantBits()), Long.reverseBytes(key.getLeastSignificantBits()));
        }
    }

    /** Not a record, which Kryo could not restore. */
    final class Composite<K> implements DirectEncoder<K> {
        private static final long serialVersionUID = 1;

        private final Fields<? super K> fields;

        Composite(Fields<? super K> fields) {
            this.fields = Objects.requireNonNull(fields, "fields");
        }

        @Override
        public byte[] encode(K key) {
            KeyWriter out = KeyWriter.borrow(KeyRules.NONE);
            try {
                fields.write(key, out);
                return out.toBytes();
            } finally {
                out.giveBack();
            }
        }

        @Override
        public long hash(K key, KeyHasher hasher) {
            hasher.rules.checkFields();
            KeyWriter out = KeyWriter.borrow(hasher.rules);
            try {
                fields.write(key, out);
                return out.hash(hasher);
            } finally {
                out.giveBack();
            }
        }
    }
}
