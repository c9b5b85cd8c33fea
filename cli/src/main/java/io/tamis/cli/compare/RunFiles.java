package io.tamis.cli.compare;

import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.compare.run.Trace;
import io.tamis.cli.keys.KeyFileOptions;
import io.tamis.cli.keys.KeyReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the user's keys and requests, which a comparison holds in memory. */
final class RunFiles {
    private RunFiles() {}

    static Keys keys(KeyFileOptions file) throws IOException {
        Set<String> distinct = new LinkedHashSet<>();
        try (KeyReader keys = file.openText()) {
            while (keys.next()) {
                distinct.add(keys.key().toString());
            }
        }
        return Keys.ofFile(file.name(), List.copyOf(distinct));
    }

    static Trace trace(KeyFileOptions file, int most) throws IOException {
        Map<String, String> distinct = new HashMap<>();
        List<String> requests = new ArrayList<>();
        try (KeyReader lines = file.openText()) {
            while (requests.size() < most && lines.next()) {
                requests.add(distinct.computeIfAbsent(lines.key().toString(), first -> first));
            }
            if (requests.isEmpty()) {
                throw new IOException(file.name() + " holds no requests. Give a file with one key per line.");
            }
            return new Trace(file.name(), requests, distinct.size(), requests.size() == most && lines.next());
        }
    }
}
