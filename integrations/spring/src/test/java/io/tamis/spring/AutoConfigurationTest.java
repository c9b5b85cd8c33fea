package io.tamis.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.tamis.journal.FileJournal;
import io.tamis.journal.JournaledFilter;
import io.tamis.spi.FilterGate;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyEncoder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.actuate.health.Status;
import org.springframework.boot.actuate.health.StatusAggregator;
import org.springframework.context.Lifecycle;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

class AutoConfigurationTest {
    private static final FilterSpec SPEC = FilterSpec.of(1000, 0.01);

    private final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();

    private void start() {
        context.register(TamisAutoConfiguration.class);
        context.refresh();
    }

    @Test
    void gateThatIsABeanHasMetersAndIsDegradedButNotDownUntilItIsReady() throws InterruptedException {
        FilterGate<String, String> gate =
                FilterGate.of(Filters.create("cuckoo", SPEC), KeyEncoder.strings(), Optional::of);
        context.registerBean("users", FilterGate.class, () -> gate);
        try (context) {
            start();
            HealthIndicator health = context.getBean(HealthIndicator.class);
            var healthInBoot4 = context.getBean(org.springframework.boot.health.contributor.HealthIndicator.class);
            assertThat(health.health().getStatus().getCode()).isEqualTo("DEGRADED");
            assertThat(healthInBoot4.health().getStatus().getCode()).isEqualTo("DEGRADED");
            assertThat(StatusAggregator.getDefault()
                            .getAggregateStatus(Status.UP, health.health().getStatus()))
                    .isEqualTo(Status.UP);

            gate.rebuild(keys -> keys.accept("ada"));

            assertThat(health.health().getStatus()).isEqualTo(Status.UP);
            assertThat(health.health().getDetails()).containsOnlyKeys("users");
            MeterRegistry registry = new SimpleMeterRegistry();
            context.getBean(MeterBinder.class).bindTo(registry);
            assertThat(registry.get("tamis.gate.ready")
                            .tag("filter", "users")
                            .gauge()
                            .value())
                    .isOne();
        }
    }

    @Test
    void filterIsClosedBeforeTheConnectionsStopButNotByAMereStop(@TempDir Path folder) throws IOException {
        JournaledFilter filter = JournaledFilter.open(FileJournal.open(folder), "cuckoo", SPEC);
        List<String> whenConnectionsStop = new ArrayList<>();
        context.registerBean(JournaledFilter.class, () -> filter);
        context.registerBean("connections", Lifecycle.class, () -> new Lifecycle() {
            @Override
            public void start() {}

            @Override
            public void stop() {
                try {
                    filter.add("ada");
                    whenConnectionsStop.add("open");
                } catch (IllegalStateException closed) {
                    whenConnectionsStop.add("closed");
                }
            }

            @Override
            public boolean isRunning() {
                return true;
            }
        });
        start();

        context.stop();
        context.start();
        context.close();

        assertThat(whenConnectionsStop).containsExactly("open", "closed");
    }
}
