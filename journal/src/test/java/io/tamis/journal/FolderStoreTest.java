package io.tamis.journal;

import io.tamis.journal.fixtures.StoreContract;
import io.tamis.journal.internal.Store;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class FolderStoreTest extends StoreContract {
    private Store store;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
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
}
