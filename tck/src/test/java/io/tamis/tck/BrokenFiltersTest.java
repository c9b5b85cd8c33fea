package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.tamis.tck.ToyProvider.Flaw;
import java.io.IOException;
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

    private interface Check {
        void run(FilterContract contract, Subject subject) throws IOException;
    }

    private static void assertCaught(Flaw flaw, Check property, String reason) {
        Subject broken = new Subject(new ToyProvider(flaw), spec -> spec, false, new SoundFilterTest().savedFile());
        assertThatExceptionOfType(AssertionError.class)
                .isThrownBy(() -> property.run(new SoundFilterTest(), broken))
                .withMessageContaining(reason);
    }
}
