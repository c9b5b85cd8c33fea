package io.tamis.spi.internal.file;

import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FileReplacementTest {
    /** Linux answers EINVAL to a sync of this directory. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void directoryThatCannotBeSyncedIsNoError() {
        Path unsyncable = Path.of("/proc");
        assertThatIOException().isThrownBy(() -> {
            try (FileChannel directory = FileChannel.open(unsyncable)) {
                directory.force(true);
            }
        });

        assertThatNoException().isThrownBy(() -> FileReplacement.syncDirectory(unsyncable, unsyncable));
    }

    @Test
    void failedSyncOfTheDirectoryIsAnError(@TempDir Path folder) throws IOException {
        FileChannel closed = FileChannel.open(Files.createFile(folder.resolve("file")));
        closed.close();
        assertThatIOException()
                .isThrownBy(() -> FileReplacement.sync(closed, folder))
                .withMessageContaining("power cut");
    }
}
