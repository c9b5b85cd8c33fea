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
import io.tamis.spi.KeyHasher;
import io.tamis.spi.LiveFilterProvider;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.WrongSecretException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a journaled filter promises in every home. A plain filter that gets the same calls is the reference. */
@Timeout(60)
public abstract class JournalContract {
    protected static final FilterSpec SPEC = FilterSpec.of(4_000, 1e-6);
    protected static final JournalOptions COMPACTING = JournaledFilter.options().compactAfter(500);

    /** The tests cause many failures on purpose. The field keeps the logger, and so its level, alive. */
    private static final Logger LOGGER = Logger.getLogger("io.tamis.journal");

    static {
        LOGGER.setLevel(Level.OFF);
    }

    private final List<JournaledFilter> opened = new CopyOnWriteArrayList<>();

    /** Opens this test's journal, which is new at the first call. */
    protected abstract Journal journal() throws IOException;

    protected final <F extends JournaledFilter> F closedAfterwards(F filter) {
        opened.add(filter);
        return filter;
    }

    protected final JournaledFilter open(String variant) throws IOException {
        return open(JournaledFilter.options(), variant, SPEC);
    }

    protected final JournaledFilter open(JournalOptions options, String variant, FilterSpec spec) throws IOException {
        return closedAfterwards(options.open(journal(), variant, spec));
    }

    protected final JournaledFilter.Deletable openCuckoo() throws IOException {
        return closedAfterwards(JournaledFilter.openDeletable(journal(), "cuckoo", SPEC));
    }

    @AfterEach
    protected final void closeFilters() throws IOException {
        for (JournaledFilter filter : opened) {
            filter.close();
        }
    }

    protected static long[] range(long from, long to) {
        return LongStream.range(from, to).toArray();
    }

    protected static int found(FilterView filter, long[] keys) {
        return filter.mightContainEach(keys, new boolean[keys.length]);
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
    void theJournalStoresADraftOnceAndRefusesWhatIsOutOfDate() throws IOException {
        try (Journal journal = journal()) {
            journal.create(out -> out.write(1));
            journal.create(out -> out.write(new byte[2]));
            Journal.Position start = journal.start();
            Journal.Draft draft = new Journal.Draft(7, 0, 5, ByteBuffer.wrap(new byte[] {42}));
            journal.append(start, draft);
            List<Journal.Entry> entries = journal.append(start, draft).entries();
            assertThat(entries).extracting(Journal.Entry::data).containsExactly(draft.data());
            Journal.Position first = start.after(entries.get(0));
            Journal.Position second = first.after(journal.append(first, new Journal.Draft(7, 1, 0, draft.data()))
                    .entries()
                    .get(0));
            assertThat(second.time()).isGreaterThanOrEqualTo(first.time());
            try (InputStream snapshot = journal.snapshot().orElseThrow().content()) {
                assertThat(snapshot).hasBinaryContent(new byte[] {1});
            }

            assertThat(journal.compact(first, out -> out.write(2), Long.MAX_VALUE))
                    .isTrue();
            assertThat(journal.compact(first, out -> out.write(3), Long.MAX_VALUE))
                    .isFalse();
            assertThat(journal.compact(second, out -> out.write(4), Long.MAX_VALUE))
                    .isTrue();
            Journal.Position third = second.after(journal.append(second, new Journal.Draft(7, 2, 0, draft.data()))
                    .entries()
                    .get(0));
            assertThat(journal.compact(third, out -> out.write(5), Long.MAX_VALUE))
                    .isTrue();
            assertThat(journal.start().number()).isEqualTo(2);
            assertThat(journal.read(first).reach()).isEqualTo(Journal.Reach.RELOAD);
            assertThat(journal.replace(first, out -> out.write(6))).isFalse();
            assertThat(journal.replace(second, out -> out.write(7))).isTrue();
            assertThat(journal.compact(third, out -> out.write(8), 0)).isFalse();
            assertThat(journal.read(third).reach()).isEqualTo(Journal.Reach.RELOAD);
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
    void aLogOfManyPagesIsReplayedWhole() throws IOException {
        long[] keys = range(0, 5L * Write.PIECE + 5);
        FilterSpec spec = FilterSpec.of(keys.length, 0.1);
        try (JournaledFilter filter = open(COMPACTING.compactAfter(Long.MAX_VALUE), "bloom", spec)) {
            filter.addAll(keys);
            filter.replace(FilterFiles.fromBytes(FilterFiles.toBytes(filter)), Instant.MAX);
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
    void ofManyThreadsOneIsToldThatAKeyIsNew() throws Exception {
        JournaledFilter filter = open(COMPACTING.compactAfter(2_000), "bloom", SPEC);
        assertThat(newKeysOfRacers(List.of(filter, filter, filter, filter))).containsExactlyInAnyOrder(boxed(100));
    }

    protected static Long[] boxed(int keys) {
        return LongStream.range(0, keys).boxed().toArray(Long[]::new);
    }

    protected static List<Long> newKeysOfRacers(List<JournaledFilter> filters) throws Exception {
        return Workers.inParallel(
                        filters.size(),
                        racer -> LongStream.range(0, 100)
                                .filter(filters.get(racer)::addIfAbsent)
                                .boxed()
                                .toList())
                .stream()
                .flatMap(List::stream)
                .toList();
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
        assertThat(found(open("bloom"), range(0, 10))).isEqualTo(1);
    }
}
