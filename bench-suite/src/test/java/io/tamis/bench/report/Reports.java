package io.tamis.bench.report;

import io.tamis.bench.lab.rules.RulesOfThumb;
import io.tamis.bench.plan.Planner;
import io.tamis.bench.plan.Variants;
import io.tamis.bench.results.Results;
import io.tamis.spi.FilterRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

final class Reports {
    static final Variants INSTALLED = new Variants(FilterRegistry.of(Reports.class.getClassLoader()));
    static final Planner PLANNER = new Planner(INSTALLED);

    private Reports() {}

    /** The published results of the release at this commit, unpacked into the folder. */
    static Path released(String commit, Path folder) throws IOException {
        Path file = folder.resolve(commit + ".json");
        try (InputStream in =
                new GZIPInputStream(Reports.class.getResourceAsStream("results-" + commit + ".json.gz"))) {
            Files.copy(in, file);
        }
        return file;
    }

    static Report of(Results results) {
        return new Report(results, PLANNER, RulesOfThumb.judge(results));
    }
}
