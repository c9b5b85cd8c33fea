package io.tamis.cuckoo;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.provider.Scratch;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** The vector twin of {@link BatchKernel}: one key in each lane of the widest vector. */
@SuppressWarnings("UnusedMethod") // the loops are called through their handles
final class VectorBatchKernel extends BatchKernel {
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
    private static final int LOW_BITS = Addressing.SIGNIFICANT_BITS;

    private final MethodHandle positionsAndCores = Kernels.loop(MethodHandles.lookup(), "positionsAndCores");
    private final MethodHandle offsetSeeds = Kernels.loop(MethodHandles.lookup(), "offsetSeeds");
    private final MethodHandle alternatePositions = Kernels.loop(MethodHandles.lookup(), "alternatePositions");
    private final MethodHandle split = Kernels.loop(MethodHandles.lookup(), "split");
    private final MethodHandle match = Kernels.loop(MethodHandles.lookup(), "match");
    private final MethodHandle clearWhere = Kernels.loop(MethodHandles.lookup(), "clearWhere");

    @Override
    void locate(Addressing addressing, long[] hashes, int from, int count, Scratch scratch) {
        int end = addressing.hasWideCores() ? 0 : LONGS.loopBound(count);
        long[] positions = scratch.longs(BUCKETS);
        long[] alternates = scratch.longs(OTHER_BUCKETS);
        long[] cores = scratch.longs(SPARE);
        try {
            positionsAndCores.invokeExact(addressing, hashes, from, end, positions, cores);
            offsetSeeds.invokeExact(cores, end, alternates);
            alternatePositions.invokeExact(addressing, positions, end, alternates);
            split.invokeExact(addressing, positions, cores, end, scratch.longs(ENTRIES));
            split.invokeExact(addressing, alternates, cores, end, scratch.longs(OTHER_ENTRIES));
        } catch (Throwable thrown) {
            throw Kernels.unchecked(thrown);
        }
        locate(addressing, hashes, from, end, count, scratch);
    }

    private static void positionsAndCores(
            Addressing addressing, long[] hashes, int from, int end, long[] positions, long[] cores) {
        long oddFactor = addressing.oddFactor;
        long scaleShift = addressing.scaleShift;
        long coreRange = addressing.cores;
        for (int i = 0; i < end; i += LONGS.length()) {
            LongVector spread = LongVector.fromArray(LONGS, hashes, from + i).mul(Addressing.SPREAD);
            spread.lanewise(LSHR, LOW_BITS)
                    .mul(oddFactor)
                    .lanewise(LSHR, scaleShift)
                    .intoArray(positions, i);
            spread.and((1L << LOW_BITS) - 1)
                    .mul(coreRange)
                    .lanewise(LSHR, LOW_BITS)
                    .add(1)
                    .intoArray(cores, i);
        }
    }

    /** Computes what the scalar kernel looks up, with the steps of {@code Mixing.remix}. */
    private static void offsetSeeds(long[] cores, int end, long[] seeds) {
        for (int i = 0; i < end; i += LONGS.length()) {
            // The remix starts with a shift by 30, which leaves nothing of 9 bits.
            LongVector mixed = LongVector.fromArray(LONGS, cores, i)
                    .and(Addressing.OFFSET_MASK)
                    .mul(0xbf58476d1ce4e5b9L);
            mixed = mixed.lanewise(XOR, mixed.lanewise(LSHR, 27)).mul(0x94d049bb133111ebL);
            mixed.lanewise(XOR, mixed.lanewise(LSHR, 31))
                    .lanewise(LSHR, LOW_BITS)
                    .intoArray(seeds, i);
        }
    }

    private static void alternatePositions(Addressing addressing, long[] positions, int end, long[] seeds) {
        long oddFactor = addressing.oddFactor;
        long scaleShift = addressing.scaleShift;
        long range = addressing.positions;
        for (int i = 0; i < end; i += LONGS.length()) {
            LongVector offset = LongVector.fromArray(LONGS, seeds, i)
                    .mul(oddFactor)
                    .lanewise(LSHR, scaleShift)
                    .or(1);
            LongVector other = LongVector.broadcast(LONGS, range)
                    .sub(LongVector.fromArray(LONGS, positions, i))
                    .sub(offset);
            other.add(other.lanewise(ASHR, 63).and(range)).intoArray(seeds, i);
        }
    }

    /** Replaces positions by their buckets, and stores their entries. */
    private static void split(Addressing addressing, long[] positions, long[] cores, int end, long[] entries) {
        long tailBits = addressing.tailBits;
        long tailMask = addressing.tailMask;
        for (int i = 0; i < end; i += LONGS.length()) {
            LongVector position = LongVector.fromArray(LONGS, positions, i);
            LongVector.fromArray(LONGS, cores, i)
                    .lanewise(LSHL, tailBits)
                    .or(position.and(tailMask))
                    .intoArray(entries, i);
            position.lanewise(LSHR, tailBits).intoArray(positions, i);
        }
    }

    @Override
    void matchFirst(Lanes lanes, Scratch scratch, int count) {
        int end = LONGS.loopBound(count);
        long[] found = scratch.longs(BUCKETS);
        try {
            match.invokeExact(lanes, found, scratch.longs(ENTRIES), end);
            clearWhere.invokeExact(found, scratch.longs(OTHER_BUCKETS), end);
        } catch (Throwable thrown) {
            throw Kernels.unchecked(thrown);
        }
        matchFirst(lanes, scratch, end, count);
    }

    @Override
    int matchSecond(Lanes lanes, Scratch scratch, int count, boolean[] answers, int from) {
        int end = LONGS.loopBound(count);
        long[] foundFirst = scratch.longs(BUCKETS);
        long[] foundSecond = scratch.longs(OTHER_BUCKETS);
        try {
            match.invokeExact(lanes, foundSecond, scratch.longs(OTHER_ENTRIES), end);
        } catch (Throwable thrown) {
            throw Kernels.unchecked(thrown);
        }
        int found = 0;
        for (int i = 0; i < end; i++) {
            int present = (int) (foundFirst[i] | foundSecond[i]) & 1;
            answers[from + i] = present != 0;
            found += present;
        }
        return found + matchSecond(lanes, scratch, end, count, answers, from);
    }

    /** Replaces each loaded bucket by all ones if it holds the entry, and else by zero. */
    private static void match(Lanes lanes, long[] loaded, long[] entries, int end) {
        long lowest = lanes.lowest;
        long highest = lanes.highest;
        for (int i = 0; i < end; i += LONGS.length()) {
            LongVector difference = LongVector.fromArray(LONGS, entries, i)
                    .mul(lowest)
                    .lanewise(XOR, LongVector.fromArray(LONGS, loaded, i));
            LongVector matches =
                    difference.sub(lowest).and(difference.lanewise(XOR, -1L)).and(highest);
            // A lane's top bit is never bit 0, so halving keeps a match and makes it positive.
            LongVector.zero(LONGS)
                    .sub(matches.lanewise(LSHR, 1))
                    .lanewise(ASHR, 63)
                    .intoArray(loaded, i);
        }
    }

    private static void clearWhere(long[] found, long[] values, int end) {
        for (int i = 0; i < end; i += LONGS.length()) {
            LongVector.fromArray(LONGS, found, i)
                    .lanewise(XOR, -1L)
                    .and(LongVector.fromArray(LONGS, values, i))
                    .intoArray(values, i);
        }
    }
}
