package io.tamis.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.tamis.spi.internal.hash.HashFunction;
import io.tamis.spi.internal.hash.HashKernel;
import io.tamis.spi.internal.hash.SipHash;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns a key into the 64 bits that a filter sees. Immutable, safe for any number of threads, and equal by value.
 *
 * <pre>{@code
 * long hash = spec.hasher().hash(key); // hash once ...
 * for (FilterView filter : filtersFromThatSpec) {
 *     filter.mightContainHash(hash); // ... and probe many
 * }
 * }</pre>
 *
 * <p><b>A hash is valid only for filters whose {@code hasher()} equals the one that made it.</b> Any other filter takes
 * it for another key, and so reports present keys as absent.
 */
public final class KeyHasher {
    private static final Hasher64 XXH3 = Hashing.xxh3_64();
    private static final KeyHasher FAST = new KeyHasher(HashFunction.FAST);
    private static final KeyHasher XXH64 = new KeyHasher(HashFunction.XXH64);

    final HashFunction function;

    // Copies of what the usual calls need, which spare them a load.
    private final boolean xxh3;
    private final boolean sipHash;
    private final long k0;
    private final long k1;

    KeyHasher(HashFunction function) {
        this.function = function;
        this.xxh3 = function.equals(HashFunction.FAST);
        this.sipHash = function.isSipHash();
        this.k0 = function.k0();
        this.k1 = function.k1();
    }

    /**
     * Returns SipHash-1-3 with a new random hash secret of 128 bits: the default. The secret is stored in the filter's
     * file, so whoever has the file has the secret.
     */
    public static KeyHasher random() {
        return new KeyHasher(HashFunction.random());
    }

    /**
     * Returns SipHash-1-3 keyed by a secret, which is never stored or printed: files hold only a check value. Filters
     * made in different processes can be merged if they share it.
     *
     * @param secret 16 random bytes, or more, in which case SipHash gets the first 16 bytes of their SHA-256
     */
    public static KeyHasher keyed(byte[] secret) {
        return new KeyHasher(HashFunction.keyed(secret));
    }

    /** Returns XXH3-64 with no seed, for trusted keys: anyone can pick keys that defeat a public hash. */
    public static KeyHasher fast() {
        return FAST;
    }

    /** Returns XXH64 with seed 0, the hash of Apache Parquet's Bloom filters. For trusted keys. */
    public static KeyHasher xxh64() {
        return XXH64;
    }

    /**
     * Stands for a hash function of the caller's own, whose 64 bits must all be well mixed. Such a filter is used
     * through the methods that take hashes; those that take keys throw {@link IllegalStateException}.
     *
     * @param id names the function and its seed, so that only filters with the same one are merged
     */
    public static KeyHasher external(String id) {
        return new KeyHasher(HashFunction.external(id));
    }

    /** Hashes the key's eight little-endian bytes. */
    public long hash(long key) {
        if (xxh3) {
            return XXH3.hashLongToLong(key);
        }
        return sipHash ? SipHash.hash(k0, k1, key) : function.unkeyed().hashLongToLong(key);
    }

    /** Hashes the key's four little-endian bytes. This is another key than the {@code long} of the same value. */
    public long hashInt(int key) {
        return sipHash ? SipHash.hashInt(k0, k1, key) : function.unkeyed().hashIntToLong(key);
    }

    /** Hashes the bytes that {@code key.getBytes(UTF_8)} gives. */
    public long hash(String key) {
        return hash(key.getBytes(UTF_8));
    }

    /** Hashes the bytes. */
    public long hash(byte[] key) {
        return hash(key, 0, key.length);
    }

    /** Hashes {@code length} bytes from {@code offset}. */
    public long hash(byte[] key, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, key.length);
        if (xxh3) {
            return XXH3.hashBytesToLong(key, offset, length);
        }
        return sipHash
                ? SipHash.hash(k0, k1, key, offset, length)
                : function.unkeyed().hashBytesToLong(key, offset, length);
    }

    /** Hashes the bytes between the buffer's position and its limit, and moves neither. */
    public long hash(ByteBuffer key) {
        if (key.hasArray()) {
            return hash(key.array(), key.arrayOffset() + key.position(), key.remaining());
        }
        byte[] copy = new byte[key.remaining()];
        key.get(key.position(), copy);
        return hash(copy);
    }

    /**
     * Hashes the bytes that the encoder gives for the key. With {@link KeyEncoder#uuids()}, {@link KeyEncoder#fields} and
     * the encoders of numbers, it allocates nothing.
     */
    public <K> long hash(K key, KeyEncoder<? super K> encoder) {
        return encoder instanceof DirectEncoder<? super K> direct ? direct.hash(key, this) : hash(encoder.encode(key));
    }

    /** Hashes the sixteen little-endian bytes of two words. */
    long hashWords(long first, long second) {
        return sipHash
                ? SipHash.hash(k0, k1, first, second)
                : function.unkeyed().hashLongLongToLong(first, second);
    }

    /** Stores the hashes of {@code keys[from..to)} in {@code hashes}, starting at {@code offset}. */
    public void hashEach(long[] keys, int from, int to, long[] hashes, int offset) {
        checkRanges(keys.length, from, to, hashes, offset);
        if (sipHash) {
            HashKernel.INSTANCE.sipHash(k0, k1, keys, from, to - from, hashes, offset);
        } else if (xxh3) {
            HashKernel.INSTANCE.xxh3(keys, from, to - from, hashes, offset);
        } else {
            for (int i = from; i < to; i++) {
                hashes[offset + i - from] = hash(keys[i]);
            }
        }
    }

    /** Stores the hashes of {@code keys[from..to)} in {@code hashes}, starting at {@code offset}. */
    public void hashEach(String[] keys, int from, int to, long[] hashes, int offset) {
        checkRanges(keys.length, from, to, hashes, offset);
        // Reading every length first lets the cache misses of scattered keys overlap.
        for (int i = from; i < to; i++) {
            hashes[offset + i - from] = keys[i].length();
        }
        for (int i = from; i < to; i++) {
            hashes[offset + i - from] = hash(keys[i]);
        }
    }

    /** Stores the hashes of {@code keys[from..to)} in {@code hashes}, starting at {@code offset}. */
    public void hashEach(byte[][] keys, int from, int to, long[] hashes, int offset) {
        checkRanges(keys.length, from, to, hashes, offset);
        for (int i = from; i < to; i++) {
            hashes[offset + i - from] = keys[i].length;
        }
        for (int i = from; i < to; i++) {
            hashes[offset + i - from] = hash(keys[i]);
        }
    }

    private static void checkRanges(int keys, int from, int to, long[] hashes, int offset) {
        Objects.checkFromToIndex(from, to, keys);
        Objects.checkFromIndexSize(offset, to - from, hashes.length);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KeyHasher that && function.equals(that.function);
    }

    @Override
    public int hashCode() {
        return function.hashCode();
    }

    /** Names the kind of hasher, and never shows its secret. */
    @Override
    public String toString() {
        return function.toString();
    }
}
