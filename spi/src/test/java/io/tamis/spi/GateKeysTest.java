package io.tamis.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.fail;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** A gate treats keys as its filter does. The store here has every key, so a lookup shows the filter's answer. */
class GateKeysTest {
    private static final KeyForm ANY_CASE = KeyForm.of("string").ignoringCase();
    private static final FilterSpec SPEC = FilterSpec.of(1000, 0.01);

    private static MembershipFilter exact(FilterSpec spec) {
        return new CoarseFilter(spec, 63);
    }

    private static <K> FilterGate<K, K> gate(MembershipFilter filter, KeyEncoder<K> encoder) {
        return new FilterGate<>(filter, encoder, Optional::of, GateKeysTest::exact, new ManualScheduler());
    }

    @Test
    void keyFormTravelsThroughRebuildsWithTheirNewSecrets() throws InterruptedException {
        FilterGate<String, String> gate = gate(exact(SPEC.withKeyForm(ANY_CASE)), KeyEncoder.strings());
        gate.beginAdd("Bob");

        gate.rebuild(keys -> keys.accept("Ada"));

        assertThat(gate.filter().spec().keyForm()).isEqualTo(ANY_CASE);
        assertThat(List.of("ADA", "bOB", "eve"))
                .filteredOn(name -> gate.get(name).isPresent())
                .containsExactly("ADA", "bOB");
    }

    @Test
    void textIsHashedInPlaceAsItsBytesAre() {
        List<KeyHasher> hashers = List.of(
                KeyHasher.keyed(new byte[16]),
                KeyHasher.fast(),
                SPEC.withKeyForm(ANY_CASE.withNfc()).hasher());
        for (int length = 0; length < 43; length++) {
            String ascii = "The quick brown fox jumps over the lazy dog".substring(0, length);
            for (int place = 0; place <= length; place++) {
                for (String odd : List.of("", "\177", "\200", "\u0141", "\u8041", "\ud800", "\ud83d\ude00")) {
                    String key = ascii.substring(0, place) + odd + ascii.substring(place);
                    assertThat(hashers).allMatch(hasher -> hasher.hashInPlace(key) == hasher.hash(key), key);
                }
            }
        }
    }

    @Test
    void textInFieldsIsNormalizedAsTheFilterDoesIt() throws InterruptedException {
        KeyEncoder<String> fields =
                KeyEncoder.fields((name, out) -> out.putInt('A').putString(name));
        FilterGate<String, String> gate = gate(exact(SPEC.withKeyForm(KeyForm.NONE.ignoringCase())), fields);
        gate.beginAdd("Bob");

        gate.rebuild(keys -> {});

        assertThat(gate.get("BOB")).isPresent();
    }

    @Test
    void wrongKindOfKeyIsRefusedAtTheFirstCallOfAGateThatIsNotReady() {
        FilterGate<Long, Long> gate = gate(exact(SPEC.withKeyForm(ANY_CASE)), KeyEncoder.longs());

        assertThatIllegalArgumentException().isThrownBy(() -> gate.get(1L)).withMessageContaining("Pass a String");
        assertThatIllegalArgumentException().isThrownBy(() -> gate.getAll(List.of(1L), keys -> fail("looked up")));
        assertThatIllegalArgumentException().isThrownBy(() -> gate.add(1L, () -> fail("committed")));
        assertThatIllegalArgumentException().isThrownBy(() -> gate.remove(1L, () -> fail("deleted")));
        assertThatIllegalArgumentException().isThrownBy(() -> gate.rebuild(keys -> keys.accept(1L)));
    }

    @Test
    void factoryMustKeepTheKeyForm() {
        FilterGate<String, String> gate = FilterGate.of(
                exact(SPEC.withKeyForm(KeyForm.of("string"))),
                KeyEncoder.strings(),
                Optional::of,
                spec -> exact(spec.withKeyForm(KeyForm.NONE)));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> gate.rebuild(keys -> {}))
                .withMessageContaining("key form");
    }

    @Test
    void openAddKeepsItsKeyWhenTheCallerReusesTheArray() throws InterruptedException {
        FilterGate<byte[], byte[]> gate = gate(exact(SPEC), bytes -> bytes);
        byte[] buffer = {1};
        gate.beginAdd(buffer);
        buffer[0] = 2;

        gate.rebuild(keys -> {});

        assertThat(gate.get(new byte[] {1})).isPresent();
    }

    @Test
    void nothingIsRemovedFromAFilterWhoseKeysShareEntries() {
        MembershipFilter sharing = new CoarseFilter(SPEC, 0) {
            @Override
            public boolean sharesEntries() {
                return true;
            }
        };
        sharing.add("ada");
        FilterGate<String, String> gate = gate(sharing, KeyEncoder.strings());

        assertThat(gate.remove("bob", () -> true)).isTrue();

        assertThat(gate.get("ada")).isPresent();
    }

    @Test
    void twoSpellingsThatAGivenFilterHoldsOnceAreNotBothRemoved() throws InterruptedException {
        MembershipFilter built = exact(SPEC.withKeyForm(ANY_CASE));
        built.add("ada");
        FilterGate<String, String> gate = gate(built, KeyEncoder.strings());

        gate.remove("ADA", () -> true);
        assertThat(gate.get("ada")).isPresent();

        gate.rebuild(keys -> keys.accept("ada"));
        gate.remove("ada", () -> true);
        assertThat(gate.get("ada")).isEmpty();
    }
}
