package io.tamis.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyForm;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.LiveFilterProvider;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.WrongSecretException;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a journaled filter promises in every home. A plain filter that gets the same calls is the reference. */
@Timeout(60)
abstract class JournalContract {
    static final FilterSpec SPEC = FilterSpec.of(4_000, 1e-6);
    static final JournalOptions COMPACTING = JournaledFilter.options().compactAfter(500);

    static {
        Logs.silence();
    }

    private final List<JournaledFilter> opened = new CopyOnWriteArrayList<>();

    /** Opens this test's journal, which is new at the first call. */
    abstract Journal journal() throws IOException;

    final <F extends JournaledFilter> F closedAfterwards(F filter) {
        opened.add(filter);
        return filter;
    }

    final JournaledFilter open(String variant) throws IOException {
        return open(JournaledFilter.options(), variant, SPEC);
    }

    final JournaledFilter open(JournalOptions options, String variant, FilterSpec spec) throws IOException {
        Journal journal = journal();
        return closedAfterwards((journal instanceof Link link ? options.scheduler(link.threads) : options)
                .open(journal, variant, spec));
    }

    @AfterEach
    final void closeFilters() throws IOException {
        for (JournaledFilter filter : opened) {
            filter.close();
        }
    }

    static long[] range(long from, long to) {
        return LongStream.range(from, to).toArray();
    }

    static int found(FilterView filter, long[] keys) {
        return filter.mightContainEach(keys, new boolean[keys.length]);
    }

    /** Each batch makes a {@link #COMPACTING} filter write a snapshot. */
    static void addInBatches(JournaledFilter filter, long from, long to) {
        for (long next = from; next < to; next += 100) {
            filter.addAll(range(next, next + 100));
        }
    }

    static Stream<String> liveVariants() {
        return Filters.providers().stream()
                .filter(LiveFilterProvider.class::isInstance)
                .map(FilterProvider::name);
    }

    @ParameterizedTest
    @MethodSource("liveVariants")
    void answersAsAPlainFilterDoesAcrossRestartsAndCompactions(String variant) throws IOException {
        FilterSpec spec = FilterSpec.of(600, 0.05).withHasher(KeyHasher.fast());
        MembershipFilter plain = Filters.create(variant, spec);
        Random random = new Random(1);
        for (int life = 0; life < 3; life++) {
            try (JournaledFilter filter = open(COMPACTING.compactAfter(1000), variant, spec)) {
                assertThat(filter instanceof DeletableFilter).isEqualTo(plain instanceof DeletableFilter);
                assertThat(filter instanceof ExpiringFilter).isEqualTo(plain instanceof ExpiringFilter);
                for (int step = 0; step < 8; step++) {
                    long[] keys = random.longs(20).toArray();
                    filter.addAll(keys);
                    plain.addAll(keys);
                    long offered = random.nextInt(15);
                    if (filter instanceof DeletableFilter deletable) {
                        assertThat(deletable.remove(keys[0])).isEqualTo(((DeletableFilter) plain).remove(keys[0]));
                    } else {
                        assertThat(filter.addIfAbsent(offered)).isEqualTo(plain.addIfAbsent(offered));
                    }
                }
                assertThat(FilterFiles.toBytes(filter)).isEqualTo(FilterFiles.toBytes(plain));
                assertThat(filter.stats()).isEqualTo(plain.stats());
                assertThat(filter.spec()).isEqualTo(plain.spec());
                assertThat(filter.filterProvider().name()).isEqualTo(variant);
            }
        }
    }

    @Test
    void takesEveryFormOfKeyAndBatch() throws IOException {
        JournaledFilter filter = open("bloom");
        String[] texts = {"left out", "a", "b"};
        byte[][] bytes = {{0}, {1}, {2}};
        long[] hashes = {10, 11, 12};
        filter.addAll(texts, 1, 3);
        filter.addAll(bytes, 1, 3);
        filter.addAll(range(0, 3), 1, 3);
        filter.addHashes(hashes, 1, 3);
        filter.addAll(new long[0]);
        assertThat(filter.tryAdd("c")).isTrue();
        assertThatThrownBy(() -> filter.addAll(new String[] {"left out", null}))
                .isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> filter.addHashes(hashes, 0, 4)).isInstanceOf(IndexOutOfBoundsException.class);

