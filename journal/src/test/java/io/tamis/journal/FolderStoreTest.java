package io.tamis.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tamis.journal.fixtures.StoreContract;
import io.tamis.journal.internal.Store;
import io.tamis.journal.internal.Store.Position;
import io.tamis.spi.DamagedFilterException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderStoreTest extends StoreContract {
    @TempDir
    private Path folder;

    private Store store;

    @BeforeEach
    void open() throws IOException {
        store = FolderStore.open(folder, false);
    }

    @AfterEach
    void close() throws IOException {
        store.close();
    }

    @Override
    protected Store store() {
        return store;
    }

    @Test
    void aClosedStoreTouchesNoFile() throws IOException {
        Position end = append(create(), 1);
        store.close();

        assertThat(List.<ThrowingCallable>of(
                        () -> store.read(end, ALL),
                        () -> store.append(end, ALL, end.time(), recordOf(1)),
                        () -> store.begin(end, content(2)),
                        store::snapshot))
                .allSatisfy(call -> assertThatIOException().isThrownBy(call).withMessageContaining("was closed"));
    }

    @Test
    void recordsThatOutlivedOneCrashAreNotTakenForUnfinishedAfterTheNext(@TempDir Path first, @TempDir Path second)
            throws IOException {
        append(create(), 1);
        copyFiles(folder, first);
        try (Store unused = FolderStore.open(first, false)) {
            copyFiles(first, second);
        }
        String log = FolderHead.read(second.resolve(FolderHead.NAME)).newest().logName();
        Files.write(second.resolve(log), new byte[0]);

        assertThatThrownBy(() -> FolderStore.open(second, false)).isInstanceOf(DamagedFilterException.class);
    }

    /** Leaves what a crash would. */
    private static void copyFiles(Path from, Path to) throws IOException {
        for (String name : FolderHead.read(from.resolve(FolderHead.NAME)).names()) {
            Files.copy(from.resolve(name), to.resolve(name));
        }
        Files.copy(from.resolve(FolderHead.NAME), to.resolve(FolderHead.NAME), StandardCopyOption.REPLACE_EXISTING);
    }
}
