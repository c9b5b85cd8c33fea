package io.tamis.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyForm;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.TypedDeletableFilter;
import io.tamis.spi.TypedView;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class SerializationTest {
    private static final FilterSpec SPEC = FilterSpec.of(100, 0.01).withHasher(KeyHasher.fast());
    private static final FilterSpec TIMED = SPEC.withOption("span", "10min");

    @SuppressWarnings("unchecked")
    private static <T> T throughAStream(T object) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        }
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    @Test
    @SuppressWarnings("unchecked")
    void whatAnEarlierReleaseSerializedOpens() throws IOException, ClassNotFoundException {
        try (ObjectInputStream in = new ObjectInputStream(getClass().getResourceAsStream("/serialized-0.1.0.bin"))) {
            assertThat(in.readObject()).isEqualTo(SPEC);
            assertThat(((TypedDeletableFilter<UUID>) in.readObject()).remove(new UUID(1, 2)))
                    .isTrue();
            for (Object key : List.of("key", 7L, 8)) {
                assertThat(((TypedView<Object>) in.readObject()).mightContain(key))
                        .isTrue();
            }
        }
    }

    @Test
    void aWindowKeepsItsKeyFormAndItsClock() throws IOException, ClassNotFoundException {
        FilterSpec spec = TIMED.withClock(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC))
                .withKeyForm(KeyForm.of("string").ignoringCase());
        MembershipFilter window = Filters.create("window", spec);
        window.add("Event");

        assertThat(throughAStream(spec)).isEqualTo(spec);
        assertThat(throughAStream(window).mightContain("EVENT")).isTrue();
        assertThat(throughAStream(window.freeze()).mightContain("EVENT")).isTrue();
    }

    @Test
    void aClockThatCannotBeWrittenIsRefusedOnlyWhereItIsRead() throws IOException, ClassNotFoundException {
        InstantSource eventTime = () -> Instant.EPOCH;

        for (Object timed : List.of(Filters.create("window", TIMED.withClock(eventTime)), TIMED.withClock(eventTime))) {
            assertThatExceptionOfType(NotSerializableException.class)
                    .isThrownBy(() -> throughAStream(timed))
                    .withMessageContaining("clock");
        }
        for (String timeless : List.of("window", "bloom")) {
            assertThat(throughAStream(Filters.create(timeless, SPEC.withClock(eventTime)))
                            .spec())
                    .isEqualTo(SPEC);
        }
    }

    @Test
    void theSystemsClockInAnyZoneIsNotTheCallersOwn() throws IOException {
        MembershipFilter window = Filters.create("window", TIMED.withClock(Clock.system(ZoneOffset.ofHours(9))));
        window.add("event");

        assertThat(FilterFiles.fromBytes(FilterFiles.toBytes(window)).mightContain("event"))
                .isTrue();
    }
}