        boolean[] answers = new boolean[3];
        assertThat(filter.mightContainEach(texts, answers)).isEqualTo(2);
        assertThat(filter.mightContainEach(bytes, answers)).isEqualTo(2);
        assertThat(filter.mightContainEach(range(0, 3), answers)).isEqualTo(2);
        assertThat(filter.mightContainHashes(hashes, 0, 3, answers)).isEqualTo(2);
        assertThat(answers).containsExactly(false, true, true);
        assertThat(filter.mightContain("c")).isTrue();
        assertThat(filter.mightContain("d")).isFalse();
        assertThat(filter.toString()).contains("bloom", "the journal");
    }

    @Test
    void aPartOfAnArrayAddsThatPartAlone() throws IOException {
        JournaledFilter filter = open("cuckoo");
        filter.addAll(range(0, 9), 3, 5);
        assertThat(filter.stats().keys()).isEqualTo(2);
        assertThat(found(filter, range(3, 5))).isEqualTo(2);
    }

    @Test
    void aLogOfManyPagesIsReplayedWhole() throws IOException {
        long[] keys = range(0, 5L * Write.PIECE + 5);
        FilterSpec spec = FilterSpec.of(keys.length, 0.1);
        try (JournaledFilter filter = open(COMPACTING.compactAfter(Long.MAX_VALUE), "bloom", spec)) {
            filter.addAll(keys);
            filter.replace(FilterFiles.fromBytes(FilterFiles.toBytes(filter)), filter.now());
            filter.replace(Filters.create("bloom", spec), Instant.MIN);
        }
        assertThat(found(open(COMPACTING, "bloom", spec), keys)).isEqualTo(keys.length);
    }

    @Test
    void aFullFilterTakesThePrefixThatAPlainOneTakes() throws IOException {
        FilterSpec spec = FilterSpec.of(Write.PIECE + 1000, 0.001).withHasher(KeyHasher.fast());
        long[] keys = range(0, 2L * Write.PIECE);
        int accepted = catchThrowableOfType(
                        FilterFullException.class,
                        () -> Filters.create("cuckoo", spec).addAll(keys))
                .accepted();
        try (JournaledFilter filter = open(JournaledFilter.options(), "cuckoo", spec)) {
            assertThatThrownBy(() -> filter.addAll(keys))
                    .isInstanceOfSatisfying(
                            FilterFullException.class,
                            full -> assertThat(full.accepted()).isEqualTo(accepted));
            assertThat(filter.tryAdd(keys[accepted])).isFalse();
            assertThatThrownBy(() -> filter.add(keys[accepted])).hasMessageContaining("it holds " + accepted);
            assertThatThrownBy(() -> filter.addIfAbsent(keys[accepted])).isInstanceOf(FilterFullException.class);
        }
        assertThat(found(open(COMPACTING, "cuckoo", spec), range(0, accepted))).isEqualTo(accepted);
    }

    @Test
    void keepsItsHasherAndRefusesAnotherVariantOrPlan() throws IOException {
        open("cuckoo").close();
        assertThatIllegalArgumentException().isThrownBy(() -> open("bloom")).withMessageContaining("holds a cuckoo");
        for (FilterSpec other : List.of(
                SPEC.withKeys(4_001),
                SPEC.withFpr(2e-6),
                SPEC.withMaxKeys(8_000),
                SPEC.withOption("bucket-slots", "8"),
                FilterSpec.ofBytes(4_000, 10_000))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> open(COMPACTING, "cuckoo", other))
                    .withMessageContaining("for 4000 keys at a false-positive rate of 0.000001, not a");
        }
        assertThat(open(COMPACTING, "cuckoo", FilterSpec.of(4_000, 1e-6).singleThreaded())
                        .spec())
                .isEqualTo(SPEC);
    }

    @Test
    void aFilterThatHasGrownOpensWithItsFirstSpec() throws IOException {
        FilterSpec spec = FilterSpec.of(100, 0.01).withMaxKeys(10_000);
        try (JournaledFilter filter = open(COMPACTING, "cuckoo", spec)) {
            filter.addAll(range(0, 5_000));
        }
        assertThat(found(open(COMPACTING, "cuckoo", spec), range(0, 5_000))).isEqualTo(5_000);
    }

    @Test
    void aKeyedFilterOpensOnlyWithItsSecret() throws IOException {
        FilterSpec keyed = SPEC.withHasher(KeyHasher.keyed("a secret of the test".getBytes(UTF_8)));
        try (JournaledFilter filter = open(COMPACTING, "bloom", keyed)) {
            filter.add("key");
        }
        FilterSpec other = SPEC.withHasher(KeyHasher.keyed("another secret, as long".getBytes(UTF_8)));
        assertThatThrownBy(() -> open(COMPACTING, "bloom", other)).isInstanceOf(WrongSecretException.class);
        assertThatThrownBy(() -> open("bloom")).isInstanceOf(WrongSecretException.class);
        assertThat(open(COMPACTING, "bloom", keyed).mightContain("key")).isTrue();
    }

    @Test
    void theKeyFormOutlastsCompactionsReplacementsAndRestarts() throws IOException {
        KeyForm anyCase = KeyForm.NONE.ignoringCase();
        try (JournaledFilter filter = open(COMPACTING, "bloom", SPEC.withKeyForm(anyCase.withType("string")))) {
            Instant since = filter.now();
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> filter.replace(Filters.create("bloom", SPEC), since))
                    .withMessageContaining("have the form");
            filter.add("Key");
            filter.replace(Filters.create("bloom", SPEC.withKeyForm(anyCase)), since);
            filter.addAll(LongStream.range(0, 100).mapToObj(Long::toString).toArray(String[]::new));
        }
        for (KeyForm other : List.of(KeyForm.NONE, anyCase.withType("char"))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> open(COMPACTING, "bloom", SPEC.withKeyForm(other)))
                    .withMessageContaining("holds keys of the form");
        }
        JournaledFilter filter = open(COMPACTING, "bloom", SPEC.withKeyForm(anyCase));
        assertThat(filter.mightContain("KEY")).isTrue();
        assertThatIllegalArgumentException().isThrownBy(() -> filter.mightContain(1L));
        assertThat(FilterFiles.fromBytes(FilterFiles.toBytes(filter)).spec().keyForm())
                .isEqualTo(anyCase.withType("string"));
    }

    @Test
    void aJournalWithoutAKeyTypeTakesTheOneThatItIsOpenedWith() throws IOException {
        open("bloom").close();
        JournaledFilter filter = open(COMPACTING, "bloom", SPEC.withKeyForm(KeyForm.of("long")));
        assertThatIllegalArgumentException().isThrownBy(() -> filter.add("text"));
    }

    @Test
    void anOverfilledFilterRefusesAddIfAbsentBeforeItIsLoggedAndNeverInAReplay() throws IOException {
        FilterSpec spec = FilterSpec.of(100, 0.01).withHasher(KeyHasher.fast());
        byte[] saved;
        try (JournaledFilter filter = open(JournaledFilter.options(), "bloom", spec)) {
            assertThatThrownBy(() -> LongStream.range(0, 1_000).forEach(filter::addIfAbsent))
                    .isInstanceOf(FilterFullException.class);
            filter.addAll(range(1_000, 1_100));
            saved = FilterFiles.toBytes(filter);
            assertThatThrownBy(() -> filter.addIfAbsent(-1)).isInstanceOf(FilterFullException.class);
        }
        JournaledFilter filter = open(COMPACTING, "bloom", spec);
        assertThat(FilterFiles.toBytes(filter)).isEqualTo(saved);
        filter.clear();
        assertThat(filter.addIfAbsent(1_000)).isTrue();
    }

    @Test
    void removeIsRefusedAfterAddIfAbsentUntilTheFilterIsCleared() throws IOException {
        try (JournaledFilter filter = open("cuckoo")) {
            assertThat(filter.sharesEntries()).isFalse();
            filter.addIfAbsent(1);
        }
        JournaledFilter.Deletable filter = (JournaledFilter.Deletable) open("cuckoo");
        assertThat(filter.sharesEntries()).isTrue();
        assertThatIllegalStateException().isThrownBy(() -> filter.remove(1)).withMessageContaining("addIfAbsent");
        filter.replace(Filters.create("cuckoo", SPEC), Instant.EPOCH);
        assertThatIllegalStateException().isThrownBy(() -> filter.remove(1));
        assertThat(filter.mightContain(1)).isTrue();
        filter.add(2);
        filter.clear();
        assertThat(found(filter, range(0, 5))).isZero();
        filter.add(1);
        assertThat(filter.remove(1)).isTrue();
    }

    @Test
    void aRefusedOpeningCreatesNothing() throws IOException {
        assertThatIllegalArgumentException().isThrownBy(() -> open("fuse"));
        assertThatIllegalArgumentException().isThrownBy(() -> open(COMPACTING, "bloom", SPEC.withOption("no", "such")));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> JournaledFilter.openDeletable(journal(), "bloom", SPEC))
                .withMessageContaining("cuckoo");
        assertThatThrownBy(() -> open(COMPACTING.existingOnly(), "bloom", SPEC))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("holds no filter");
        open("cuckoo").close();
        assertThat(open(COMPACTING.existingOnly(), "cuckoo", SPEC).variant()).isEqualTo("cuckoo");
    }

    @Test
    void anInterruptedCallerHarmsNobody() throws IOException {
        try (JournaledFilter filter = open(COMPACTING, "bloom", SPEC)) {
            Thread.currentThread().interrupt();
            try {
                filter.addAll(range(0, 1_000));
            } finally {
                assertThat(Thread.interrupted()).isTrue();
            }
            filter.add(1_000);
            Thread.currentThread().interrupt();
            assertThat(filter.mightContain(-1)).isFalse();
            filter.close();
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(found(open("bloom"), range(0, 1_001))).isEqualTo(1_001);
    }

    @Test
    void aClosedFilterRefusesWritesAndRulesNothingOut() throws IOException {
        JournaledFilter filter = open("bloom");
        filter.add(1);
        FilterView frozen = filter.freeze();
        assertThat(found(frozen, range(0, 10))).isEqualTo(1);
        assertThatIllegalStateException().isThrownBy(() -> filter.add(2)).withMessageContaining("closed");
        assertThat(filter.mightContain(2)).isTrue();
        assertThat(found(filter, range(0, 10))).isEqualTo(10);
        assertThatIllegalStateException().isThrownBy(filter::catchUp);
        assertThatIllegalStateException().isThrownBy(filter::clear);
        assertThatIllegalStateException().isThrownBy(() -> filter.addIfAbsent(2));
        assertThat(found(FilterFiles.fromBytes(FilterFiles.toBytes(filter)), range(0, 10)))
                .isEqualTo(1);
        assertThat(found(open("bloom"), range(0, 10))).isEqualTo(1);
    }
}
