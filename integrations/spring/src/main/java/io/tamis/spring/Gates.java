package io.tamis.spring;

import io.tamis.spi.FilterGate;
import io.tamis.spi.GateStats;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.springframework.beans.factory.ListableBeanFactory;

/** The gates that are beans. */
final class Gates {
    /** Boot leaves a status that it does not know out of the service's own, which so stays UP. */
    private static final String DEGRADED = "DEGRADED";

    private Gates() {}

    static Map<String, FilterGate<?, ?>> in(ListableBeanFactory beans) {
        Map<String, FilterGate<?, ?>> gates = new TreeMap<>();
        for (String name : beans.getBeanNamesForType(FilterGate.class, false, true)) {
            gates.put(name, beans.getBean(name, FilterGate.class));
        }
        return gates;
    }

    /** Makes either Boot's type of health from a status and its details. A gate is never down, since its answers are right. */
    static <H> H health(ListableBeanFactory beans, BiFunction<String, Map<String, ?>, H> health) {
        boolean degraded = false;
        Map<String, Object> details = new TreeMap<>();
        for (Map.Entry<String, FilterGate<?, ?>> gate : in(beans).entrySet()) {
            GateStats stats = gate.getValue().stats();
            degraded |= !stats.ready() || stats.journalFailing();
            details.put(
                    gate.getKey(),
                    new TreeMap<>(Map.of(
                            "ready", stats.ready(),
                            "journalFailing", stats.journalFailing(),
                            "failedAudits", stats.failedAudits(),
                            "lookupsSaved", stats.lookupsSaved())));
        }
        return health.apply(degraded ? DEGRADED : "UP", details);
    }
}
