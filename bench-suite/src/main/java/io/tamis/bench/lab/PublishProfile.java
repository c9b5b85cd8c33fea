package io.tamis.bench.lab;

import io.tamis.bench.plan.Profile;
import io.tamis.bench.results.ResultsJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the planner's profile from a run: {@code PublishProfile results.json profile.tsv}. */
public final class PublishProfile {
    private PublishProfile() {}

    public static void main(String[] args) throws IOException {
        Files.writeString(
                Path.of(args[1]), Profile.of(ResultsJson.read(Path.of(args[0]))).toText());
    }
}
