package io.tamis.quotient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Payloads as they reach the variant: their checksum is right, whatever they hold. */
class TableReaderTest {
    private final SplittableRandom random = new SplittableRandom(3);

    @Test
    void mappedWordsAnswerAndMergeAsTheTableDid() throws IOException {
        QuotientTable table = filled(20_000, 16);
        QuotientTable mapped = TableReader.read(table.shape(), new Payload(table, true));
        for (long hash = 0; hash < 100_000; hash++) {
            assertThat(mapped.contains(hash)).isEqualTo(table.contains(hash));
        }
        QuotientTable merged = new QuotientTable(table.shape()).rebuilt(table.shape(), mapped.set());
        assertThat(merged).extracting(QuotientTable::stats).isEqualTo(table.stats());
    }

    @Test
    void namesEachBrokenInvariant() {
        assertRefused("no end", slots -> withOffsets(slots, () -> slots.flipHome(5)), 64);
        assertRefused("no home", slots -> slots.flipRunEnd(5), 64);
        assertRefused("offset", slots -> slots.setOffset(0, 255), 1_000);
        assertRefused("offset", slots -> slots.setOffset(1, 1), 1_000);
        assertRefused("beyond the last block", slots -> slots.setOffset(2, 1), 64);
        assertRefused("beyond the home slots", slots -> run(slots, 64, 64), 64);
        assertRefused("beyond the last slot", slots -> slots.flipRunEnd(128), 64);
        assertRefused("claims 0 keys", slots -> run(slots, 5, 9), 64);
        assertRefused("too long", slots -> withOffsets(slots, () -> run(slots, 0, 1_200)), 2_000);
    }

