package io.tamis.journal;

import static io.tamis.journal.JournalContract.COMPACTING;
import static io.tamis.journal.JournalContract.SPEC;
import static io.tamis.journal.JournalContract.addInBatches;
import static io.tamis.journal.JournalContract.range;
import static io.tamis.journal.Service.linkOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tamis.journal.Link.Fault;
import io.tamis.journal.Link.Step;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterGate;
import io.tamis.spi.FilterGate.OpenAdd;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyEncoder;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.internal.gate.GateFilter.Rebuild;
import io.tamis.spi.internal.gate.SharedFilter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Gates of several instances over one store and one shared filter: a key that is in the store is always found. */
class SharedGateTest {
    private final Service service = new Service();
    private final Set<Long> store = new HashSet<>();
    private final JournaledFilter filter = service.open(COMPACTING, "cuckoo", SPEC);
    private final JournaledFilter others = service.open(COMPACTING, "cuckoo", SPEC);
    private final FilterGate<Long, Long> gate = gate(filter);
    private final FilterGate<Long, Long> other = gate(others);

    private FilterGate<Long, Long> gate(JournaledFilter over) {
        return FilterGate.of(over, KeyEncoder.longs(), key -> Optional.of(key).filter(store::contains));
    }

    private static SharedFilter shared(JournaledFilter filter) {
        return ((SharedFilter.Source) filter).shared();
    }

    private void put(FilterGate<Long, Long> through, long key) {
        through.add(key, () -> store.add(key));
    }

    private void assertAllFound(FilterGate<Long, Long> through) {
        assertThat(store).isNotEmpty().allMatch(key -> through.get(key).isPresent());
        assertThat(passing(through, store)).isEqualTo(store);
    }

    private static Set<Long> passing(FilterGate<Long, Long> through, Set<Long> keys) {
        return through.getAll(keys, asked -> asked.stream().collect(Collectors.toMap(key -> key, key -> key)))
                .keySet();
    }

    private void assertAnswers(FilterGate<Long, Long> through) {
        assertAllFound(through);
        assertThat(passing(through, Set.of(-1L, -2L))).isEmpty();
        long saved = through.stats().lookupsSaved();
        assertThat(through.get(-1L)).isEmpty();
        assertThat(through.stats().lookupsSaved()).isEqualTo(saved + 1);
        assertThat(through.stats().ready()).isTrue();
        assertThat(through.stats().journalFailing()).isFalse();
    }

    @Test
    void aNewJournalIsNotReadyUntilOneRebuildsOrReplacesIt() throws Exception {
        store.add(1L);
        put(gate, 2);
        List<Step> steps = new ArrayList<>();
        linkOf(others).before = steps::add;
        assertAllFound(other);
        assertThat(other.remove(2L, () -> store.remove(2L))).isTrue();
        assertThat(steps).as("it needs no server to pass all through").isEmpty();
        assertThat(other.stats().rebuildDue()).isTrue();
        gate.rebuild(store::forEach);
        service.pass(0.3);
        assertAnswers(other);
        assertAnswers(gate(service.openCuckoo()));

        filter.clear();
        assertAllFound(other);
        MembershipFilter built = Filters.create("cuckoo", SPEC);
        filter.replace(built, filter.now());
        assertAllFound(gate);
        built.add(1L);
        filter.replace(built, filter.now());
        assertAnswers(gate);
    }

