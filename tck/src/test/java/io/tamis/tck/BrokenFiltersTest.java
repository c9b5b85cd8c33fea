package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.tamis.tck.ToyProvider.Flaw;
import java.util.Optional;
import java.util.function.BiConsumer;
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

    private static void assertCaught(Flaw flaw, BiConsumer<FilterContract, Subject> property, String reason) {
        Subject broken = new Subject(new ToyProvider(flaw), spec -> spec, false, Optional.empty());
        assertThatExceptionOfType(AssertionError.class)
                .isThrownBy(() -> property.accept(new SoundFilterTest(), broken))
                .withMessageContaining(reason);
    }
}
