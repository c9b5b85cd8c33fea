package io.tamis.fuzz;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyHasher;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32C;

/** The promise about any bytes as an update of a ribbon: they are refused with an {@link IOException}, or lose no key. */
final class UpdateCheck {
    private static final FilterView FILTER = SampleFiles.excepting(
            Filters.registry().provider("ribbon"),
            FilterSpec.of(SampleFiles.KEYS, 0.02).withHasher(KeyHasher.fast()),
            1);

    private UpdateCheck() {}

    static List<byte[]> samples() {
        return List.of(SampleFiles.update(FILTER, 1), SampleFiles.update(FILTER, 10_000));
    }

    /** Tries the input as it is and with its checksum repaired, and tells whether it was applied. */
    static boolean refusedOrWorks(byte[] input) {
        byte[] repaired = input.clone();
        int end = input.length - Integer.BYTES;
        if (end >= 0) {
            CRC32C checksum = new CRC32C();
            checksum.update(input, 0, end);
            ByteBuffer.wrap(repaired).order(LITTLE_ENDIAN).putInt(end, (int) checksum.getValue());
        }
        return applies(FILTER, input) || applies(FILTER, repaired);
    }

    static boolean applies(FilterView filter, byte[] update) {
        try {
            FilterView patched = Filters.patch(filter, update);
            ReaderCheck.require(SampleFiles.nextList().allMatch(patched::mightContain), "the new list is found");
            return true;
        } catch (IOException refused) {
            return false;
        }
    }
}
