package io.tamis.bench.compare.scenario;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.run.StudyContext;
import io.tamis.bench.plan.Capability;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What the scenarios share. */
final class Scenarios {
    /** The name of the rows for the program without a filter. */
    static final String NO_FILTER = "no filter";

    interface InFolder {
        void run(Path folder) throws IOException;
    }

    private Scenarios() {}

    static List<Contender> thatNeverForget(StudyContext context) {
        return context.admit(
                context.contenders(),
                each -> !each.can(Capability.EXPIRE),
                "it forgets keys, and here none may be lost");
    }

    /** Gives the work a temporary folder, and removes it with its files. */
    static void inFolder(InFolder work) {
        try {
            Path folder = Files.createTempDirectory("tamis-scenario");
            try {
                work.run(folder);
            } finally {
                MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot use a temporary folder: " + e.getMessage(), e);
        }
    }
}
