package io.tamis.spi.internal.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.NotSerializableException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClocksTest {
    @Test
    void theTimeOfDayInAnyZoneNeedNotBeSaved() throws NotSerializableException {
        Clocks.TimeOfDay journals = Instant::now;
        for (InstantSource clock :
                List.of(InstantSource.system(), Clock.systemUTC(), Clock.system(ZoneId.of("Asia/Tokyo")), journals)) {
            assertThat(Clocks.toSerialize(clock)).isNull();
        }
    }

    @Test
    void anyOtherClockIsSavedOrRefused() throws NotSerializableException {
        for (Clock clock : List.of(
                Clock.fixed(Instant.EPOCH, ZoneOffset.UTC), Clock.offset(Clock.systemUTC(), Duration.ofDays(1)))) {
            assertThat(Clocks.toSerialize(clock)).isSameAs(clock);
        }
        assertThatThrownBy(() -> Clocks.toSerialize(() -> Instant.EPOCH))
                .isInstanceOf(NotSerializableException.class)
                .hasMessageContaining("reader().clock(clock)");
    }
}
