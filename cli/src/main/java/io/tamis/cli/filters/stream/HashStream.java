package io.tamis.cli.filters.stream;

import static java.util.stream.Collectors.joining;

import io.tamis.cli.console.Console;
import io.tamis.cli.console.Text;
import io.tamis.cli.keys.KeyReader;
import io.tamis.cli.keys.KeyType;
import io.tamis.cli.keys.Slice;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.KeySink;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The hashes of a key file, in batches, with a line of progress now and then. */
public final class HashStream {
    private static final int BATCH = 4096;
    private static final int SHOWN_KEYS = 3;
    private static final long PROGRESS_NANOS = Duration.ofSeconds(10).toNanos();

    private final KeyReader keys;
    private final KeyType type;
    private final KeyHasher hasher;
    private final Console console;
    private final long[] batch = new long[BATCH];
    private final List<String> firstKeys = new ArrayList<>();
    private long count;
    private OptionalLong distinctCount = OptionalLong.empty();
    private boolean ended;
    private boolean allDigits = true;
    private long lastProgress = System.nanoTime();

    public HashStream(KeyReader keys, KeyType type, KeyHasher hasher, Console console) {
        this.keys = keys;
        this.type = type;
        this.hasher = hasher;
        this.console = console;
    }

    /** Reads to the end, or until there are more distinct hashes than the limit. */
    public DistinctHashes collect(long limit) throws IOException {
        DistinctHashes distinct = new DistinctHashes();
        while (!ended && distinct.size() <= limit) {
            distinct.addAll(batch, readBatch());
        }
        if (ended) {
            distinctCount = OptionalLong.of(distinct.size());
        }
        return distinct;
    }

    public void drainTo(KeySink sink) throws IOException {
        while (!ended) {
            sink.addHashes(batch, 0, readBatch());
        }
    }

    public void forEach(LongConsumer action) throws IOException {
        while (!ended) {
            Arrays.stream(batch, 0, readBatch()).forEach(action);
        }
    }

    private int readBatch() throws IOException {
        int size = 0;
        while (size < BATCH && keys.next()) {
            batch[size++] = type.hash(keys, hasher);
            allDigits = allDigits && type == KeyType.STRING && isDigits(keys.key());
            if (count + size <= SHOWN_KEYS) {
                firstKeys.add(keys.key().toString());
            }
        }
        count += size;
        ended = size < BATCH;
        if (!ended && System.nanoTime() - lastProgress > PROGRESS_NANOS) {
            lastProgress = System.nanoTime();
            console.err().println("read " + Text.count(count, "key") + "...");
        }
        return size;
    }

    private static boolean isDigits(Slice key) {
        for (int i = 0; i < key.length(); i++) {
            byte character = key.bytes()[key.offset() + i];
            if (character < '0' || character > '9') {
                return false;
            }
        }
        return true;
    }

    /** Whether there were keys, and every one was a number that went in as its text. */
    public boolean tookNumbersAsText() {
        return count > 0 && allDigits;
    }

    /** Shows the first keys as they were read, which gives most misread files away. */
    public void printFirstKeys(PrintWriter out) {
        if (count > 0) {
            out.println("first keys: " + firstKeys.stream().map(Text::quote).collect(joining(", ")));
        }
    }

    /** Adds what is known of the keys to a command's JSON. */
    public void describe(Map<String, @Nullable Object> fields) {
        fields.put("keysRead", count);
        distinctCount.ifPresent(distinct -> fields.put("distinctKeys", distinct));
        fields.put("firstKeys", firstKeys);
    }

    public boolean hasEnded() {
        return ended;
    }

    /** Known if {@link #collect} saw all the keys. */
    public OptionalLong distinctCount() {
        return distinctCount;
    }

    /** The keys so far, repeats included. */
    public long count() {
        return count;
    }
}