    @Test
    void aRebuildKeepsTheLogForItselfHoweverMuchIsAddedDuringItsScan() throws Exception {
        gate.rebuild(1_000, keys -> {
            service.advance(Duration.ofHours(5));
            LongStream.range(0, 200).forEach(key -> put(key % 2 == 0 ? gate : other, key));
        });
        assertAnswers(gate);
        assertThat(filter.stats().keys()).as("one copy of each").isEqualTo(200);
        addInBatches(filter, 200, 500);
        assertThat(service.server.records()).as("and no longer").isLessThan(4);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 70, 100_000})
    void aRebuildKeepsAKeyWhoseCommitOutlastsItWhateverTheClockDoes(int jumpSeconds) throws Exception {
        other.add(1L, () -> {
            service.advance(Duration.ofSeconds(jumpSeconds));
            addInBatches(filter, 100, 400);
            gate.rebuild(store::forEach);
            store.add(1L);
        });
        assertAnswers(gate);
        assertThat(filter.stats().keys()).isEqualTo(1);
    }

    @Test
    void twoCommitsOfOneKeyEachGetTheirCopy() throws Exception {
        OpenAdd first = gate.beginAdd(1L);
        OpenAdd second = other.beginAdd(1L);
        gate.rebuild(store::forEach);
        store.add(1L);
        first.close();
        gate.remove(1L, () -> store.remove(1L));
        store.add(1L);
        second.close();
        assertAnswers(gate);
    }

    @Test
    void aDelayedSettleDoesNotEndANewerCommitOfItsKey() throws Exception {
        OpenAdd abandoned = other.beginAdd(1L);
        linkOf(others).fault = Fault.DOWN;
        abandoned.close();
        gate.add(1L, () -> {
            linkOf(others).fault = Fault.NONE;
            service.pass(1);
            gate.rebuild(store::forEach);
            store.add(1L);
        });
        assertAnswers(gate);
        assertThat(filter.stats().keys()).isEqualTo(1);
    }

    @Test
    void commitsThatDoNotFitIntoTheNewFilterAreStillFound() throws Exception {
        List<OpenAdd> adds = LongStream.range(0, 300).mapToObj(other::beginAdd).toList();
        put(other, 1_000);
        service.pass(0.3);
        try (Rebuild rebuild = shared(filter).beginRebuild()) {
            put(gate, 1_000);
            assertThat(rebuild.overlappingAdds()).isEqualTo(301);
            rebuild.install(Filters.create("cuckoo", rebuild.spec().withKeys(10)));
        }
        LongStream.range(0, 300).forEach(store::add);
        adds.forEach(OpenAdd::close);
        assertAnswers(gate);
        assertThatThrownBy(filter::freeze).isInstanceOf(FilterFullException.class);
        service.pass(1);
        assertAnswers(gate(service.openCuckoo()));
        assertThat(((JournaledFilter.Deletable) filter).remove(299)).isFalse();
    }

    @Test
    void aFullFilterOpensEveryGateUntilOneRebuilds() throws Exception {
        try (Rebuild rebuild = shared(filter).beginRebuild()) {
            rebuild.install(Filters.create("cuckoo", rebuild.spec().withKeys(5)));
        }
        assertThat(shared(filter).isOpen()).isFalse();
        LongStream.range(0, 100).forEach(key -> put(gate, key));
        service.pass(0.3);
        assertAllFound(other);
        assertThat(shared(others).isOpen()).isTrue();
        assertThat(other.stats().rebuildDue()).isTrue();
        assertThatIllegalStateException().isThrownBy(other::filter);
        gate.rebuild(store::forEach);
        service.pass(0.3);
        assertAnswers(other);
    }

    @Test
    void aRemoveTakesNoEntryOfAFilterThatWasInstalledDuringItsDeletion() throws Exception {
        store.addAll(Set.of(1L, 2L));
        gate.rebuild(store::forEach);
        gate.remove(1L, () -> {
            other.rebuild(store::forEach);
            return store.remove(1L);
        });
        assertThat(filter.mightContain(1)).isTrue();
        gate.remove(2L, () -> store.remove(2L));
        assertThat(filter.mightContain(2)).isFalse();
    }

    @Test
    void aKeyThatCannotBeLoggedIsNotCommittedAndLeavesNothingBehind() throws Exception {
        put(gate, 1);
        gate.rebuild(store::forEach);
        linkOf(filter).fault = Fault.LOSES_REPLY;
        assertThatThrownBy(() -> put(gate, 2)).isInstanceOf(UncheckedIOException.class);
        assertThat(store).containsExactly(1L);
        assertThat(gate.stats().journalFailing()).isTrue();
        LongStream.range(10, 5_000).forEach(gate::get);
        assertThat(gate.stats().rebuildDue())
                .as("an outage is not the filter's fault")
                .isFalse();
        assertThat(gate.remove(1L, () -> store.remove(1L))).isTrue();
        assertThat(shared(filter).tryBeginRebuild(shared(filter).epoch())).isNull();
        linkOf(filter).fault = Fault.REFUSES_WRITES;
        service.pass(1);
        assertThat(gate.stats().journalFailing()).isTrue();
        linkOf(filter).fault = Fault.NONE;
        service.pass(1);
        other.rebuild(store::forEach);
        assertThat(others.stats().keys()).isZero();
    }

    @Test
    void oneInstanceScansAndAnotherTakesOverIfThatOneDies() {
        store.add(1L);
        List<Double> scans = new ArrayList<>();
        gate.rebuildWhenDue(keys -> {
            other.rebuildWhenDue(more -> {
                scans.add(service.clockwork.now() / 1e9);
                store.forEach(more);
            });
            linkOf(filter).crash();
            service.pass(60);
        });
        service.pass(100);
        assertThat(scans).singleElement().matches(time -> time > 30 && time < 45);
        assertAnswers(other);
    }

    @Test
    void theTurnToRebuildGoesToOneAndIsFreeAgainOnceItEnds() {
        long epoch = shared(filter).epoch();
        Rebuild first = shared(filter).tryBeginRebuild(epoch);
        assertThat(shared(others).tryBeginRebuild(epoch)).isNull();
        addInBatches(filter, 0, 100);
        JournaledFilter third = service.openCuckoo();
        List<Step> steps = new ArrayList<>();
        linkOf(third).before = steps::add;
        assertThat(shared(third).tryBeginRebuild(epoch)).isNull();
        assertThat(steps).isEmpty();
        first.close();
        first.close();
        linkOf(filter).fault = Fault.LOSES_REPLY;
        assertThatThrownBy(shared(filter)::beginRebuild).isInstanceOf(UncheckedIOException.class);
        linkOf(filter).fault = Fault.NONE;
        service.pass(1);
        try (Rebuild second = shared(others).tryBeginRebuild(epoch)) {
            second.install(Filters.create("cuckoo", second.spec()));
        }
        assertThat(shared(filter).tryBeginRebuild(epoch))
                .as("it was due before that rebuild")
                .isNull();
        service.pass(1);
        assertThat(shared(filter).tryBeginRebuild(shared(filter).epoch())).isNotNull();
    }

    @Test
    void aFailedAuditEndsTheReadinessOfAllGatesAlsoAcrossARunningRebuild() throws Exception {
        store.add(1L);
        gate.rebuild(store::forEach);
        KeyHasher hasher = filter.hasher();
        put(other, 2);
        assertThat(shared(filter).distrustIfAbsent(hasher, hasher.hash(2L))).isFalse();
        other.rebuild(keys -> {
            store.forEach(keys);
            store.add(3L);
            assertThat(shared(filter).distrustIfAbsent(hasher, hasher.hash(3L))).isTrue();
            assertThat(gate.stats().ready()).isFalse();
            service.pass(0.3);
            assertAllFound(other);
        });
        assertAllFound(other);
        other.rebuild(store::forEach);
        service.pass(0.3);
        assertAnswers(gate);
    }

    @Test
    void lookupsSeeAnnouncesAndFailedAuditsWhileTheCopyIsSaved() throws Exception {
        gate.rebuild(1_000, store::forEach);
        service.pass(0.3);
        linkOf(filter).duringUpload = () -> {
            put(other, 1);
            assertAnswers(gate);
            store.add(2L);
            shared(others).distrustIfAbsent(others.hasher(), others.hasher().hash(2L));
            service.pass(0.3);
            assertAllFound(gate);
        };
        filter.addAll(range(100, 200));
        assertThat(store).hasSize(2);
    }

    @Test
    void aDoubtEndsTheReadinessAndVoidsARunningRebuild() throws Exception {
        put(gate, 1);
        gate.rebuild(store::forEach);
        assertThatIllegalStateException().isThrownBy(() -> gate.rebuild(keys -> service.restart()));
        assertThat(filter.failure()).isEmpty();
        assertThat(gate.stats().rebuildDue()).isTrue();
        other.rebuildWhenDue(store::forEach);
        service.pass(2);
        assertAnswers(gate);
    }

    /** The commit's own instance is too late to say so itself, and only a copy that loses the healing has its announce. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCommitSurvivesInAnyCopyThatReports(boolean reportsLate) throws Exception {
        JournaledFilter crashing = service.openCuckoo();
        MemoryServer.Data dump = service.server.dump();
        linkOf(filter).fault = Fault.DOWN;
        OpenAdd unused = gate(crashing).beginAdd(1L);
        linkOf(crashing).crash();
        others.catchUp();
        service.server.restartFrom(dump);
        if (!reportsLate) {
            assertThat(others.mightContain(-1)).isTrue(); // which makes it report
        }
        linkOf(others).fault = Fault.DOWN;
        linkOf(filter).fault = Fault.NONE;
        service.pass(35);
        linkOf(others).fault = reportsLate ? Fault.NONE : Fault.DOWN;
        service.pass(35);
        assertThat(gate.stats().journalFailing()).isTrue();
        gate.rebuild(store::forEach);
        store.add(1L);
        assertAnswers(gate);
    }

    @Test
    void aBatchOfKeysThatAllPassNeedsNoRoundTrip() throws Exception {
        store.addAll(Set.of(1L, 2L));
        gate.rebuild(store::forEach);
        List<Step> steps = new ArrayList<>();
        linkOf(filter).before = steps::add;
        assertAllFound(gate);
        assertThat(steps).isEmpty();
    }

    @Test
    void anAddThatMeetsAJournalWithAnotherHasherIsHashedAgain() throws Exception {
        others.close();
        linkOf(filter).fault = Fault.DOWN;
        service.server.flush();
        FilterGate<Long, Long> newcomer = gate(service.open(COMPACTING, "cuckoo", SPEC.withHasher(KeyHasher.fast())));
        newcomer.rebuild(store::forEach);
        linkOf(filter).fault = Fault.NONE;
        put(gate, 2);
        assertAnswers(newcomer);
    }

    @Test
    void gatesGoOnInAJournalThatWasCreatedAnewWithAnotherHasher() throws Exception {
        others.close();
        OpenAdd add = gate.beginAdd(1L);
        linkOf(filter).fault = Fault.DOWN;
        service.server.flush();
        FilterGate<Long, Long> newcomer = gate(service.open(COMPACTING, "cuckoo", SPEC.withHasher(KeyHasher.fast())));
        newcomer.rebuild(store::forEach);
        linkOf(filter).fault = Fault.NONE;
        put(gate, 2);
        gate.rebuild(store::forEach);
        store.add(1L);
        add.close();
        service.pass(0.3);
        assertAnswers(gate);
        assertAnswers(newcomer);
        assertThat(shared(filter).mightContain(SPEC.hasher(), 0)).isTrue();
        assertThat(gate.stats().rebuildDue()).isFalse();
        filter.close();
        assertThat(shared(filter).isClosed()).isTrue();
    }
}
