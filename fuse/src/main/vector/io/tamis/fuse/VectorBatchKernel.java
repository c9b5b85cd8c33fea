package io.tamis.fuse;

import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import io.tamis.spi.internal.table.HashLog;
import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.provider.Scratch;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Handles one key in each lane, and one of the three slots in each pass.
 */
@SuppressWarnings("UnusedMethod") // the loops are called through their handles
final class VectorBatchKernel extends BatchKernel {
    private static final VectorSpecies<Long> LANES = LongVector.SPECIES_PREFERRED;

    private final MethodHandle mix = Kernels.loop(MethodHandles.lookup(), "mix");
    private final MethodHandle locate = Kernels.loop(MethodHandles.lookup(), "locate");
    private final MethodHandle fold = Kernels.loop(MethodHandles.lookup(), "fold");

    @Override
    int testEach(Slots slots, long[] hashes, int from, int to, long seed, boolean[] answers) {
        int size = Kernels.multipliesLongs() ? LANES.loopBound(to - from) : 0;
        int found = 0;
        try (Scratch scratch = Scratch.open()) {
            long[] mixed = scratch.longs(0);
            long[] differences = scratch.longs(1);
            long[] bits = scratch.longs(2);
            long[] lows = scratch.longs(3);
            long[] highs = scratch.longs(4);
            mix.invokeExact(hashes, from, size, seed, slots.width, mixed, differences);
            for (int slot = 0; slot < 3; slot++) {
                locate.invokeExact(slots, slot, mixed, size, bits, lows, highs);
                slots.words.gather(lows, size);
                slots.words.gather(highs, size);
                fold.invokeExact(bits, lows, highs, size, differences);
            }
            long mask = slots.mask;
            for (int i = 0; i < size; i++) {
                int hit = (int) (((differences[i] & mask) - 1) >>> 63);
                answers[from + i] = hit != 0;
                found += hit;
            }
        } catch (Throwable thrown) {
            throw Kernels.unchecked(thrown);
        }
        return found + super.testEach(slots, hashes, from + size, to, seed, answers);
    }

    /** The steps of {@link HashLog#mix} and {@link Slots#fingerprint}. */
    private static void mix(
            long[] hashes, int from, int size, long seed, int width, long[] mixed, long[] fingerprints) {
        for (int i = 0; i < size; i += LANES.length()) {
            LongVector x = LongVector.fromArray(LANES, hashes, from + i).add(seed);
            x = x.lanewise(XOR, x.lanewise(LSHR, 30)).mul(0xbf58476d1ce4e5b9L);
            x = x.lanewise(XOR, x.lanewise(LSHR, 27)).mul(0x94d049bb133111ebL);
            x = x.lanewise(XOR, x.lanewise(LSHR, 31));
            x.intoArray(mixed, i);
            x.mul(Slots.FINGERPRINT_FACTOR).lanewise(LSHR, Long.SIZE - width).intoArray(fingerprints, i);
        }
    }

    /** Stores where one slot of each key starts, and the words of its first and last bit. See {@link Segments}. */
    private static void locate(Slots slots, int slot, long[] mixed, int size, long[] bits, long[] lows, long[] highs) {
        long count = slots.count;
        long width = slots.width;
        long firstShift = (long) Segments.POSITION_BITS - slots.lengthBits;
        long skipped = (long) slot << slots.lengthBits;
        long offsetShift = slot == 1 ? Segments.MAX_LENGTH_BITS : 0;
        long offsetMask = slot == 0 ? 0 : (1L << slots.lengthBits) - 1;
        for (int i = 0; i < size; i += LANES.length()) {
            LongVector x = LongVector.fromArray(LANES, mixed, i);
            LongVector bit = x.lanewise(LSHR, Long.SIZE - Segments.POSITION_BITS)
                    .mul(count)
                    .lanewise(LSHR, firstShift)
                    .add(skipped)
                    .lanewise(XOR, x.lanewise(LSHR, offsetShift).and(offsetMask))
                    .mul(width);
            bit.intoArray(bits, i);
            bit.lanewise(LSHR, 6).intoArray(lows, i);
            bit.add(width - 1).lanewise(LSHR, 6).intoArray(highs, i);
        }
    }

    /** Xors into each difference what {@link Slots#from} returns. */
    private static void fold(long[] bits, long[] lows, long[] highs, int size, long[] differences) {
        for (int i = 0; i < size; i += LANES.length()) {
            LongVector bit = LongVector.fromArray(LANES, bits, i);
            LongVector low = LongVector.fromArray(LANES, lows, i).lanewise(LSHR, bit);
            LongVector high =
                    LongVector.fromArray(LANES, highs, i).lanewise(LSHL, 1).lanewise(LSHL, bit.lanewise(XOR, -1L));
            LongVector.fromArray(LANES, differences, i)
                    .lanewise(XOR, low.or(high))
                    .intoArray(differences, i);
        }
    }
}
