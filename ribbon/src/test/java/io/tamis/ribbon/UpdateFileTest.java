package io.tamis.ribbon;

import static io.tamis.ribbon.Lists.NONE;
import static io.tamis.ribbon.Lists.built;
import static io.tamis.ribbon.Lists.diff;
import static io.tamis.ribbon.Lists.found;
import static io.tamis.ribbon.Lists.range;
import static io.tamis.ribbon.Lists.spec;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.tamis.spi.DamagedFilterException;
import io.tamis.spi.FilterFileException;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyForm;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.NewerFormatException;
import io.tamis.spi.RefusedSpecException;
import io.tamis.spi.UpdateBuilder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bytes of updates and of layout 2, as docs/format/ribbon.md describes them. */
class UpdateFileTest {
    private static final Path SAVED = Path.of("src/test/resources/format-1");

    private final FilterView monday = built(spec(0.01), range(0, 20_000), NONE);
    private final byte[] update =
            diff(monday, range(0, 20_000), range(10, 20_000), NONE).build();

    private static byte[] withChecksum(byte[] bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, 0, bytes.length - 4);
        return ByteBuffer.wrap(bytes)
                .order(LITTLE_ENDIAN)
                .putInt(bytes.length - 4, (int) checksum.getValue())
                .array();
    }

    private static void assertRefused(
            FilterView filter, byte[] update, Class<? extends IOException> kind, String cause) {
        assertThatExceptionOfType(kind)
                .isThrownBy(() -> Filters.patch(filter, update))
                .isExactlyInstanceOf(kind)
                .withMessageContaining(cause);
    }

    private static String[] names(int from, int to) {
        return IntStream.range(from, to).mapToObj(i -> "key-" + i).toArray(String[]::new);
    }

    /** The first file is the oldest saved ribbon. The update gave it exceptions, and the last file is the result. */
    @Test
    void savedUpdateAndSavedLayoutTwoKeepTheirMeaning() throws IOException {
        FilterView plain = FilterFiles.load(SAVED.resolve("ribbon.tamis"));
        byte[] saved = Files.readAllBytes(SAVED.resolve("ribbon.update"));
        FilterView patched = FilterFiles.load(SAVED.resolve("ribbon-layout-2.tamis"));

        assertThat(FilterFiles.toBytes(Filters.patch(plain, saved))).isEqualTo(FilterFiles.toBytes(patched));
        assertThat(names(100, 600)).allMatch(patched::mightContain);
        assertThat(names(0, 100)).noneMatch(patched::mightContain);
        assertThat(names(1_000, 20_000)).noneMatch(patched::mightContain);

        UpdateBuilder again = Filters.diff(plain);
        again.oldKeys().addAll(names(0, 500));
        again.newKeys().addAll(names(100, 600));
        again.exceptions().addAll(names(1_000, 20_000));
        assertThat(again.build()).isEqualTo(saved);
    }

    @Test
    void aRefusalSaysWhatIsWrongWithTheUpdate() throws IOException {
        FilterView tuesday = Filters.patch(monday, update);
        byte[] next = diff(tuesday, range(10, 20_000), range(20, 20_000), NONE).build();
        byte[] flipped = update.clone();
        flipped[100] ^= 1;

        assertRefused(tuesday, update, FilterFileException.class, "applied already");
        assertRefused(monday, next, FilterFileException.class, "update 2, and the filter needs update 1");
        assertRefused(Filters.patch(tuesday, next), update, FilterFileException.class, "needs update 3");
        assertRefused(built(spec(0.01), range(1, 20_000), NONE), update, FilterFileException.class, "another filter");
        assertRefused(monday, flipped, DamagedFilterException.class, "checksum");
        assertRefused(monday, withChecksum(Arrays.copyOf(update, 20)), DamagedFilterException.class, "damaged");
        assertRefused(monday, FilterFiles.toBytes(monday), DamagedFilterException.class, "not a Tamis update");
    }

    /** Empty filters have the same words whatever their hasher is. */
    @Test
    void anUpdateFitsNoFilterThatHashesOtherwiseButAnyLabelsAndThreading() throws IOException {
        FilterSpec spec = spec(0.01);
        byte[] first = diff(built(spec.singleThreaded(), NONE, NONE), NONE, range(0, 10), NONE)
                .build();
        for (FilterSpec other : new FilterSpec[] {
            spec.withHasher(KeyHasher.xxh64()),
            spec.withKeyForm(KeyForm.NONE.ignoringCase()),
            spec.withKeyForm(KeyForm.NONE.withNfc())
        }) {
            assertRefused(built(other, NONE, NONE), first, FilterFileException.class, "another filter");
        }
        byte[] labelled = FilterFiles.writer().keyType("long").label("a", "b").toBytes(built(spec, NONE, NONE));

        assertThat(found(Filters.patch(FilterFiles.fromBytes(labelled), first), range(0, 10)))
                .isEqualTo(10);
    }

    @ParameterizedTest
    @CsvSource({
        "20, 0,         does not give the filter",
        "24, 19999,     does not give the filter",
        "28, 1,         number of keys",
        "32, 2,         mark of exceptions",
        "40, 8,         flags",
        "48, 0,         blocks",
        "48, 10000,     ends within a table",
        "56, 33,        fingerprint-bits",
        "80, 100000,    number of keys"
    })
    void aForgedFieldIsRefused(int offset, int value, String cause) {
        ByteBuffer.wrap(update).order(LITTLE_ENDIAN).putInt(offset, value);

        assertRefused(monday, withChecksum(update), DamagedFilterException.class, cause);
    }

    @Test
    void aForgedLengthNumberOrVersionIsRefused() {
        for (int more : new int[] {1, 8, -8}) {
            byte[] resized = withChecksum(Arrays.copyOf(update, update.length + more));
            assertRefused(monday, resized, DamagedFilterException.class, "damaged");
        }
        update[12] = 2;
        assertRefused(monday, withChecksum(update), FilterFileException.class, "needs update 1");
        update[8] = 2;
        assertRefused(monday, withChecksum(update), NewerFormatException.class, "version 2");
    }

    @ParameterizedTest
    @CsvSource({"10, 2, 0", "10, 0, 65", "1800000001, 1, 1"})
    void anImpossibleLayoutIsRefused(long keys, long exceptions, long updates) {
        FilterSpec spec =
                FilterSpec.of(keys, 0.01).withLayout("ribbon", Map.of("exceptions", exceptions, "updates", updates));

        assertThatExceptionOfType(RefusedSpecException.class).isThrownBy(() -> Filters.plan("ribbon", spec));
    }
}
