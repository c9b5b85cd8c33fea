package io.tamis.spi.internal.table;

import io.tamis.spi.provider.BloomProbes;
import io.tamis.spi.provider.Mixing;
import java.lang.invoke.MethodHandles;

/** The arithmetic of a batch of {@link BloomProbes}. This is the scalar kernel; its vector subclass gives the same bits. */
public class ProbeKernel {
    /** A multiplier that does well in the spectral test (Steele and Vigna, 2021). */
    public static final long MULTIPLIER = 0xd1342543de82ef95L;

    public static final ProbeKernel INSTANCE =
            Kernels.load(MethodHandles.lookup(), "VectorProbeKernel", new ProbeKernel());

    /** Steps {@code states[from..to)}, and stores the word index and the mask of the cell that each then picks. */
    public void advance(
            long bits, long cellStart, long cellMask, long[] states, int from, int to, long[] indexes, long[] masks) {
        for (int i = from; i < to; i++) {
            long state = BloomProbes.next(states[i]);
            long bit = Mixing.reduce(state, bits) & cellStart;
            states[i] = state;
            indexes[i] = bit >>> 6;
            masks[i] = cellMask << bit;
        }
    }

    /** Sets the sign bit of each owner whose word has no bit of its mask, and returns how many owners have it set. */
    public int markFailed(long[] words, long[] masks, int count, long[] owners) {
        return markFailed(words, masks, 0, count, owners);
    }

    static int markFailed(long[] words, long[] masks, int from, int to, long[] owners) {
        long failed = 0;
        for (int i = from; i < to; i++) {
            long cell = words[i] & masks[i];
            long owner = owners[i] | ((cell - 1) & ~cell & Long.MIN_VALUE);
            owners[i] = owner;
            failed += owner >>> 63;
        }
        return (int) failed;
    }
}
