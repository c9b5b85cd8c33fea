package io.tamis.spi.internal.table;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.UnaryOperator;

/**
 * Tells whether this JVM compiles the Vector API to vector instructions. C2 does, and Graal from version 25. Under any
 * other compiler every vector operation allocates objects, and a batch is up to 90 times slower than scalar code.
 */
final class Compilers {
    private static final int FIRST_VECTOR_GRAAL = 25;

    private Compilers() {}

    static boolean vectorize() {
        try {
            HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            return vectorize(
                    System.getProperty("java.vm.name", ""), Runtime.version().feature(), name -> flag(vm, name));
        } catch (LinkageError | RuntimeException notHotSpot) {
            return false;
        }
    }

    /** The flags are HotSpot's, each as its text, or empty if this JVM has no such flag. */
    static boolean vectorize(String vmName, int version, UnaryOperator<String> flags) {
        boolean reachesTopTier = flags.apply("UseCompiler").equals("true")
                && (flags.apply("TieredCompilation").equals("false")
                        || flags.apply("TieredStopAtLevel").equals("4"))
                && !flags.apply("CompilationMode").equals("quick-only")
                && !flags.apply("NeverActAsServerClassMachine").equals("true");
        boolean graal = flags.apply("UseJVMCICompiler").equals("true");
        return vmName.contains("Server VM") && reachesTopTier && (!graal || version >= FIRST_VECTOR_GRAAL);
    }

    private static String flag(HotSpotDiagnosticMXBean vm, String name) {
        try {
            return vm.getVMOption(name).getValue();
        } catch (IllegalArgumentException unknown) {
            return "";
        }
    }
}
