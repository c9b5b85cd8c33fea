package io.tamis.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import io.tamis.spi.internal.hash.KeyRules;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The one variant installed here is {@code list}, which is exact. */
class KeyFormTest {
    private static final FilterSpec SPEC = FilterSpec.of(10, 0.01);
    private static final KeyForm FOLDING = KeyForm.of("string").ignoringCase().withNfc();
    private static final KeyEncoder<List<String>> TEXTS = KeyEncoder.fields((key, out) -> key.forEach(out::putString));

    private static final Map<String, Function<KeyHasher, Long>> KEYS = Map.of(
            "long", hasher -> hasher.hash(7L),
            "longs", hasher -> hasher.hash(7L, KeyEncoder.longs()),
            "ints", hasher -> hasher.hash(7, KeyEncoder.ints()),
            "string", hasher -> hasher.hash("7"),
            "strings", hasher -> hasher.hash("7", KeyEncoder.strings()),
            "uuids", hasher -> hasher.hash(new UUID(7, 7), KeyEncoder.uuids()),
            "fields", hasher -> hasher.hash(List.of("7"), TEXTS),
            "bytes", hasher -> hasher.hash(new byte[] {'7'}));

    private static KeyHasher hasher(KeyForm form) {
        return SPEC.withKeyForm(form).hasher();
    }

    @Test
    void everyCapitalIsFoldedInBytesAsInText() {
        KeyHasher hasher = hasher(FOLDING);
        for (char capital = 'A'; capital <= 'Z'; capital++) {
            assertThat(hasher.hash(new byte[] {(byte) capital}))
                    .isEqualTo(hasher.hash(String.valueOf(Character.toLowerCase(capital))));
        }
    }

