package io.tamis.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.tamis.spi.internal.hash.HashFunction;
import io.tamis.spi.internal.hash.HashKernel;
import io.tamis.spi.internal.hash.KeyRules;
import io.tamis.spi.internal.hash.SipHash;
import io.tamis.spi.internal.hash.Xxh3;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns a key into the 64 bits that a filter sees. Immutable, and safe for any number of threads.
 *
 * <pre>{@code
 * long hash = spec.hasher().hash(key); // hash once ...
 * for (FilterView filter : filtersFromThatSpec) {
 *     filter.mightContainHash(hash); // ... and probe many
 * }
 * }</pre>
 *
 * <p>The hasher of a spec or a filter applies its {@link KeyForm}: it normalizes text, and refuses a key of the wrong kind.
 * Hashers are equal if they give the same hash for every key that both take.
 *
 * <p><b>A hash is valid only for filters whose {@code hasher()} equals the one that made it.</b> Any other filter takes
 * it for another key, and so reports present keys as absent.
 */
public final class KeyHasher {
    private static final Hasher64 XXH3 = Hashing.xxh3_64();
    private static final KeyHasher FAST = new KeyHasher(HashFunction.FAST, KeyForm.NONE);
    private static final KeyHasher XXH64 = new KeyHasher(HashFunction.XXH64, KeyForm.NONE);

    // The ways in which a kind of key is hashed. They are chosen once, so that a form costs nothing where it allows a
    // key.
    private static final byte BY_XXH3 = 0;
    private static final byte BY_SIPHASH = 1;
    private static final byte BY_THE_RULES = 2;

    // Beyond these lengths, the JDK's vector copy into a new array beats a loop over the characters.
    private static final int LONGEST_IN_PLACE = 40;
    private static final int LONGEST_COPIED = 16;

    final HashFunction function;
    final KeyRules rules;

    private final byte longs;
    private final byte strings;
    private final byte bytes;

    // Copies that spare each call a load.
    private final long k0;
    private final long k1;

    private final SipHash.OfLongs sipHashOfLongs;

    KeyHasher(HashFunction function, KeyForm form) {
        this.function = function;
        this.rules = KeyRules.of(form);
        byte direct = function.isSipHash() ? BY_SIPHASH : function.equals(HashFunction.FAST) ? BY_XXH3 : BY_THE_RULES;
        this.longs = rules.takesLongs() ? direct : BY_THE_RULES;
        this.bytes = rules.normalizes() ? BY_THE_RULES : direct;
        this.strings = rules.takesStrings() ? bytes : BY_THE_RULES;
        this.k0 = function.k0();
        this.k1 = function.k1();
        this.sipHashOfLongs = new SipHash.OfLongs(k0, k1);
    }

    /**
     * Returns SipHash-1-3 with a new random hash secret of 128 bits: the default. The secret is stored in the filter's
     * file, so whoever has the file has the secret.
     */
    public static KeyHasher random() {
        return new KeyHasher(HashFunction.random(), KeyForm.NONE);
    }

    /**
     * Returns SipHash-1-3 keyed by a secret, which is never stored or printed: files hold only a check value. Filters
     * made in different processes can be merged if they share it.
     *
     * @param secret 16 random bytes, or more, in which case SipHash gets the first 16 bytes of their SHA-256
     */
    public static KeyHasher keyed(byte[] secret) {
        return new KeyHasher(HashFunction.keyed(secret), KeyForm.NONE);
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
        return new KeyHasher(HashFunction.external(id), KeyForm.NONE);
    }

    /** Returns the form that this hasher applies: that of its spec, or {@link KeyForm#NONE}. */
    public KeyForm keyForm() {
        return rules.form();
    }

    /** Hashes the key's eight little-endian bytes. */
    public long hash(long key) {
        if (longs == BY_XXH3) {
            return Xxh3.hash(key);
        }
        return longs == BY_SIPHASH ? sipHashOfLongs.hash(key) : hashByTheRules(key);
    }

    private long hashByTheRules(long key) {
        rules.checkLong();
        return function.unkeyed().hashLongToLong(key);
    }

