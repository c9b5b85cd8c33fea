package io.tamis.journal;

import static io.tamis.journal.JournalContract.COMPACTING;
import static io.tamis.journal.JournalContract.SPEC;
import static io.tamis.journal.JournalContract.addInBatches;
import static io.tamis.journal.JournalContract.found;
import static io.tamis.journal.JournalContract.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tamis.journal.Link.Fault;
import io.tamis.journal.Link.Step;
import io.tamis.spi.Filters;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What becomes of a write whose request or reply is lost, and of the caller's second attempt. */
class RetryTest {
    private final Service service = new Service();
    private final JournaledFilter.Deletable filter = service.openCuckoo();
    private final Link link = Service.linkOf(filter);

    private void fail(Fault fault, Runnable write) {
        link.fault = fault;
        assertThatThrownBy(write::run).isInstanceOf(UnknownOutcomeException.class);
        link.fault = Fault.NONE;
    }

    private void compactTwice() {
        addInBatches(service.open(COMPACTING, "cuckoo", SPEC), 100, 400);
    }

    @ParameterizedTest
    @EnumSource(names = {"LOSES_REQUEST", "LOSES_REPLY"})
    void aRemoveIsAppliedOnce(Fault fault) {
        filter.addAll(new long[] {1, 1, 1, 2});
        fail(fault, () -> filter.remove(1));
        assertThat(filter.remove(2)).isTrue();
        assertThat(filter.remove(1)).isTrue();
        assertThat(filter.stats().keys()).isEqualTo(2);
        assertThat(filter.remove(1)).isTrue();
        assertThat(filter.stats().keys()).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"LOSES_REQUEST", "LOSES_REPLY"})
    void aRemoveIsAppliedOnceAlsoAfterTheLogWasTrimmed(Fault fault) {
        filter.addAll(new long[] {1, 1});
        fail(fault, () -> filter.remove(1));
        compactTwice();
        assertThat(filter.remove(1)).isTrue();
        assertThat(filter.stats().keys()).isEqualTo(301);
    }

    @ParameterizedTest
    @EnumSource(names = {"LOSES_REQUEST", "LOSES_REPLY"})
    void aKeyIsNewOnce(Fault fault) {
        fail(fault, () -> filter.addIfAbsent(1));
        service.pass(1);
        link.fault = Fault.DOWN;
        assertThatThrownBy(() -> filter.addIfAbsent(1)).isInstanceOf(UncheckedIOException.class);
        link.fault = Fault.NONE;
        assertThat(filter.addIfAbsent(1)).isTrue();
        assertThat(filter.addIfAbsent(1)).isFalse();
        fail(fault, () -> filter.addIfAbsent(1));
        assertThat(filter.addIfAbsent(1)).isFalse();
    }

    @Test
    void aCallThatMayHaveAddedTheKeyItselfIsNotToldThatItIsARepeat() {
        link.fault = Fault.LOSES_REPLY;
        link.before = step -> {
            if (link.fault == Fault.DOWN) {
                link.fault = Fault.NONE;
                link.threads.pause();
                compactTwice();
                link.threads.resume();
            }
        };
        assertThatThrownBy(() -> filter.addIfAbsent(1)).hasMessageContaining("may be the one that added the key");
    }

    @Test
    void aNewAddIsNeverTakenForARetry() {
        JournaledFilter.Deletable other = service.openCuckoo();
        filter.add(1); // stands for another key with the same fingerprint
        fail(Fault.LOSES_REPLY, () -> filter.add(1));
        other.remove(1);
        filter.add(1);
        other.remove(1);
        assertThat(other.mightContain(1)).isTrue();
    }

    @Test
    void aRequestThatArrivesTwiceOrLosesOnlyItsReplyIsStoredOnce() {
        link.fault = Fault.REPEATS;
        filter.add(1);
        link.fault = Fault.LOSES_REPLY;
        link.before = step -> link.fault = step == Step.APPEND ? link.fault : Fault.NONE;
        assertThat(filter.addIfAbsent(2)).isTrue();
        assertThat(service.openCuckoo().stats().keys()).isEqualTo(2);
    }

    @Test
    void aLongBatchSaysHowFarItGot() throws IOException {
        filter.replace(Filters.create("cuckoo", SPEC.withKeys(300_000)), filter.now());
        List<Step> steps = new ArrayList<>();
        link.before = step -> {
            link.fault = steps.contains(Step.APPEND) ? Fault.DOWN : Fault.NONE;
            steps.add(step);
        };
        assertThatThrownBy(() -> filter.addAll(range(0, Write.PIECE + 1)))
                .isInstanceOf(UnknownOutcomeException.class)
                .hasMessageContaining("first " + Write.PIECE + " keys");
    }

    @Test
    void aRetryRenewsAKeyInAWindowAndIsStillNew() {
        Service other = new Service();
        JournaledFilter window = other.open(COMPACTING, "window", SPEC.withOption("span", "1h"));
        Service.linkOf(window).fault = Fault.LOSES_REPLY;
        assertThatThrownBy(() -> window.addIfAbsent(1)).isInstanceOf(UnknownOutcomeException.class);
        other.advance(Duration.ofHours(3));
        Service.linkOf(window).fault = Fault.NONE;
        assertThat(window.addIfAbsent(1)).isTrue();
        assertThat(window.mightContain(1)).isTrue();
    }

    @Test
    void aRetriedRemoveDoesNotReachAReplacement() throws IOException {
        filter.add(1);
        fail(Fault.LOSES_REQUEST, () -> filter.remove(1));
        service.openCuckoo().replace(Filters.create("cuckoo", SPEC), Instant.EPOCH);
        assertThat(filter.remove(1)).isFalse();
        assertThat(found(filter, range(1, 3))).isEqualTo(1);
    }

    @Test
    void aKeyThatAFullCopyWouldRefuseGoesIntoTheLargerFilterOfAnotherInstance() throws IOException {
        Service other = new Service();
        JournaledFilter full = other.open(COMPACTING, "bloom", SPEC.withKeys(10));
        full.addAll(range(0, 1_000));
        JournaledFilter replacing = other.open(COMPACTING, "bloom", SPEC.withKeys(10));
        replacing.replace(Filters.create("bloom", SPEC), replacing.now());
        assertThat(full.addIfAbsent(-1)).isTrue();
    }

    @Test
    void anInstanceTriesFourTimesToSayThatItLeaves() throws IOException {
        List<Step> steps = new ArrayList<>();
        link.fault = Fault.DOWN;
        link.before = steps::add;
        filter.close();
        assertThat(steps).hasSize(4);
    }

    @Test
    void onlyTheLatestFailuresAreRemembered() {
        filter.addAll(new long[] {0, 0, 1, 1});
        fail(Fault.LOSES_REPLY, () -> filter.remove(0));
        fail(Fault.LOSES_REPLY, () -> filter.remove(1));
        link.fault = Fault.REFUSES_WRITES;
        for (long key : range(2, Outbox.REMEMBERED + 1)) {
            assertThatThrownBy(() -> filter.remove(key)).isInstanceOf(UnknownOutcomeException.class);
        }
        link.fault = Fault.NONE;
        filter.remove(1);
        filter.remove(0);
        assertThat(filter.mightContain(1)).isTrue();
        assertThat(filter.mightContain(0)).isFalse();
    }
}
