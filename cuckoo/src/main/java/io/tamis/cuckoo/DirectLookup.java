package io.tamis.cuckoo;

import io.tamis.spi.internal.table.PackedBits;
import org.jspecify.annotations.Nullable;

/**
 * The lookup in the usual table: plain buckets on the heap, a narrow core and an empty stash. It answers as {@link
 * BucketTable#matches} does in fewer instructions, since it holds the array and every constant itself, and a subclass knows
 * how its buckets are read. It stays in bounds whatever a writer does meanwhile.
 */
abstract sealed class DirectLookup extends Addressing {
    final byte[] bytes;

    // As in Lanes, for the slots of one load.
    final long lowest;
    final long highest;

    private DirectLookup(Geometry geometry, byte[] bytes) {
        super(geometry.buckets(), geometry.fingerprintBits(), geometry.tailBits());
        Lanes lanes = new Lanes(geometry.partSlots(), geometry.fingerprintBits(), geometry.tailBits());
        this.bytes = bytes;
        this.lowest = lanes.lowest;
        this.highest = lanes.highest;
    }

    /** Null unless the table is a usual one. */
    static @Nullable DirectLookup of(Geometry geometry, PackedBits bits) {
        byte[] bytes = bits.paddedArray();
        if (bytes == null || geometry.addressing().hasWideCores()) {
            return null;
        }
        return switch (geometry.bucketSlots() / geometry.partSlots()) {
            case 1 -> geometry.bucketBits() % Byte.SIZE == 0 ? new Bytes(geometry, bytes) : new Bits(geometry, bytes);
            case 2 -> new Halves(geometry, bytes);
            default -> null;
        };
    }

    /** Not zero if one of the key's buckets holds its entry. */
    final long matches(long hash) {
        // The compiler inlines a call that reaches two classes, and a program may use all three.
        return this instanceof Bytes usual ? usual.inEither(hash) : inEither(hash);
    }

    /** Each subclass repeats the body, so that its own {@code in} is inlined there in any program. */
    abstract long inEither(long hash);

    /** {@link Lanes#matches} without its last mask. The pattern has the entry in every lane. */
    final long compare(long word, long pattern) {
        long difference = word ^ pattern;
        return (difference - lowest) & ~difference;
    }

    /** A bucket is up to eight whole bytes, as at 1%. */
    static final class Bytes extends DirectLookup {
        private final int bucketBytes;

        private Bytes(Geometry geometry, byte[] bytes) {
            super(geometry, bytes);
            this.bucketBytes = geometry.bucketBits() / Byte.SIZE;
        }

        @Override
        long inEither(long hash) {
            long position = position(hash);
            long core = narrowCore(hash);
            return (in(position, core) | in(alternate(position, core), core)) & highest;
        }

        private long in(long position, long core) {
            long word = PackedBits.longAt(bytes, (int) bucket(position) * bucketBytes);
            return compare(word, entry(position, core) * lowest);
        }
    }

    /** A bucket takes one load, and may start within a byte, as at 0.1%. */
    static final class Bits extends DirectLookup {
        private final long bucketBits;

        private Bits(Geometry geometry, byte[] bytes) {
            super(geometry, bytes);
            this.bucketBits = geometry.bucketBits();
        }

        @Override
        long inEither(long hash) {
            long position = position(hash);
            long core = narrowCore(hash);
            return (in(position, core) | in(alternate(position, core), core)) & highest;
        }

        private long in(long position, long core) {
            return compare(PackedBits.window(bytes, bucket(position) * bucketBits), entry(position, core) * lowest);
        }
    }

    /** A bucket takes two loads, as at 0.01%. */
    static final class Halves extends DirectLookup {
        private final long bucketBits;
        private final long halfBits;

        private Halves(Geometry geometry, byte[] bytes) {
            super(geometry, bytes);
            this.bucketBits = geometry.bucketBits();
            this.halfBits = bucketBits / 2;
        }

        @Override
        long inEither(long hash) {
            long position = position(hash);
            long core = narrowCore(hash);
            return (in(position, core) | in(alternate(position, core), core)) & highest;
        }

        private long in(long position, long core) {
            long bit = bucket(position) * bucketBits;
            long pattern = entry(position, core) * lowest;
            return compare(PackedBits.window(bytes, bit), pattern)
                    | compare(PackedBits.window(bytes, bit + halfBits), pattern);
        }
    }
}
