package io.tamis.spi.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import org.junit.jupiter.api.Test;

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
}
