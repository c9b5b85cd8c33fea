package io.tamis.cli.filters.stream;

import static java.util.stream.Collectors.joining;

import io.tamis.cli.console.Console;
import io.tamis.cli.console.Text;
import io.tamis.cli.filters.facts.Facts;
import io.tamis.cli.keys.KeyFileOptions;
import io.tamis.cli.keys.KeyReader;
import io.tamis.cli.keys.KeySyntax;
import io.tamis.cli.keys.KeyType;
import io.tamis.cli.keys.Rows;
import io.tamis.cli.keys.Slice;
import io.tamis.cli.options.JsonOption;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.KeySink;
import io.tamis.spi.internal.table.DistinctHashes;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.LongConsumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** The hashes of a key file, in batches, with a line of progress now and then. */
public final class HashStream implements Closeable {
    private static final int BATCH = 4096;
    private static final int SHOWN_KEYS = 3;
    private static final long PROGRESS_NANOS = Duration.ofSeconds(10).toNanos();

    private final KeyReader keys;
    private final KeyHasher hasher;
    private final Console console;
    private final long[] batch = new long[BATCH];
    private final List<String> firstKeys = new ArrayList<>();
    private long count;
    private OptionalLong distinctCount = OptionalLong.empty();
    private boolean ended;
    private boolean allDigits;
    private long lastProgress = System.nanoTime();

    /** Opens a list that is laid out as {@code --keys} is, to hash it as a filter of this spec does. */
    public HashStream(KeyFileOptions file, List<Path> list, KeySyntax syntax, FilterSpec spec, Console console)
            throws IOException {
        this.keys = file.open(list, syntax, new Rows());
        this.hasher = KeyReader.hasherOf(spec);
        this.allDigits = syntax.type() == KeyType.STRING;
        this.console = console;
    }

    /** Reads to the end, or until there are more distinct hashes than the limit. */
    public DistinctHashes collect(long limit) throws IOException {
        DistinctHashes distinct = new DistinctHashes(limit);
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

    /** Gives each hash with its key, which is valid only during the call. */
    void forEachWithKey(ObjLongConsumer<Slice> action) throws IOException {
        while (keys.next()) {
            action.accept(keys.key(), keys.hash(hasher));
            if (++count % BATCH == 0) {
                showProgress();
            }
        }
        ended = true;
    }

    private int readBatch() throws IOException {
        int size = 0;
        while (size < BATCH && keys.next()) {
            batch[size++] = keys.hash(hasher);
            allDigits = allDigits && keys.key().digits() >= 0;
            if (count + size <= SHOWN_KEYS) {
                firstKeys.add(keys.key().toString());
            }
        }
        count += size;
        ended = size < BATCH;
        showProgress();
        return size;
    }

    private void showProgress() {
        if (!ended && System.nanoTime() - lastProgress > PROGRESS_NANOS) {
            lastProgress = System.nanoTime();
            console.err().println("read " + Text.count(count, "key") + "...");
        }
    }

    /** Whether there were keys, and every one was a number that went in as its text. */
    public boolean tookNumbersAsText() {
        return count > 0 && allDigits;
    }

    /** Prints a command's result. The first keys as they were read give most misread files away. */
    public void report(Facts facts, Map<String, Long> counts, String summary, boolean asJson, PrintWriter out)
            throws IOException {
        if (asJson) {
            Map<String, @Nullable Object> fields = facts.json();
            fields.put("keysRead", count);
            distinctCount.ifPresent(distinct -> fields.put("distinctKeys", distinct));
            fields.put("firstKeys", firstKeys);
            fields.putAll(counts);
            JsonOption.print(fields, out);
        } else {
            out.println(summary);
            if (count > 0) {
                out.println("first keys: " + firstKeys.stream().map(Text::quote).collect(joining(", ")));
            }
        }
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

    @Override
    public void close() throws IOException {
        keys.close();
    }
}
