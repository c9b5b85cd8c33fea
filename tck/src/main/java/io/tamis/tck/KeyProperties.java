package io.tamis.tck;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyEncoder;
import io.tamis.spi.KeySink;
import io.tamis.spi.MembershipFilter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

/** A key is its bytes, whichever overload carries it, alone or in a batch. */
interface KeyProperties {

    @Property(tries = 40, seed = "1")
    default void everyAddedKeyIsFoundUnderEachOfItsForms(
            Subject subject,
            @ForAll @Size(max = 30) List<String> anyStrings,
            @ForAll @Size(max = 30) List<Long> anyNumbers) {
        List<String> strings = anyStrings.stream().distinct().toList();
        List<Long> numbers = anyNumbers.stream().distinct().toList();
        FilterView filter = fill(subject, subject.spec(strings.size() + numbers.size(), 1e-4), sink -> {
            strings.forEach(sink::add);
            numbers.forEach(sink::add);
        });
        for (String key : strings) {
            assertThat(filter.mightContain(key)).isTrue();
            assertThat(filter.mightContain(key.getBytes(UTF_8))).isTrue();
            assertThat(filter.mightContainHash(filter.hasher().hash(key))).isTrue();
        }
        for (long key : numbers) {
            byte[] bytes = ByteBuffer.allocate(8)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putLong(key)
                    .array();
            assertThat(filter.mightContain(key)).isTrue();
            assertThat(filter.mightContain(bytes)).isTrue();
        }
    }

    @Example
    default void aKeyInABufferIsItsRemainingBytes(Subject subject) {
        for (ByteBuffer buffer : List.of(ByteBuffer.allocate(9), ByteBuffer.allocateDirect(9))) {
            ByteBuffer key = buffer.put("(the key)".getBytes(UTF_8)).position(1).limit(8);
            FilterView filter = fill(subject, subject.spec(100), sink -> sink.add(key));

            assertThat(filter.mightContain("the key")).isTrue();
            assertThat(filter.mightContain(key)).isTrue();
            assertThat(key.remaining()).isEqualTo(7);
        }
    }

    @Example
    default void emptyChineseEmojiAndBrokenStringsAreOrdinaryKeys(Subject subject) {
        for (String key : List.of("", "\0", "布隆过滤器", "🧺🫙", "lone \uD83D surrogate", "x".repeat(100_000))) {
            FilterSpec spec = subject.spec(100);
            assertThat(fill(subject, spec, sink -> {}).mightContain(key)).isFalse();
            assertThat(fill(subject, spec, sink -> sink.add(key.getBytes(UTF_8)))
                            .mightContain(key))
                    .isTrue();
        }
    }

    @Example
    default void extremeHashesAreOrdinaryKeys(Subject subject) {
        FilterSpec spec = subject.spec(500);
        for (long hash : Hashes.EXTREMES) {
            long[] alone = {hash};
            assertThat(subject.holding(spec, new long[0]).mightContainHash(hash))
                    .as("an empty filter's answer to %#x", hash)
                    .isFalse();
            Hashes.assertAllFound(subject.holding(spec, alone), alone);
        }
        long[] all = Hashes.concat(Hashes.EXTREMES, Hashes.random(1, 500 - Hashes.EXTREMES.length));
        Hashes.assertAllFound(subject.holding(spec, all), all);
    }

    @Property(tries = 30, seed = "2")
    default void batchLookupsAnswerAsSingleOnesAndOnlyInTheirRange(
            Subject subject,
            @ForAll @IntRange(max = 70) int from,
            @ForAll @IntRange(max = 2_500) int length,
            @ForAll boolean background) {
        long[] probes = Hashes.random(length, from + length + 9);
        long[] keys = IntStream.range(0, probes.length / 2)
                .mapToLong(i -> probes[2 * i])
                .toArray();
        FilterView filter = subject.holding(subject.spec(keys.length), keys);
        boolean[] expected = new boolean[probes.length];
        Arrays.fill(expected, background);
        boolean[] answers = expected.clone();
        int present = 0;
        for (int i = from; i < from + length; i++) {
            expected[i] = filter.mightContainHash(probes[i]);
            present += expected[i] ? 1 : 0;
        }
        long[] given = probes.clone();

        assertThat(filter.mightContainHashes(given, from, from + length, answers))
                .isEqualTo(present);
        assertThat(answers).isEqualTo(expected);
        assertThat(given).as("the caller's hashes").isEqualTo(probes);
    }

    @Example
    default void batchesOfEveryKeyTypeEqualSingleCalls(Subject subject) {
        int count = 1_500;
        long[] numbers = Hashes.random(1, 2 * count);
        String[] strings = Arrays.stream(numbers).mapToObj(n -> "é" + n).toArray(String[]::new);
        byte[][] arrays =
                Arrays.stream(strings).map(s -> (s + "!").getBytes(UTF_8)).toArray(byte[][]::new);
        FilterView filter = fill(subject, subject.spec(3L * count), sink -> {
            sink.addAll(Arrays.copyOf(numbers, count));
            sink.addAll(Arrays.copyOf(strings, count));
            sink.addAll(Arrays.copyOf(arrays, count));
        });
        boolean[][] answers = new boolean[3][2 * count];
        int present = filter.mightContainEach(numbers, answers[0])
                + filter.mightContainEach(strings, answers[1])
                + filter.mightContainEach(arrays, answers[2]);
        for (int i = 0; i < 2 * count; i++) {
            boolean[] alone = {
                filter.mightContain(numbers[i]), filter.mightContain(strings[i]), filter.mightContain(arrays[i])
            };
            for (int type = 0; type < 3; type++) {
                assertThat(answers[type][i]).isEqualTo(alone[type]).isEqualTo(i < count || alone[type]);
                present -= alone[type] ? 1 : 0;
            }
        }
        assertThat(present).as("the counts returned, less the true answers").isZero();
    }

