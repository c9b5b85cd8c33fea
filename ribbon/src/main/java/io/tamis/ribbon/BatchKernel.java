package io.tamis.ribbon;

import io.tamis.spi.internal.table.Kernels;
import java.lang.invoke.MethodHandles;

/** Tests a batch of located keys. This is the scalar kernel; its vector subclass gives the same answers. */
class BatchKernel {
    static final BatchKernel INSTANCE = Kernels.load(MethodHandles.lookup(), "VectorBatchKernel", new BatchKernel());

    /** Answers for the first {@code count} keys, from {@code answers[at]} on, and returns how many are true. */
    int testEach(Rows rows, long[] states, int[] starts, int count, boolean[] answers, int at) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            int hit = rows.test(states[i], starts[i], false);
            answers[at + i] = hit != 0;
            found += hit;
        }
        return found;
    }
}
