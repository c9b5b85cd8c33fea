package io.tamis.spi.internal.hash;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which function a hasher uses, and with what secret.
 *
 * @param check stands for a keyed secret in files
 * @param id names an external function
 */
public record HashFunction(Kind kind, long k0, long k1, long check, String id) {
    public static final HashFunction FAST = new HashFunction(Kind.FAST, 0, 0, 0, "");
    public static final HashFunction XXH64 = new HashFunction(Kind.XXH64, 0, 0, 0, "");

    private static final int SECRET_BYTES = 16;

    /** {@code LOCKED} is a keyed function that was read from bytes and has not met its secret. */
    public enum Kind {
        RANDOM,
        KEYED,
        LOCKED,
        FAST,
        XXH64,
        EXTERNAL
    }

    /** Holds the generator, so that it starts only when a random hash secret is first asked for. */
    private static final class Entropy {
        static final SecureRandom SOURCE = new SecureRandom();
    }

    public static HashFunction random() {
        return new HashFunction(Kind.RANDOM, Entropy.SOURCE.nextLong(), Entropy.SOURCE.nextLong(), 0, "");
    }

    public static HashFunction keyed(byte[] secret) {
        if (secret.length < SECRET_BYTES) {
            throw new IllegalArgumentException("a secret must have at least " + SECRET_BYTES
                    + " bytes, but this one has " + secret.length + ". Use " + SECRET_BYTES + " random bytes.");
        }
        byte[] key = Arrays.copyOf(secret.length == SECRET_BYTES ? secret : sha256("", secret), SECRET_BYTES);
        long check = SipHash.word(sha256("tamis check", key), 0);
        return new HashFunction(Kind.KEYED, SipHash.word(key, 0), SipHash.word(key, Long.BYTES), check, "");
    }

    public static HashFunction external(String id) {
        if (id.isEmpty()) {
            throw new IllegalArgumentException("an external hasher needs an id that names its function and seed");
        }
        return new HashFunction(Kind.EXTERNAL, 0, 0, 0, id);
    }

    public boolean isSipHash() {
        return kind == Kind.RANDOM || kind == Kind.KEYED;
    }

    /** Hashes bytes as they are. */
    public long hash(byte[] key, int offset, int length) {
        return isSipHash()
                ? SipHash.hash(k0, k1, key, offset, length)
                : unkeyed().hashBytesToLong(key, offset, length);
    }

    /** Returns the implementation of a function other than SipHash, or throws if we have none. */
    public Hasher64 unkeyed() {
        if (kind == Kind.FAST) {
            return Hashing.xxh3_64();
        }
        if (kind == Kind.XXH64) {
            return Hashing.xxh64();
        }
        throw new IllegalStateException("the hasher " + this + " cannot hash keys. Hash them yourself, and call the"
                + " methods that take hashes, such as addHash and mightContainHash.");
    }

    /** Tells whether the secret is the caller's, and so is never written. */
    public boolean isKeyed() {
        return kind == Kind.KEYED || kind == Kind.LOCKED;
    }

    public boolean needsSecret() {
        return kind == Kind.LOCKED;
    }

    /** Returns the function that a saved one stands for, or refuses a secret that is missing, wrong or not called for. */
    public HashFunction unlock(byte @Nullable [] secret) {
        if (secret != null && !needsSecret()) {
            throw new IllegalArgumentException(
                    "a secret was given, but the filter was made without one: its hasher is " + this + ".");
        }
        return unlockWith(secret == null ? this : keyed(secret));
    }

    /** Returns the other function if this one needs its secret, and this one if it needs none. */
    public HashFunction unlockWith(HashFunction other) {
        if (!needsSecret()) {
            return this;
        }
        if (other.kind != Kind.KEYED) {
            throw new IllegalArgumentException(
                    "the filter is keyed with a secret, and none was given. Give the secret it was made with.");
        }
        if (other.check != check) {
            throw new IllegalArgumentException("wrong secret: the filter was made with another one.");
        }
        return other;
    }

    private static byte[] sha256(String prefix, byte[] bytes) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            digest.update(prefix.getBytes(UTF_8));
            return digest.digest(bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JVM has SHA-256", e);
        }
    }

    /** Takes the same time wherever two secrets differ. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HashFunction that
                && kind == that.kind
                && ((k0 ^ that.k0) | (k1 ^ that.k1) | (check ^ that.check)) == 0
                && id.equals(that.id);
    }

    /** Reads no bit of the hash secret itself, since hash codes get printed. */
    @Override
    public int hashCode() {
        return Objects.hash(kind.name(), id, isSipHash() ? SipHash.hashInt(k0, k1, 0) : check);
    }

    @Override
    public String toString() {
        return switch (kind) {
            case RANDOM -> "random (SipHash-1-3)";
            case KEYED, LOCKED -> "keyed (SipHash-1-3)";
            case FAST -> "fast (XXH3-64)";
            case XXH64 -> "xxh64 (XXH64)";
            case EXTERNAL -> "external (" + id + ")";
        };
    }
}