    @Property(tries = 20, seed = "3")
    @Needs(Capability.ADD)
    default void batchAddsGiveTheFilterThatSingleAddsGive(
            Subject subject,
            @ForAll @IntRange(max = 70) int from,
            @ForAll @IntRange(max = 2_500) int length,
            @ForAll boolean singleThreaded) {
        long[] hashes = Hashes.random(length, from + length + 9);
        FilterSpec spec = subject.spec(length);
        MembershipFilter single = subject.create(spec);
        MembershipFilter batch = subject.create(singleThreaded ? spec.singleThreaded() : spec);
        Arrays.stream(hashes, from, from + length).forEach(single::addHash);
        long[] given = hashes.clone();

        batch.addHashes(given, from, from + length);

        new Snapshot(single, hashes).assertSameAnswers(batch, "between batch and single adds");
        assertThat(given).as("the caller's hashes").isEqualTo(hashes);
    }

    @Example
    @Needs(Capability.ADD)
    default void batchWithABadRangeIsRefusedAndChangesNothing(Subject subject) {
        long[] hashes = Hashes.random(1, 100);
        MembershipFilter filter = subject.create(subject.spec(1_000));
        Snapshot before = new Snapshot(filter, hashes);
        for (int[] range : new int[][] {{-1, 5}, {0, 101}, {6, 5}}) {
            assertThatThrownBy(() -> filter.addHashes(hashes, range[0], range[1]))
                    .isInstanceOfAny(IndexOutOfBoundsException.class, IllegalArgumentException.class);
            assertThatThrownBy(() -> filter.mightContainHashes(hashes, range[0], range[1], new boolean[100]))
                    .isInstanceOfAny(IndexOutOfBoundsException.class, IllegalArgumentException.class);
        }
        before.assertMatches(filter, "after a batch with a bad range");
    }

    @Example
    default void slicesAndRangesAreTheKeysThatTheyCover(Subject subject) {
        byte[] line = "a,slice,b".getBytes(UTF_8);
        long[] numbers = Hashes.random(1, 1_200);
        String[] strings = Arrays.stream(numbers).mapToObj(Long::toString).toArray(String[]::new);
        byte[][] arrays =
                Arrays.stream(strings).map(s -> (s + "!").getBytes(UTF_8)).toArray(byte[][]::new);
        FilterView filter = fill(subject, subject.spec(4_000, 1e-4), sink -> {
            sink.add(line, 2, 5);
            sink.addAll(numbers, 100, 700);
            sink.addAll(strings, 100, 700);
            sink.addAll(arrays, 100, 700);
        });
        assertThat(filter.mightContain("slice") && filter.mightContain(line, 2, 5))
                .isTrue();
        boolean[][] answers = new boolean[3][numbers.length];
        int found = filter.mightContainEach(numbers, 150, 1_100, answers[0])
                + filter.mightContainEach(strings, 150, 1_100, answers[1])
                + filter.mightContainEach(arrays, 150, 1_100, answers[2]);
        assertThat(found).isGreaterThanOrEqualTo(3 * 550);
        for (int i = 0; i < numbers.length; i++) {
            boolean asked = i >= 150 && i < 1_100;
            assertThat(answers[0][i]).isEqualTo(asked && filter.mightContain(numbers[i]));
            assertThat(answers[1][i]).isEqualTo(asked && filter.mightContain(strings[i]));
            assertThat(answers[2][i]).isEqualTo(asked && filter.mightContain(arrays[i]));
        }
    }

    @Example
    @Needs(Capability.ADD)
    default void tryAddAndTheOtherWritesTakeEveryFormOfAKey(Subject subject) {
        byte[] line = "abcd".getBytes(UTF_8);
        MembershipFilter filter = subject.create(subject.spec(1_000, 1e-4));
        assertThat(List.of(
                        filter.tryAdd(7L),
                        filter.tryAdd("text"),
                        filter.tryAdd(line),
                        filter.tryAdd(line, 1, 2),
                        filter.tryAdd(8, KeyEncoder.ints()),
                        filter.mightContain(7L),
                        filter.mightContain(8, KeyEncoder.ints())))
                .containsOnly(true);
        assertThat(List.of("text", "abcd", "bc")).allMatch(filter::mightContain);
        if (filter instanceof DeletableFilter deletable) {
            assertThat(deletable.remove(line, 1, 2)).isTrue();
            assertThat(filter.mightContain("bc")).isFalse();
        }
        assertThat(filter.addIfAbsent(line, 2, 2)).isTrue();
        assertThat(filter.mightContain("cd")).isTrue();
    }

    @Example
    @Needs(Capability.ADD)
    default void batchWithANullAddsNothing(Subject subject) {
        String[] strings = IntStream.range(0, 900).mapToObj(Integer::toString).toArray(String[]::new);
        byte[][] arrays = Arrays.stream(strings).map(s -> s.getBytes(UTF_8)).toArray(byte[][]::new);
        strings[800] = null;
        arrays[800] = null;
        MembershipFilter filter = subject.create(subject.spec(1_000));
        assertThatNullPointerException().isThrownBy(() -> filter.addAll(strings));
        assertThatNullPointerException().isThrownBy(() -> filter.addAll(arrays));
        assertThat(filter.stats().keys()).isZero();
    }

    private static FilterView fill(Subject subject, FilterSpec spec, Consumer<KeySink> adds) {
        if (subject.has(Capability.ADD)) {
            MembershipFilter filter = subject.create(spec);
            adds.accept(filter);
            return filter;
        }
        FilterBuilder builder = subject.provider().builder(spec);
        adds.accept(builder);
        return builder.build();
    }
}
