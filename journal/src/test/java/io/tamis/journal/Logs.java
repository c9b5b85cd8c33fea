package io.tamis.journal;

import java.util.ArrayList;
import java.util.List;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** The tests cause many failures on purpose, so the log is off unless a test reads it. */
final class Logs extends Handler implements AutoCloseable {
    /** The field keeps the logger, and so its level, alive. */
    private static final Logger LOGGER = Logger.getLogger("io.tamis");

    final List<String> lines = new ArrayList<>();

    Logs() {
        LOGGER.setUseParentHandlers(false);
        LOGGER.addHandler(this);
        LOGGER.setLevel(Level.ALL);
    }

    static void silence() {
        LOGGER.setLevel(Level.OFF);
    }

    @Override
    public synchronized void publish(LogRecord record) {
        lines.add(record.getLevel().getName() + " " + new SimpleFormatter().formatMessage(record));
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        LOGGER.removeHandler(this);
        silence();
    }
}
