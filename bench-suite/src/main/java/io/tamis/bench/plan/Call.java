package io.tamis.bench.plan;

import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Setting;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One way to call a variant's filter: all that its time depends on, apart from the filter's size and target.
 *
 * @param presentShare of the keys that are looked up; 0 for adds and removes
 * @param settings a setting of {@link Parameter#SETTINGS}
 * @param keyBytes 0 for {@code long} keys, or {@link #FILE_KEYS}
 */
record Call(String variant, Kind kind, double presentShare, Setting mode, Setting settings, int threads, int keyBytes) {
    /** In place of a length: the keys of a run's file. */
    static final int FILE_KEYS = -1;

    enum Kind {
        LOOKUP,
        ADD,
        REMOVE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The call that a speed row timed, or empty if the row is about something else. */
    static Optional<Call> of(Measurement row) {
        Optional<Setting> operation =
                first(row, Setting.ABSENT, Setting.HALF, Setting.PRESENT, Setting.MIXED, Setting.ADD, Setting.REMOVE);
        Optional<Setting> settings = first(row, Setting.DEFAULTS, Setting.FAST_HASH, Setting.FASTEST);
        if (operation.isEmpty() || settings.isEmpty()) {
            return Optional.empty();
        }
        double share = switch (operation.get()) {
            case HALF -> 0.5;
            case PRESENT -> 1;
            case MIXED -> row.number(Parameter.PRESENT_SHARE);
            default -> 0;
        };
        return Optional.of(new Call(
                row.variant(),
                row.has(Setting.ADD) ? Kind.ADD : row.has(Setting.REMOVE) ? Kind.REMOVE : Kind.LOOKUP,
                share,
                row.has(Setting.BATCH) ? Setting.BATCH : Setting.SINGLE,
                settings.get(),
                Math.max(1, (int) row.number(Parameter.THREADS)),
                keyBytes(row)));
    }

    /** Files of the first release do not state the length of their URLs. */
    private static int keyBytes(Measurement row) {
        if (row.has(Setting.FILE_KEYS)) {
            return FILE_KEYS;
        }
        return row.has(Setting.URL_KEYS) ? Setting.URL_BYTES : (int) row.number(Parameter.KEY_BYTES);
    }

    private static Optional<Setting> first(Measurement row, Setting... settings) {
        return Stream.of(settings).filter(row::has).findFirst();
    }

    /** Names this call on one filter. The calculator looks for the same name. */
    String on(long keys, double target) {
        return Prose.words(
                variant, kind, Prose.exact(presentShare), mode, settings, threads, keyBytes, keys, Prose.exact(target));
    }
}
