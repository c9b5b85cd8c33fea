package io.tamis.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every method that takes a key reaches the filter with the key's hash. The filter here is exact. */
class OverloadsTest {
    private static final FilterSpec SPEC = FilterSpec.of(1100, 0.01).withHasher(KeyHasher.fast());
    private static final byte[] BYTES = {1, 2, 3};

    private final DeletableFilter filter = (DeletableFilter) Filters.create("list", SPEC);

    private List<Boolean> answers() {
        return List.of(
                filter.mightContain(7L),
                filter.mightContain("text"),
                filter.mightContain(BYTES),
                filter.mightContain(7L, KeyEncoder.longs()),
                filter.asPredicate(KeyEncoder.strings()).test("text"));
    }

    private List<Boolean> addEachIfAbsent() {
        return List.of(filter.addIfAbsent(7L), filter.addIfAbsent("text"), filter.addIfAbsent(BYTES));
    }

    private List<Boolean> removeEach() {
        return List.of(filter.remove(7L), filter.remove("text"), filter.remove(BYTES));
    }

    @Test
    void singleKeysAreAddedFoundAndRemoved() {
        filter.add(7L);
        filter.add("text");
        filter.add(BYTES);
        assertThat(answers()).containsOnly(true);

        assertThat(removeEach()).containsOnly(true);
        assertThat(answers()).containsOnly(false);
        assertThat(removeEach()).containsOnly(false);

        assertThat(addEachIfAbsent()).containsOnly(true);
        assertThat(addEachIfAbsent()).containsOnly(false);
        assertThat(answers()).containsOnly(true);

        filter.add("encoded", KeyEncoder.strings());
        assertThat(filter.mightContainHash(KeyHasher.fast().hash("encoded"))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"long", "string", "bytes"})
    void batchesOfSeveralPartsGoInUpToARefusalAndAreFoundInPlace(String form) {
        long[] longs = LongStream.range(0, 1300).toArray();
        String[] strings = LongStream.of(longs).mapToObj(Long::toString).toArray(String[]::new);
        byte[][] bytes = Stream.of(strings).map(key -> key.getBytes(UTF_8)).toArray(byte[][]::new);
        boolean[] answers = new boolean[1300];
        boolean[] expected = new boolean[1300];
        Arrays.fill(expected, 0, 1100, true);

        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> {
                    switch (form) {
                        case "long" -> filter.addAll(longs);
                        case "string" -> filter.addAll(strings);
                        default -> filter.addAll(bytes);
                    }
                })
                .extracting(FilterFullException::accepted)
                .isEqualTo(1100);
        int found = switch (form) {
            case "long" -> filter.mightContainEach(longs, answers);
            case "string" -> filter.mightContainEach(strings, answers);
            default -> filter.mightContainEach(bytes, answers);
        };

        assertThat(found).isEqualTo(1100);
        assertThat(answers).isEqualTo(expected);
        assertThat(form.equals("long") ? filter.mightContain(1099) : filter.mightContain("1099"))
                .isTrue();
    }

    @Test
    void tryAddTakesEveryFormUntilTheFilterIsFull() {
        MembershipFilter small = Filters.create("list", SPEC.withKeys(5));
        Supplier<List<Boolean>> tryEach = () -> List.of(
                small.tryAdd(7L),
                small.tryAdd("text"),
                small.tryAdd(BYTES),
                small.tryAdd(BYTES, 1, 2),
                small.tryAdd("encoded", KeyEncoder.strings()));

        assertThat(tryEach.get()).containsOnly(true);
        assertThat(tryEach.get()).containsOnly(false);
        assertThat(List.of(
                        small.mightContain(7L),
                        small.mightContain("text"),
                        small.mightContain(BYTES),
                        small.mightContain(new byte[] {2, 3}),
                        small.mightContain("encoded")))
                .containsOnly(true);
    }

    @Test
    void aSliceIsTheKeyThatACopyOfItIs() {
        for (DeletableFilter each : List.of(filter, new CoarseFilter(SPEC, 63))) {
            each.add(BYTES, 1, 2);
            assertThat(each.mightContain(new byte[] {2, 3})).isTrue();
            assertThat(each.mightContain(BYTES, 1, 2)).isTrue();
            assertThat(each.mightContain(BYTES, 0, 2)).isFalse();
            assertThat(each.remove(BYTES, 0, 2)).isFalse();
            assertThat(each.remove(BYTES, 1, 2)).isTrue();
        }
        assertThat(filter.addIfAbsent(BYTES, 1, 2)).isTrue();
        assertThat(filter.addIfAbsent(BYTES, 1, 2)).isFalse();
    }

    @Test
    void aBatchOverPartOfAnArrayTouchesOnlyThatPart() {
        String[] strings = {"a", "b", "c", null};
        filter.addAll(strings, 1, 3);
        boolean[] answers = {true, false, false, true};

        assertThat(filter.mightContainEach(strings, 1, 2, answers)).isOne();
        assertThat(answers).containsExactly(true, true, false, true);
        assertThatNullPointerException().isThrownBy(() -> filter.addAll(strings));
        assertThatNullPointerException().isThrownBy(() -> filter.addAll(new byte[][] {BYTES, null}));
        assertThat(filter.stats().keys()).isEqualTo(2);
    }

    @Test
    void theInheritedBatchAddCountsTheKeysBeforeARefusal() {
        MembershipFilter bare = new CoarseFilter(SPEC.withKeys(1), 63);

        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> bare.addHashes(new long[] {1, 2, 3, 4}, 1, 4))
                .extracting(FilterFullException::accepted)
                .isEqualTo(2);
        assertThat(LongStream.range(0, 5).filter(bare::mightContainHash)).containsExactly(2L, 3L);
    }

    @Test
    void tooFewAnswersAreRefused() {
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> filter.mightContainEach(new long[3], new boolean[2]))
                .withMessage("answers has room for 2 of 3 keys");
    }

    @Test
    void aCollectorKeepsTheKeysOfEveryPartOfAParallelStream() {
        FilterView view = LongStream.range(0, 100)
                .boxed()
                .parallel()
                .collect(Filters.collector("list", SPEC, KeyEncoder.longs()));

        assertThat(LongStream.range(-100, 200).filter(view::mightContain).toArray())
                .isEqualTo(LongStream.range(0, 100).toArray());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Filters.collector("list", SPEC.withOption("x", "1"), KeyEncoder.longs()));
    }

    @Test
    void aFilterThatExtendsNoBaseClassInheritsEveryForm() {
        MembershipFilter bare = new CoarseFilter(SPEC, 63);
        assertThat(List.of(bare.mightContain(7L), bare.mightContain("text"), bare.mightContain(BYTES)))
                .containsOnly(false);

        bare.add(7L);
        bare.add("text");
        bare.add(BYTES);
        assertThat(List.of(bare.mightContain(7L), bare.mightContain("text"), bare.mightContain(BYTES)))
                .containsOnly(true);
    }

    @Test
    void anEncodedIntIsTheKeyThatHashIntGivesAndNotTheLong() {
        filter.add(-7, KeyEncoder.ints());
        assertThat(filter.mightContainHash(KeyHasher.fast().hashInt(-7))).isTrue();
        assertThat(filter.mightContain(-7L)).isFalse();

        assertThat(filter.remove(-7, KeyEncoder.ints())).isTrue();
        assertThat(filter.remove(-7, KeyEncoder.ints())).isFalse();
        assertThat(filter.addIfAbsent(-7, KeyEncoder.ints())).isTrue();
        assertThat(filter.addIfAbsent(-7, KeyEncoder.ints())).isFalse();
    }
}
