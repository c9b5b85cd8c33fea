package io.tamis.cuckoo;

import io.tamis.spi.provider.BitFields;
import io.tamis.spi.provider.Words;
import java.nio.LongBuffer;

/**
 * Counts the entries of plain buckets and checks their invariants, a word at a time wherever slots begin and end, so
 * that loading a filter takes little longer than reading it. The masks repeat every 64 buckets.
 */
final class SlotCensus {
    /** Words are copied this many periods at a time, which is equally quick wherever they lie. */
    private static final int PERIODS_TOGETHER = 32;

    private SlotCensus() {}

    /** Returns the number of entries, or {@link BucketTable#DAMAGED} for a gap in a bucket or a tail without a core. */
    static long count(Words words, int slots, int entryBits, int tailBits) {
        long withCores = countFrom(tailBits, words, slots, entryBits);
        return tailBits == 0 || countFrom(0, words, slots, entryBits) == withCores ? withCores : BucketTable.DAMAGED;
    }

    /** Counts the slots that have a set bit from this one up. */
    private static long countFrom(int lowestBit, Words words, int slots, int entryBits) {
        int period = slots * entryBits;
        long[] bodies = new long[period];
        long[] tops = new long[period];
        long[] laterTops = new long[period];
        Words bodyBits = Words.of(bodies);
        long slotBody = BitFields.mask(entryBits - 1) >>> lowestBit << lowestBit;
        for (int slot = 0; slot < slots * Long.SIZE; slot++) {
            int top = (slot + 1) * entryBits - 1;
            BitFields.flip(bodyBits, (long) slot * entryBits, entryBits, slotBody);
            tops[top >>> 6] |= 1L << top;
            laterTops[top >>> 6] |= slot % slots == 0 ? 0 : 1L << top;
        }
        long entries = 0;
        long gaps = 0;
        long[] chunk = new long[Math.min(PERIODS_TOGETHER * period, words.length())];
        for (int start = 0, size; start < words.length(); start += size) {
            size = Math.min(period, words.length() - start);
            int offset = start % chunk.length;
            if (offset == 0) {
                words.copyTo(start, LongBuffer.wrap(chunk, 0, Math.min(chunk.length, words.length() - start)));
            }
            long carry = 0;
            long before = 0;
            for (int i = 0; i < size; i++) {
                // Adding a slot's mask to its bits carries into its top bit unless they are all zero.
                long word = chunk[offset + i];
                long body = bodies[i];
                long sum = (word & body) + body + carry;
                carry = (body & (word | ~sum)) >>> 63;
                long occupied = (sum | word) & tops[i];
                gaps |= occupied & laterTops[i] & ~(occupied << 1 << (entryBits - 1) | before >>> -entryBits);
                entries += Long.bitCount(occupied);
                before = occupied;
            }
        }
        return gaps == 0 ? entries : BucketTable.DAMAGED;
    }
}