    @Test
    void refusesAFingerprintBeyondTheRange() {
        QuotientShape shape = new QuotientShape(Keys.spec(30, 0.01), (40 << 7) + 3, 7, 1);
        QuotientTable table = new QuotientTable(shape);
        table.add((40 << 7) + 3);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TableReader.read(shape, new Payload(table, false)))
                .withMessageContaining("out of range");
    }

    @Test
    @Tag("slow")
    void whateverPassesBehavesAsAMultiset() throws IOException {
        int passed = 0;
        int trials = 1_500;
        for (int trial = 0; trial < trials; trial++) {
            QuotientTable table = filled(600, trial % 2 == 0 ? 1 : 40);
            damage(table.set().slots());
            QuotientTable read;
            try {
                read = TableReader.read(table.shape(), new Payload(table, false));
            } catch (IllegalArgumentException refused) {
                continue;
            }
            passed++;
            assertDrains(read);
        }
        assertThat(passed).isBetween(trials / 20, trials - trials / 20);
    }

    @Test
    void takesTheLongestRunAKeyForEveryHomeAndTheHighestFingerprint() throws IOException {
        QuotientShape shape = new QuotientShape(Keys.spec(30, 0.01), (1_024L << 11) + 1_024, 11, 33);
        QuotientTable table = new QuotientTable(shape);
        table.set().add(1_023L << 11);
        LongStream.range(1_024L << 11, shape.fingerprints()).forEach(table.set()::add);

        assertThat(TableReader.read(shape, new Payload(table, false)).size()).isEqualTo(1_025);

        table.set().add(0);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TableReader.read(shape, new Payload(table, false)))
                .withMessageContaining("more keys than it has home slots");
    }

    @Test
    void looksAtJustTheEntriesOfTheLastRun() throws IOException {
        QuotientShape shape = new QuotientShape(Keys.spec(30, 0.01), (40 << 7) + 3, 7, 1);
        QuotientTable table = new QuotientTable(shape);
        table.add((40 << 7) + 1);
        table.set().slots().setRemainder(41, 100);
        assertThat(TableReader.read(shape, new Payload(table, false)).size()).isOne();

        table.add((40 << 7) + 3);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TableReader.read(shape, new Payload(table, false)))
                .withMessageContaining("out of range");
    }

    @Test
    void refusesAHomeInThePaddingAndAnImpossibleCountOfFingerprints() {
        assertRefused("beyond the home slots", slots -> slots.flipHome(128), 64);
        for (long distinct : new long[] {0, 31}) {
            QuotientTable table = filled(30, 1);
            Payload payload = new Payload(table, false);
            payload.words.put(1, distinct);

            assertThatIllegalArgumentException()
                    .isThrownBy(() -> TableReader.read(table.shape(), payload))
                    .withMessageContaining("count of fingerprints");
        }
    }

    /** Flips neighbouring bits in pairs, which often keeps the counts right and so gets past the simple checks. */
    private void damage(Slots slots) {
        long slot = random.nextLong(Slots.firstSlotOf(slots.blockCount()) - 4);
        long near = slot + 1 + random.nextInt(3);
        switch (random.nextInt(4)) {
            case 0 -> run(slots, slot, near);
            case 1 -> {
                slots.flipHome(slot);
                slots.flipHome(near);
            }
            case 2 -> {
                slots.flipRunEnd(slot);
                slots.flipRunEnd(near);
            }
            default -> slots.setOffset(Slots.blockOf(slot), random.nextInt(256));
        }
    }

    private void assertDrains(QuotientTable table) throws IOException {
        for (int i = 0; i < 20; i++) {
            table.add(table.fingerprint(random.nextLong()));
        }
        QuotientTable doubled = table.resized(table.shape().doubled());
        QuotientTable again = TableReader.read(table.shape(), new Payload(table, false));
        FingerprintCursor cursor = again.set().cursor();
        boolean allHeld = true;
        for (long next = cursor.next(); next != FingerprintCursor.END; next = cursor.next()) {
            allHeld &= table.set().contains(next)
                    && table.set().remove(next)
                    && (doubled == null || doubled.set().contains(next));
        }
        assertThat(allHeld).isTrue();
        assertThat(table.size()).isZero();
    }

    private static void run(Slots slots, long home, long end) {
        slots.flipHome(home);
        slots.flipRunEnd(end);
    }

    private static void withOffsets(Slots slots, Runnable damage) {
        damage.run();
        Runs.updateOffsets(slots, 0, 0, slots.blockCount() - 1);
    }

    private static void assertRefused(String reason, Consumer<Slots> damage, int homes) {
        QuotientShape shape = new QuotientShape(Keys.spec(30, 0.01), (long) homes << 7, 7, homes / 64 + 1);
        QuotientTable table = new QuotientTable(shape);
        damage.accept(table.set().slots());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TableReader.read(shape, new Payload(table, false)))
                .withMessageContaining(reason);
    }

    private QuotientTable filled(int keys, int copies) {
        QuotientTable table = new QuotientTable((QuotientShape) new QuotientProvider().plan(Keys.spec(keys, 0.01)));
        for (int key = 0; key < keys / copies; key++) {
            long fingerprint = table.fingerprint(random.nextLong());
            for (int copy = 0; copy < copies; copy++) {
                table.add(fingerprint);
            }
        }
        return table;
    }

    /** A copy of a table's payload. */
    private static final class Payload implements FilterInput {
        private final LongBuffer words;
        private final boolean mapped;

        Payload(QuotientTable table, boolean mapped) {
            this.words = LongBuffer.allocate(
                    table.payload().stream().mapToInt(Words::length).sum());
            this.mapped = mapped;
            table.payload().forEach(part -> words.put(part.array()));
            words.flip();
        }

        @Override
        public int layoutVersion() {
            return 1;
        }

        @Override
        public boolean frozen() {
            return mapped;
        }

        @Override
        public boolean sharesEntries() {
            return false;
        }

        @Override
        public long readLong() {
            return words.get();
        }

        @Override
        public Words readWords(long count) {
            long[] part = new long[(int) count];
            words.get(part);
            return mapped ? Words.mapped(List.of(LongBuffer.wrap(part))) : Words.of(part);
        }
    }
}
