package io.tamis.cli.filters;

import io.tamis.cli.console.Console;
import io.tamis.cli.console.Text;
import io.tamis.cli.keys.KeyReader;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.KeySink;
import java.io.IOException;
import java.time.Duration;
import java.util.OptionalLong;

/** The hashes of a key file, in batches, with a line of progress now and then. */
final class HashStream {
    private static final int BATCH = 4096;
    private static final long PROGRESS_NANOS = Duration.ofSeconds(10).toNanos();

    private final KeyReader keys;
    private final KeyType type;
    private final KeyHasher hasher;
    private final Console console;
    private final long[] batch = new long[BATCH];
    private long count;
    private OptionalLong distinctCount = OptionalLong.empty();
    private boolean ended;
    private boolean allDigits = true;
    private long lastProgress = System.nanoTime();

    HashStream(KeyReader keys, KeyType type, KeyHasher hasher, Console console) {
        this.keys = keys;
        this.type = type;
        this.hasher = hasher;
        this.console = console;
    }

    /** Reads to the end, or until there are more distinct hashes than the limit. */
    DistinctHashes collect(long limit) throws IOException {
        DistinctHashes distinct = new DistinctHashes();
        while (!ended && distinct.size() <= limit) {
            int size = readBatch();
            for (int i = 0; i < size; i++) {
                distinct.add(batch[i]);
            }
        }
        if (ended) {
            distinctCount = OptionalLong.of(distinct.size());
        }
        return distinct;
    }

    void drainTo(KeySink sink) throws IOException {
        while (!ended) {
            sink.addHashes(batch, 0, readBatch());
        }
    }

    private int readBatch() throws IOException {
        int size = 0;
        while (size < BATCH && keys.next()) {
            batch[size++] = type.hash(keys, hasher);
            allDigits = allDigits && type == KeyType.STRING && isDigits(keys);
        }
        count += size;
        ended = size < BATCH;
        if (!ended && System.nanoTime() - lastProgress > PROGRESS_NANOS) {
            lastProgress = System.nanoTime();
            console.err().println("read " + Text.count(count, "key") + "...");
        }
        return size;
    }

    private static boolean isDigits(KeyReader key) {
        for (int i = 0; i < key.length(); i++) {
            byte character = key.bytes()[key.offset() + i];
            if (character < '0' || character > '9') {
                return false;
            }
        }
        return true;
    }

    /** Whether there were keys, and every one was a number that went in as its text. */
    boolean tookNumbersAsText() {
        return count > 0 && allDigits;
    }

    boolean hasEnded() {
        return ended;
    }

    /** Known if {@link #collect} saw all the keys. */
    OptionalLong distinctCount() {
        return distinctCount;
    }

    /** The keys so far, repeats included. */
    long count() {
        return count;
    }
}
