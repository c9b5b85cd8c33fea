package io.tamis.cuckoo;

import static io.tamis.cuckoo.Hashes.spec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PayloadTest {
    @ParameterizedTest
    @CsvSource({"4, false, 10", "4, true, 10", "2, false, 32", "8, false, 12", "4, true, 23", "4, false, 64"})
    void loadedMappedAndDocumentedReadersAnswerAsTheFilterDid(int slots, boolean semiSorted, int bits)
            throws IOException {
        CuckooFilter filter = CuckooFilter.create(spec(300, 0.01)
                .withOption("bucket-slots", "" + slots)
                .withOption("semi-sorted", "" + semiSorted)
                .withOption("fingerprint-bits", "" + bits));
        filter.resize(600);
        Hashes.fillUntilRefused(filter, 1, 1);
        Saved saved = Saved.of(filter);
        assertThat(saved.words()[Stash.WORDS]).as("the last core of the stash").isNotZero();

        long[] probes = Hashes.random(1, 5_000);
        DocumentedReader documented = new DocumentedReader(filter.spec().layout("cuckoo"), saved.words());
        for (FilterView view : new FilterView[] {saved.read(false), saved.read(true)}) {
            assertThat(view.stats()).isEqualTo(filter.stats());
            boolean[] answers = new boolean[probes.length];
            view.mightContainHashes(probes, 0, probes.length, answers);
            for (int i = 0; i < probes.length; i++) {
                assertEquals(documented.mightContain(probes[i]), filter.mightContainHash(probes[i]));
                assertEquals(filter.mightContainHash(probes[i]), view.mightContainHash(probes[i]));
                assertEquals(filter.mightContainHash(probes[i]), answers[i]);
            }
        }
    }

    @Test
    void aFilterSavedHalfWayGoesOnGrowingAndMergesFromAMapping() throws IOException {
        FilterSpec spec = spec(100, 0.01).withMaxKeys(20_000);
        long[] keys = Hashes.random(1, 20_000);
        CuckooFilter loaded = (CuckooFilter)
                Saved.of(Hashes.filled(spec, Arrays.copyOf(keys, 1_000))).read(false);
        loaded.addHashes(keys, 1_000, 15_000);
        loaded.merge(Saved.of(Hashes.filled(spec, Arrays.copyOfRange(keys, 15_000, 20_000)))
                .read(true));
        Hashes.assertAllFound(loaded, keys);
        assertThat(loaded.stats()).isEqualTo(Hashes.filled(spec, keys).stats());
    }

    @Test
    void impossibleContentsAreRefusedAsDamaged() throws IOException {
        int table = 1 + Stash.WORDS;
        assertDamaged(words -> words[0] = 1, "claims 1 keys");
        assertDamaged(words -> words[0] = -1, "claims -1 keys");
        assertDamaged(words -> words[table] = 1 << 9, "claims 0 keys");
        assertDamaged(words -> words[table] = 1, "bucket"); // a tail without a core
        assertDamaged(words -> words[table] = 1 << 19, "bucket"); // slot 1 without slot 0
        assertDamaged(words -> words[words.length - 1] = 1L << 63, "beyond its last bucket");
        assertDamaged(words -> words[1] = 5, "stash"); // no core
        assertDamaged(words -> words[2] = 128, "stash"); // a core of 8 bits
        assertDamaged(words -> words[4] = 1, "stash"); // after an empty one
        assertDamaged(words -> Arrays.fill(words, 1, 3, -1), "stash");
    }

    private static void assertDamaged(Consumer<long[]> damage, String reason) throws IOException {
        Saved saved = Saved.of(CuckooFilter.create(spec(1_000, 0.01)));
        damage.accept(saved.words());
        for (boolean mapped : new boolean[] {false, true}) {
            assertThatIOException()
                    .isThrownBy(() -> saved.read(mapped))
                    .withMessageContaining("damaged")
                    .withMessageContaining(reason);
        }
    }

    /** Some flips only turn one fingerprint into another. That is for the checksum to catch, and must be harmless. */
    @ParameterizedTest
    @CsvSource({"false, 10", "true, 10", "false, 19", "true, 23"})
    @Tag("slow")
    void anyFlippedBitIsRefusedOrLeavesAWorkingFilter(boolean semiSorted, int bits) throws IOException {
        FilterSpec spec =
                spec(20, 0.01).withOption("semi-sorted", "" + semiSorted).withOption("fingerprint-bits", "" + bits);
        Saved saved = Saved.of(Hashes.filled(spec, Hashes.random(1, 20)));
        int refused = 0;
        for (int bit = 0; bit < saved.words().length * Long.SIZE; bit++) {
            saved.words()[bit / Long.SIZE] ^= 1L << bit;
            CuckooFilter filter;
            try {
                filter = (CuckooFilter) saved.read(false);
            } catch (IOException damaged) {
                refused++;
                continue;
            } finally {
                saved.words()[bit / Long.SIZE] ^= 1L << bit;
            }
            long[] accepted = Arrays.stream(Hashes.random(2, 20))
                    .filter(filter::tryAddHash)
                    .toArray();
            filter.resize(100);
            assertTrue(Arrays.stream(accepted).allMatch(filter::removeHash));
            assertEquals(20, Saved.of(filter).read(false).stats().keys());
        }
        assertThat(refused).isBetween((1 + Stash.WORDS) * Long.SIZE, saved.words().length * Long.SIZE - 1);
    }
}
