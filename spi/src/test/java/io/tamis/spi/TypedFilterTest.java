package io.tamis.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import io.tamis.spi.provider.ListProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The filter here is exact, and has room for 1,100 keys. */
class TypedFilterTest {
    private static final List<Long> KEYS = LongStream.range(0, 1_300).boxed().toList();

    private final DeletableFilter filter = (DeletableFilter) new ListProvider().create(FilterSpec.of(1_100, 0.01));
    private final TypedDeletableFilter<Long> typed = TypedDeletableFilter.of(filter, KeyEncoder.longs());

    @Test
    void singleKeysAreAddedFoundAndRemovedAsTheirBytes() {
        assertThat(typed.tryAdd(1L)).isTrue();
        assertThat(List.of(typed.remove(1L), typed.remove(1L))).containsExactly(true, false);
        assertThat(List.of(typed.addIfAbsent(2L), typed.addIfAbsent(2L))).containsExactly(true, false);

        assertThat(List.of(typed.mightContain(1L), typed.mightContain(2L))).containsExactly(false, true);
        assertThat(filter.mightContain(2L)).isTrue();
        assertThat(typed).hasToString(filter.toString());
    }

    @Test
    void aBatchLookupOfSeveralPartsCountsAndPlacesItsAnswers() {
        typed.addAll(List.of(3L, 700L, 1_299L));
        boolean[] answers = new boolean[1_300];

        assertThat(typed.mightContainEach(KEYS, answers)).isEqualTo(3);
        assertThat(KEYS).filteredOn(key -> answers[key.intValue()]).containsExactly(3L, 700L, 1_299L);
    }

    @Test
    void aFullFilterSaysHowManyKeysWentIn() {
        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> typed.addAll(KEYS))
                .extracting(FilterFullException::accepted)
                .isEqualTo(1_100);

        assertThat(typed.tryAdd(1_200L)).isFalse();
        assertThat(typed.candidates(KEYS)).isEqualTo(KEYS.subList(0, 1_100));
    }

    @Test
    void exactlyTheKeysBeforeANullGoIn() {
        List<Long> keys = new ArrayList<>(KEYS);
        keys.set(700, null);

        assertThatNullPointerException().isThrownBy(() -> typed.addAll(keys)).withMessageContaining("first 700 keys");
        assertThat(typed.candidates(KEYS)).isEqualTo(KEYS.subList(0, 700));
    }

    @Test
    void exactlyTheKeysBeforeAFailureOfTheEncoderGoIn() {
        TypedFilter<Long> failing = TypedFilter.of(filter, key -> {
            if (key == 600) {
                throw new IllegalStateException();
            }
            return KeyEncoder.longs().encode(key);
        });

        assertThatIllegalStateException().isThrownBy(() -> failing.addAll(KEYS));
        assertThat(typed.candidates(KEYS)).isEqualTo(KEYS.subList(0, 600));
    }

    @Test
    void tooFewAnswersAreRefusedBeforeAnyIsStored() {
        typed.add(0L);
        boolean[] answers = new boolean[1_299];

        assertThatIndexOutOfBoundsException().isThrownBy(() -> typed.mightContainEach(KEYS, answers));
        assertThat(answers).containsOnly(false);
    }

    @Test
    void freezingKeepsTheEncoderAndEndsTheWrites() {
        typed.add(7L);

        assertThat(typed.freeze().candidates(KEYS)).containsExactly(7L);
        assertThatIllegalStateException().isThrownBy(() -> typed.add(8L));
    }
}