    @Test
    void aFormWithoutATypeFitsAnyTypeAndTwoTypesDoNot() {
        assertThat(KeyForm.NONE.fits(KeyForm.of("long"))).isTrue();
        assertThat(KeyForm.of("long").fits(KeyForm.NONE)).isTrue();
        assertThat(KeyForm.of("long").fits(KeyForm.of("int"))).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "order-id, bytes fields ints long longs string strings uuids",
        "binary, bytes fields string strings uuids",
        "string, bytes string strings",
        "char, bytes string strings",
        "decimal, bytes string strings",
        "long, bytes long longs",
        "timestamp, bytes long longs",
        "timestamp_ntz, bytes long longs",
        "int, bytes ints",
        "date, bytes ints"
    })
    void aTypeTakesItsKeysWithTheirUsualHashesAndRefusesAllOthers(String type, String expected) {
        for (KeyHasher plain : List.of(SPEC.hasher(), KeyHasher.fast(), KeyHasher.xxh64())) {
            KeyHasher typed =
                    SPEC.withKeyForm(KeyForm.of(type)).withHasher(plain).hasher();
            TreeSet<String> taken = new TreeSet<>();
            KEYS.forEach((name, key) -> {
                try {
                    assertThat(key.apply(typed)).isEqualTo(key.apply(plain));
                    taken.add(name);
                } catch (IllegalArgumentException refused) {
                    assertThat(refused).hasMessageContainingAll('"' + type + '"', "Pass ", "keyForm(form)");
                }
            });
            assertThat(String.join(" ", taken)).isEqualTo(expected);
        }
    }

    static List<Object[]> normalizations() {
        KeyForm text = KeyForm.of("string");
        return List.of(
                new Object[] {text.ignoringCase(), "A-Z Stra\u00dfe \u039f\u03a3", "a-z strasse \u03bf\u03c2"},
                new Object[] {text.ignoringCase(), "a@[A", "a@[a"},
                new Object[] {text.ignoringCase(), "Z", "z"},
                new Object[] {text.ignoringCase(), "\ufffdE\u0301", "\ufffde\u0301"},
                new Object[] {text.withNfc(), "E\u0301", "\u00c9"},
                new Object[] {FOLDING, "E\u0301 ", "\u00e9 "},
                new Object[] {KeyForm.of("char"), " A\t  ", " A\t"},
                new Object[] {KeyForm.of("char"), "  ", ""},
                new Object[] {KeyForm.of("char"), "", ""},
                new Object[] {KeyForm.of("decimal"), "+01.500", "1.5"},
                new Object[] {KeyForm.of("decimal"), "1e3", "1000"},
                new Object[] {KeyForm.of("decimal"), "-0.00", "0"});
    }

    @ParameterizedTest
    @MethodSource("normalizations")
    void textIsNormalizedHoweverItIsPassed(KeyForm form, String typed, String normal) {
        long expected = SPEC.hasher().hash(normal);
        byte[] padded = ("X" + typed + "X").getBytes(UTF_8);
        ByteBuffer direct = ByteBuffer.allocateDirect(padded.length).put(padded);

        assertThat(List.of(
                        hasher(form).hash(typed),
                        hasher(form).hash(padded, 1, padded.length - 2),
                        hasher(form).hash(direct.position(1).limit(padded.length - 1))))
                .containsOnly(expected);
    }

    /** A program that folds its keys itself, as it had to before, must still find them. */
    @Test
    void normalizingTwiceChangesNothingMore() {
        KeyRules rules = KeyRules.of(FOLDING);
        assertThat(IntStream.range(0, 0x20000)
                        .mapToObj(Character::toString)
                        .map(rules::normalize)
                        .filter(once -> !rules.normalize(once).equals(once)))
                .isEmpty();
    }

    @Test
    void bytesThatAreNotUtf8StayDifferentKeys() {
        byte[] stray = {'A', (byte) 0xff};
        assertThat(hasher(FOLDING).hash(stray)).isEqualTo(SPEC.hasher().hash(stray));
    }

    @Test
    void eachTextFieldIsNormalizedAndNoLengthIs() {
        String long65 = "X".repeat('A');
        KeyHasher folding = hasher(KeyForm.of("pair").ignoringCase().withNfc());

        assertThat(folding.hash(List.of(long65, "E\u0301"), TEXTS))
                .isEqualTo(SPEC.hasher().hash(TEXTS.encode(List.of("x".repeat('A'), "\u00e9"))));
        assertThat(TEXTS.encode(List.of("A"))).endsWith('A');
        assertThatIllegalArgumentException().isThrownBy(() -> KEYS.get("uuids").apply(folding));
    }

    @Test
    void aNullFieldSaysWhatToWriteInstead() {
        List<KeyEncoder.Fields<String>> writes = List.of(
                (key, out) -> out.putString(null), (key, out) -> out.putBytes(null), (key, out) -> out.putUuid(null));
        for (KeyEncoder.Fields<String> write : writes) {
            assertThatNullPointerException()
                    .isThrownBy(() -> KeyEncoder.fields(write).encode("key"))
                    .withMessageContaining("putBoolean");
        }
    }

    @Test
    void aDecimalKeyMustBeANumberOfSaneLength() {
        for (String bad : List.of("", "1,5", "1e999999999", "1e-1001", "1".repeat(1001))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> hasher(KeyForm.of("decimal")).hash(bad))
                    .withMessageContaining("not a number");
        }
    }

    @Test
    void hashersAreEqualIfTheyNormalizeAlikeAndSpecsIfTheirFormsAreEqual() {
        assertThat(hasher(KeyForm.of("long"))).isEqualTo(SPEC.hasher()).hasSameHashCodeAs(SPEC.hasher());
        assertThat(SPEC.withKeyForm(KeyForm.of("long"))).isNotEqualTo(SPEC);
        assertThat(List.of(KeyForm.NONE.ignoringCase(), KeyForm.NONE.withNfc(), KeyForm.of("char")))
                .noneMatch(form -> hasher(form).equals(SPEC.hasher()) || form.fits(KeyForm.NONE));
        assertThat(KeyForm.of("long").ignoringCase().withNfc()).isEqualTo(KeyForm.of("long"));
        assertThat(KeyForm.of("char").fits(KeyForm.of("char"))).isTrue();
        assertThat(FOLDING).hasToString("string, ignoring case, in NFC");
    }

    @Test
    void aSpecKeepsItsFormAndOtherwiseTakesThatOfAHasher() {
        FilterSpec folding = SPEC.withKeyForm(FOLDING);

        assertThat(folding.withKeys(5).withHasher(KeyHasher.fast()).keyForm()).isEqualTo(FOLDING);
        assertThat(FilterSpec.of(5, 0.1).withHasher(folding.hasher()).keyForm()).isEqualTo(FOLDING);
        for (KeyForm form : List.of(FOLDING, KeyForm.NONE.withNfc(), KeyForm.NONE.ignoringCase(), KeyForm.of("int"))) {
            FilterSpec spec = SPEC.withKeyForm(form).singleThreaded();
            assertThat(FilterSpec.fromBytes(spec.toBytes())).isEqualTo(spec);
        }
    }

    @Test
    void aReaderCanOverrideTheRecordedType() throws IOException {
        MembershipFilter longs = Filters.create("list", SPEC);
        longs.add(42);
        byte[] mislabelled = FilterFiles.writer().keyType("int").toBytes(longs);
        FilterFiles.Reader reader = FilterFiles.reader().keyForm(KeyForm.of("long"));

        byte[] mended = FilterFiles.toBytes(reader.keyType("long").fromBytes(mislabelled));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> FilterFiles.fromBytes(mislabelled).mightContain(42));
        assertThat(FilterFiles.reader().keyType("long").fromBytes(mended).mightContain(42))
                .isTrue();
        assertThatIOException()
                .isThrownBy(() -> FilterFiles.reader().keyType("int").fromBytes(mended));
    }

    @Test
    void aWriterRecordsTheFormAsLabelsAndNoFormThatTheKeysDoNotHave() throws IOException {
        FilterView folding = Filters.create("list", SPEC.withKeyForm(FOLDING));
        FilterHeader header = FilterFiles.reader().header(new ByteArrayInputStream(FilterFiles.toBytes(folding)));
        FilterFiles.Writer writer = FilterFiles.writer();

        assertThat(header.labels()).isEqualTo(Map.of("tamis.ignore-case", "true", "tamis.nfc", "true"));
        assertThat(writer.like(header).toBytes(folding)).isEqualTo(writer.toBytes(folding));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> writer.keyType("long").toBytes(folding));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> writer.like(header).toBytes(Filters.create("list", SPEC)))
                .withMessageContaining("withKeyForm");
    }
}
