package io.tamis.spi.internal.file;

import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileReplacementTest {
    @Test
    void failedSyncOfTheDirectoryIsAnError(@TempDir Path folder) throws IOException {
        FileChannel closed = FileChannel.open(Files.createFile(folder.resolve("file")));
        closed.close();
        assertThatIOException()
                .isThrownBy(() -> FileReplacement.sync(closed, folder))
                .withMessageContaining("power cut");
    }
}
