package io.tamis.micrometer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.simple.SimpleConfig;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterGate;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyEncoder;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FilterMetricsTest {
    private static final FilterSpec SPEC = FilterSpec.of(1000, 0.01).withHasher(KeyHasher.fast());

    private final MockClock clock = new MockClock();
    private final SimpleMeterRegistry registry = new SimpleMeterRegistry(SimpleConfig.DEFAULT, clock);

    static Stream<String> variants() {
        return Filters.providers().stream().map(FilterProvider::name);
    }

    @ParameterizedTest
    @MethodSource("variants")
    void everyVariantIsReported(String variant) {
        FilterBuilder builder = Filters.builder(variant, SPEC);
        builder.addAll(LongStream.range(0, 1000).toArray());
        FilterView filter = builder.build();

        FilterMetrics.of("ids", filter).withTags(Tags.of("region", "eu")).bindTo(registry);

        assertThat(gauge("keys")).isCloseTo(1000, withinPercentage(10));
        assertThat(gauge("capacity")).isEqualTo((double) filter.stats().capacity());
        assertThat(gauge("size")).isEqualTo(filter.stats().bits() / 8.0);
        assertThat(gauge("fpr.expected")).isEqualTo(filter.stats().expectedFpr());
        assertThat(gauge("rebuild.due")).isZero();
        assertThat(registry.getMeters())
                .hasSize(5)
                .allMatch(meter -> Tags.of(meter.getId().getTags()).equals(Tags.of("filter", "ids", "region", "eu")));
    }

    @Test
    void aScrapeCallsStatsOnceEvenIfThatIsSlow() {
        MembershipFilter filter = Filters.create("bloom", SPEC);
        AtomicInteger calls = new AtomicInteger();
        FilterMetrics.of("ids", () -> {
                    calls.incrementAndGet();
                    clock.addSeconds(60);
                    return filter;
                })
                .bindTo(registry);
        assertThat(calls).hasValue(0);

        assertThat(registry.getMetersAsString()).contains("tamis.filter.keys");
        assertThat(calls).hasValue(1);

        filter.addAll(LongStream.range(0, 3000).toArray());
        clock.addSeconds(4);
        assertThat(gauge("rebuild.due")).isZero();
        clock.addSeconds(1);
        assertThat(gauge("rebuild.due")).isOne();
        assertThat(calls).hasValue(2);
    }

    @Test
    void aGateIsReportedAcrossARebuild() throws InterruptedException {
        AtomicInteger reached = new AtomicInteger();
        FilterGate<Long, Long> gate = FilterGate.of(Filters.create("bloom", SPEC), KeyEncoder.longs(), key -> {
            reached.incrementAndGet();
            return Optional.of(key).filter(id -> id < 2000);
        });
        FilterMetrics.of("ids", gate).withMaxAge(Duration.ZERO).bindTo(registry);
        assertThat(registry.get("tamis.gate.ready").gauge().value()).isZero();
        assertThat(gauge("rebuild.due")).isOne();
        gate.rebuild(1000, keys -> {});
        assertThat(registry.get("tamis.gate.ready").gauge().value()).isOne();
        System.gc(); // nothing but the registry holds the binder's readings
        LongStream.range(0, 2000).forEach(key -> gate.add(key, () -> {}));

        assertThat(LongStream.range(0, 12_000).filter(key -> gate.get(key).isPresent()))
                .hasSize(2000);

        int falsePositives = reached.get() - 2000;
        assertThat(lookups("hit")).isEqualTo(2000);
        assertThat(lookups("false_positive")).isEqualTo(falsePositives).isPositive();
        assertThat(lookups("saved")).isEqualTo(10_000 - falsePositives);
        assertThat(gauge("fpr.observed")).isEqualTo(gate.stats().observedFpr()).isGreaterThan(0.1);
        assertThat(gauge("fpr.expected")).isGreaterThan(0.1);
        assertThat(gauge("rebuild.due")).isOne();

        gate.rebuild(5000, keys -> LongStream.range(0, 2000).boxed().forEach(keys));

        assertThat(gauge("capacity")).isEqualTo(5000);
        assertThat(gauge("rebuild.due")).isZero();
        assertThat(lookups("hit")).isEqualTo(2000);
    }

    @Test
    void aFailedAuditIsCounted() throws InterruptedException {
        FilterGate<Long, Long> gate = FilterGate.of(Filters.create("bloom", SPEC), KeyEncoder.longs(), Optional::of);
        gate.rebuild(keys -> {});
        LongStream.range(0, 2000).forEach(gate::get);

        FilterMetrics.of("ids", gate).bindTo(registry);

        assertThat(registry.get("tamis.gate.audits.failed").functionCounter().count())
                .isOne();
        assertThat(registry.get("tamis.gate.ready").gauge().value()).isZero();
        assertThat(registry.get("tamis.journal.failing").gauge().value()).isZero();
    }

    @Test
    void closingMakesRoomForAnotherFilterOfThatName() {
        try (FilterMetrics first = FilterMetrics.of("ids", Filters.create("bloom", SPEC))) {
            first.bindTo(registry);
        }
        assertThat(registry.getMeters()).isEmpty();

        FilterMetrics.of("ids", Filters.create("bloom", SPEC.withKeys(77))).bindTo(registry);
        assertThat(gauge("capacity")).isEqualTo(77);
    }

    @Test
    void aNegativeAgeIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        FilterMetrics.of("ids", Filters.create("bloom", SPEC)).withMaxAge(Duration.ofSeconds(-1)));
    }

    private double gauge(String name) {
        return registry.get("tamis.filter." + name).gauge().value();
    }

    private double lookups(String result) {
        return registry.get("tamis.gate.lookups")
                .tag("result", result)
                .functionCounter()
                .count();
    }
}