    /** Hashes the key's four little-endian bytes. This is another key than the {@code long} of the same value. */
    public long hashInt(int key) {
        rules.checkInt();
        return function.isSipHash()
                ? SipHash.hashInt(k0, k1, key)
                : function.unkeyed().hashIntToLong(key);
    }

    /** Hashes the bytes that {@code key.getBytes(UTF_8)} gives. */
    public long hash(String key) {
        if (strings == BY_THE_RULES) {
            return hashByTheRules(key);
        }
        byte[] utf8 = key.getBytes(UTF_8);
        return strings == BY_XXH3
                ? XXH3.hashBytesToLong(utf8, 0, utf8.length)
                : SipHash.hash(k0, k1, utf8, 0, utf8.length);
    }

    private long hashByTheRules(String key) {
        rules.checkString();
        byte[] utf8 = rules.normalize(key).getBytes(UTF_8);
        return function.hash(utf8, 0, utf8.length);
    }

    /** Returns {@code hash(key)}, and makes no array of the key's bytes if the key is so short that this costs no time. */
    long hashInPlace(String key) {
        if (strings == BY_SIPHASH && key.length() <= LONGEST_IN_PLACE) {
            long hash = SipHash.hashAscii(k0, k1, key);
            if (hash != SipHash.NOT_ASCII) {
                return hash;
            }
        }
        return key.length() <= LONGEST_COPIED ? KeyWriter.hashText(key, this) : hash(key);
    }

    /** Hashes the bytes. */
    public long hash(byte[] key) {
        return hash(key, 0, key.length);
    }

    /** Hashes {@code length} bytes from {@code offset}. */
    public long hash(byte[] key, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, key.length);
        if (bytes == BY_XXH3) {
            return XXH3.hashBytesToLong(key, offset, length);
        }
        return bytes == BY_SIPHASH ? SipHash.hash(k0, k1, key, offset, length) : hashByTheRules(key, offset, length);
    }

    private long hashByTheRules(byte[] key, int offset, int length) {
        byte[] normal = rules.normalizes() ? rules.normalize(key, offset, offset + length) : null;
        return normal == null ? function.hash(key, offset, length) : function.hash(normal, 0, normal.length);
    }

    /**
     * Hashes the bytes between the buffer's position and its limit, and moves neither. It allocates nothing if they are at
     * most 32 KiB.
     *
     * @throws IllegalArgumentException if the buffer was written or read to its very end, and not flipped
     */
    public long hash(ByteBuffer key) {
        if (key.position() == key.capacity() && key.capacity() > 0) {
            throw new IllegalArgumentException(
                    "the key's buffer stands at its end, so none of its bytes would count. Call flip() after filling or reading it. For an empty key, pass its slice().");
        }
        return key.hasArray()
                ? hash(key.array(), key.arrayOffset() + key.position(), key.remaining())
                : KeyWriter.hashCopy(key, this);
    }

    /**
     * Hashes the bytes that the encoder gives for the key. With {@link KeyEncoder#uuids()}, {@link KeyEncoder#fields} and
     * the encoders of numbers, it allocates nothing.
     */
    public <K> long hash(K key, KeyEncoder<? super K> encoder) {
        return encoder instanceof DirectEncoder<? super K> direct ? direct.hash(key, this) : hash(encoder.encode(key));
    }

    /** Hashes the sixteen little-endian bytes of a UUID's two words. */
    long hashUuid(long first, long second) {
        rules.checkUuid();
        return function.isSipHash()
                ? SipHash.hash(k0, k1, first, second)
                : function.unkeyed().hashLongLongToLong(first, second);
    }

    /** Stores the hashes of {@code keys[from..to)} in {@code hashes}, starting at {@code offset}. */
    public void hashEach(long[] keys, int from, int to, long[] hashes, int offset) {
        checkRanges(keys.length, from, to, hashes, offset);
        if (longs == BY_SIPHASH) {
            HashKernel.INSTANCE.sipHash(k0, k1, keys, from, to - from, hashes, offset);
        } else if (longs == BY_XXH3) {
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
        return other instanceof KeyHasher that && function.equals(that.function) && rules.normalizesLike(that.rules);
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
