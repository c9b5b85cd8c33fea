package io.tamis.spring;

import io.micrometer.core.instrument.binder.MeterBinder;
import io.tamis.micrometer.FilterMetrics;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Gives the gates that are beans their meters, under their beans' names, and the health indicator {@code tamis}. It also
 * closes the journaled filters that are beans while Redis can still be reached.
 */
@AutoConfiguration
public final class TamisAutoConfiguration {
    TamisAutoConfiguration() {}

    @Bean
    FilterCloser tamisFilterCloser(ConfigurableApplicationContext context) {
        return new FilterCloser(context);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterBinder.class)
    static class Meters {
        @Bean
        MeterBinder tamisMeters(ListableBeanFactory beans) {
            return registry -> Gates.in(beans)
                    .forEach((name, gate) -> FilterMetrics.of(name, gate).bindTo(registry));
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(org.springframework.boot.actuate.health.HealthIndicator.class)
    static class HealthInBoot3 {
        @Bean
        org.springframework.boot.actuate.health.HealthIndicator tamisHealthIndicator(ListableBeanFactory beans) {
            return () -> Gates.health(
                    beans,
                    (status, details) -> org.springframework.boot.actuate.health.Health.status(status)
                            .withDetails(details)
                            .build());
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(org.springframework.boot.health.contributor.HealthIndicator.class)
    static class HealthInBoot4 {
        @Bean
        org.springframework.boot.health.contributor.HealthIndicator tamisHealthContributor(ListableBeanFactory beans) {
            return () -> Gates.health(
                    beans,
                    (status, details) -> org.springframework.boot.health.contributor.Health.status(status)
                            .withDetails(details)
                            .build());
        }
    }
}
