package io.tamis.bench.compare.run;

import io.tamis.spi.internal.table.Kernels;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The machine and the versions that a run was made with. It names no host and no user, since results get shared. */
final class Environment {
    private Environment() {}

    static Map<String, Object> describe() {
        Runtime runtime = Runtime.getRuntime();
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("kernel", Kernels.name());
        facts.put("processor", processor());
        facts.put("cores", runtime.availableProcessors());
        facts.put("os", property("os.name") + " " + property("os.arch"));
        facts.put("java", property("java.vm.name") + " " + Runtime.version());
        facts.put("heap", (runtime.maxMemory() >> 20) + " MiB");
        facts.put(
                "collector",
                ManagementFactory.getGarbageCollectorMXBeans().stream()
                        .map(GarbageCollectorMXBean::getName)
                        .collect(Collectors.joining(", ")));
        String version = Environment.class.getPackage().getImplementationVersion();
        facts.put("tamis", Objects.requireNonNullElse(version, "development build"));
        facts.put("date", LocalDate.now(ZoneOffset.UTC).toString());
        return facts;
    }

    private static String processor() {
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            return lines.filter(line -> line.startsWith("model name"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst()
                    .orElse(property("os.arch"));
        } catch (IOException | UncheckedIOException notLinux) {
            return Objects.requireNonNullElse(System.getenv("PROCESSOR_IDENTIFIER"), property("os.arch"));
        }
    }

    private static String property(String name) {
        return System.getProperty(name, "unknown");
    }
}
