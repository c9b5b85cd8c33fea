package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.tamis.spi.FilterSpec;
import io.tamis.tck.ToyProvider.Flaw;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.UnaryOperator;
import net.jqwik.api.lifecycle.TryExecutionResult;
import org.junit.jupiter.api.Test;

/** Each flaw fails the property that is meant to catch it, and for the right reason. */
class BrokenFiltersTest {

    @Test
    void catchesAFilterThatDropsAKeyWhenFull() {
        assertCaught(Flaw.DROPS_A_KEY_WHEN_FULL, FilterContract::refusedAddKeepsEveryEarlierKey, "false negative");
    }

    @Test
    void catchesAFilterThatWrapsItsCounters() {
        assertCaught(Flaw.WRAPS_ITS_COUNTERS, FilterContract::removingEveryCopyOfOneKeyKeepsTheOthers, "copies left");
    }

    @Test
    void catchesAFilterThatMissesItsRate() {
        assertCaught(
                Flaw.MISSES_ITS_RATE,
                FilterContract::rateKeepsTheTargetAndAgreesWithThePlanAndTheStats,
                "rate above the target");
    }

    @Test
    void catchesTheFloorOfDoubleHashing() {
        assertCaught(Flaw.DOUBLE_HASHING, FilterContract::smallStrictFiltersHaveNoFloor, "rate above the target");
    }

    @Test
    void catchesAPlainOrUnderThreads() {
        assertCaught(Flaw.PLAIN_OR, FilterContract::racingAddsLoseNoKey, "false negative");
    }

    @Test
    void catchesAnAddIfAbsentThatIsNotAtomic() {
        assertCaught(Flaw.CHECKS_THEN_ADDS, FilterContract::atMostOneThreadIsToldThatAKeyIsNew, "one key is new");
    }

    @Test
    void catchesARemoveAfterAddIfAbsent() {
        assertCaught(Flaw.REMOVES_SHARED_ENTRIES, FilterContract::removeIsRefusedOnceAddIfAbsentWasCalled, "throwable");
    }

    @Test
    void catchesAMergeThatLosesCopies() {
        assertCaught(Flaw.MERGES_WITH_OR, FilterContract::mergeAddsUpCopies, "false negative");
    }

    @Test
    void catchesALoadedFilterThatGoesOnDifferently() {
        assertCaught(
                Flaw.FORGETS_ITS_COUNT_WHEN_LOADED,
                (contract, subject) -> contract.loadedFilterGoesOnAsTheSavedOneDoes(subject, 800, false),
                "accepts the same keys");
    }

    @Test
    void catchesASavedFileThatIsReadWithOtherProbes() {
        assertCaught(Flaw.DOUBLE_HASHING, FilterContract::savedFileStillOpensAndGivesTheSameAnswers, "false negative");
    }

    @Test
    void catchesAFilterThatRefusesOtherKeysBesideCopies() {
        assertCaught(Flaw.REFUSES_EARLY, FilterContract::removingEveryCopyOfOneKeyKeepsTheOthers, "other keys refused");
    }

    @Test
    void catchesFalsePositivesAtTheStrictestTargets() {
        assertCaught(
                Flaw.DOUBLE_HASHING,
                FilterContract::oneInAHundredBillionIsHonouredOrRefusedWithAReason,
                "rate above the target");
        assertCaught(Flaw.DOUBLE_HASHING, FilterContract::generousBudgetStatesItsFloor, "no hit is due");
    }

    @Test
    void catchesAPlanThatWastesAGenerousBudget() {
        assertCaught(
                toy(Flaw.NONE, spec -> spec.withFpr(1e-3)),
                FilterContract::generousBudgetStatesItsFloor,
                "250 bits per key");
    }

    @Test
    void noticesThatItFoundNoKeysWithOneFingerprint() {
        assertCaught(
                toy(Flaw.NONE, spec -> spec.withFpr(1e-9)),
                (contract, subject) -> contract.keysThatShareAFingerprintAreRemovedSeparately(subject, 1, true),
                "false positives that were added");
    }

    @Test
    void catchesAMergeOfAnotherShapeThatIsAcceptedOrNotExplained() {
        assertCaught(Flaw.MERGES_ANY_SHAPE, FilterContract::mergeOfAnotherShapeIsRefusedByName, "that were merged");
        assertCaught(Flaw.HIDES_WHAT_DIFFERS, FilterContract::mergeOfAnotherShapeIsRefusedByName, "is named in");
    }

    @Test
    void catchesAMergeThatDoesNotGiveThePlannedRate() {
        assertCaught(
                Flaw.MERGES_ANY_SHAPE,
                FilterContract::eightFullFiltersMergeWithATrueRateOrAreRefusedWhole,
                "merged keys");
    }

    @Test
    void catchesAReaderThatTakesACountBeyondTheSlots() {
        assertCaught(
                Flaw.TRUSTS_ITS_COUNT, FilterContract::forgedPayloadIsRefusedOrGivesAWorkingFilter, "beyond the slots");
    }

    @Test
    void catchesARefusalThatDoesNotSayThatTheFileIsDamaged() {
        assertCaught(
                Flaw.CALLS_NO_FILE_DAMAGED, FilterContract::fileWithAnyByteChangedOrItsEndCutOffIsRefused, "bad count");
        assertCaught(
                Flaw.CALLS_NO_FILE_DAMAGED,
                FilterContract::forgedNumberOfPlannedKeysIsRefusedOrGivesAWorkingFilter,
                "bad count");
    }

    private interface Check {
        void run(FilterContract contract, Subject subject) throws IOException;
    }

    private static Subject toy(Flaw flaw, UnaryOperator<FilterSpec> customizer) {
        return new Subject(new ToyProvider(flaw), customizer, false, new SoundFilterTest().savedFile());
    }

    private static void assertCaught(Flaw flaw, Check property, String reason) {
        assertCaught(toy(flaw, spec -> spec), property, reason);
    }

    private static void assertCaught(Subject broken, Check property, String reason) {
        assertThatExceptionOfType(AssertionError.class)
                .isThrownBy(() -> property.run(new SoundFilterTest(), broken))
                .withMessageContaining(reason);
    }

    @Test
    void aPropertyThatHangsFails() {
        TryExecutionResult result = ContractHooks.within(
                Duration.ofMillis(50),
                parameters -> {
                    new Semaphore(0).acquireUninterruptibly();
                    return TryExecutionResult.satisfied();
                },
                List.of());
        assertThat(result.throwable()).get().asString().contains("deadlock");
    }

    @Test
    void aPlanThatIsTooLargeToAllocateIsNamed() {
        assertCaught(
                toy(Flaw.NONE, spec -> spec.withKeys(3_000_000_000L)),
                FilterContract::refusedAddKeepsEveryEarlierKey,
                "keys=3000000000");
    }
}
