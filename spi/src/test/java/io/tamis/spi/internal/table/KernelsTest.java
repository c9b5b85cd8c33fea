package io.tamis.spi.internal.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KernelsTest {
    static int twice(int number) {
        return 2 * number;
    }

    @Test
    void aLoopIsAStaticMethodFoundByItsName() throws Throwable {
        assertThat((int) Kernels.loop(MethodHandles.lookup(), "twice").invokeExact(21))
                .isEqualTo(42);
        assertThatExceptionOfType(LinkageError.class)
                .isThrownBy(() -> Kernels.loop(MethodHandles.lookup(), "aLoopIsAStaticMethodFoundByItsName"))
                .withMessageContaining("has no loop");
    }

    @Test
    void whatALoopThrowsIsThrownOnAndWrappedOnlyIfItIsChecked() {
        RuntimeException unchecked = new IndexOutOfBoundsException();
        IOException checked = new IOException();
        Error error = new OutOfMemoryError();

        assertThat(Kernels.unchecked(unchecked)).isSameAs(unchecked);
        assertThat(Kernels.unchecked(checked))
                .isInstanceOf(IllegalStateException.class)
                .hasCause(checked);
        assertThatThrownBy(() -> Kernels.unchecked(error)).isSameAs(error);
    }

    @ParameterizedTest
    @CsvSource({
        "OpenJDK 64-Bit Server VM, 17, UseJVMCICompiler=false, true",
        "OpenJDK 64-Bit Server VM, 17, TieredStopAtLevel=3, false",
        "OpenJDK 64-Bit Server VM, 17, TieredCompilation=false, true",
        "OpenJDK 64-Bit Server VM, 17, UseCompiler=false, false",
        "OpenJDK 64-Bit Server VM, 17, CompilationMode=quick-only, false",
        "OpenJDK 64-Bit Server VM, 17, NeverActAsServerClassMachine=true, false",
        "Java HotSpot(TM) 64-Bit Server VM, 24, UseJVMCICompiler=true, false",
        "Java HotSpot(TM) 64-Bit Server VM, 25, UseJVMCICompiler=true, true",
        "Eclipse OpenJ9 VM, 21, UseCompiler=true, false"
    })
    void onlyACompilerThatVectorizesGetsTheVectorKernels(String vm, int version, String flag, boolean expected) {
        Map<String, String> usual =
                Map.of("UseCompiler", "true", "TieredCompilation", "true", "TieredStopAtLevel", "4");
        UnaryOperator<String> flags =
                name -> flag.startsWith(name + "=") ? flag.substring(name.length() + 1) : usual.getOrDefault(name, "");
        assertThat(Compilers.vectorize(vm, version, flags)).isEqualTo(expected);
    }

    @Test
    void hotSpotWithWideVectorsRunsTheVectorKernels() throws ReflectiveOperationException {
        boolean expected = ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()
                && System.getProperty("java.vm.name").startsWith("OpenJDK")
                && !System.getProperty("java.vendor").contains("Graal");
        if (expected) {
            Class<?> shapes = Class.forName("jdk.incubator.vector.VectorShape");
            expected = (int) shapes.getMethod("vectorBitSize")
                            .invoke(shapes.getMethod("preferredShape").invoke(null))
                    >= 256;
        }
        assertThat(Kernels.name()).isEqualTo(expected ? "vector" : "scalar");
    }
}
