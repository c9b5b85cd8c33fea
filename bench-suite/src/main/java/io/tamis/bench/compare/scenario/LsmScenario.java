package io.tamis.bench.compare.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.contender.ProviderContender;
import io.tamis.bench.compare.contender.Subject;
import io.tamis.bench.compare.run.BrokenPromise;
import io.tamis.bench.compare.run.Interval;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.compare.run.Settings;
import io.tamis.bench.compare.run.SimpleStudy;
import io.tamis.bench.compare.run.StudyContext;
import io.tamis.bench.results.ChartSpec;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.StudyInfo;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.TableSpec;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterRegistry;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Point reads over sorted files on disk, each of which holds its own filter. A key is hashed once for all of them. */
public final class LsmScenario extends SimpleStudy {
    private static final int FILES = 16;
    private static final int PASSES = 6;

    public LsmScenario() {
        super(StudyName.LSM, settings -> settings.full() ? 15 : 4);
    }

    @Override
    public long heapBytes(Settings settings) {
        return 400L * keyCount(settings);
    }

    @Override
    public StudyInfo run(StudyContext context) {
        Scenarios.inFolder(folder -> {
            Store store = new Store(context);
            try {
                store.write(folder);
                store.measureAll();
            } finally {
                for (SortedFile file : store.files) {
                    file.close();
                }
            }
        });
        return StudyInfo.of(
                        name(),
                        "Scenario: reads in an LSM tree",
                        "How many file reads does a filter for each sorted file save?",
                        "A lookup tries the files in turn until one has the key; half the keys are in none. One read"
                                + " for each key that exists is the least possible, 0.5 per lookup.")
                .note(
                        "A Tamis filter is stored in its sorted file, and answers from the bytes that were read back, through"
                                + " FilterFiles.wrap. Other libraries keep theirs on the heap.")
                .note("The files are in the page cache, so a read costs a system call and no seek: on a real disk the"
                        + " filters gain more. Latency is timed in this JVM, not under JMH.")
                .chart(ChartSpec.bars("File reads per lookup", Metric.READS_PER_LOOKUP))
                .chart(ChartSpec.bars("Time per lookup", Metric.LATENCY))
                .table(TableSpec.of("Point reads")
                        .column("Reads per lookup", Metric.READS_PER_LOOKUP)
                        .column("Reads saved", Metric.READS_SAVED)
                        .column("Time per lookup", Metric.LATENCY)
                        .column("Memory of the filters", Metric.MEMORY));
    }

    private static int keyCount(Settings settings) {
        return (int) Math.min(settings.keys().count(), settings.full() ? 300_000 : 200_000);
    }

    /** The files, and the lookups with their right answers. */
    private static final class Store {
        private final StudyContext context;
        private final List<SortedFile> files = new ArrayList<>();
        private final List<String[]> keysOfFiles = new ArrayList<>();
        private final String[] lookups;
        private final long[] expected;
        private final int count;
        private long readsWithoutFilter;

        Store(StudyContext context) {
            this.context = context;
            count = keyCount(context.settings());
            lookups = new String[context.settings().full() ? 20_000 : 10_000];
            expected = new long[lookups.length];
            Keys keys = context.settings().keys();
            SplittableRandom random = new SplittableRandom(context.seed("lookups"));
            for (int i = 0; i < lookups.length; i++) {
                boolean present = i % 2 == 0;
                expected[i] = present ? random.nextInt(count) : SortedFile.NOT_FOUND;
                lookups[i] =
                        present ? keys.stringAt(expected[i]) : keys.absent().stringAt(i);
            }
        }

        /** Keys are dealt out in turn, so that every file spans the whole range, as freshly flushed files do. */
        void write(Path folder) throws IOException {
            int fileCount = Math.min(FILES, count);
            for (int file = 0; file < fileCount; file++) {
                Map<String, Long> entries = new HashMap<>();
                for (long index = file; index < count; index += fileCount) {
                    entries.put(context.settings().keys().stringAt(index), index);
                }
                files.add(new SortedFile(folder.resolve(file + ".sorted"), entries));
                keysOfFiles.add(entries.keySet().toArray(String[]::new));
            }
            context.note("%,d keys in %d files, and %,d lookups.", count, fileCount, lookups.length);
        }

        void measureAll() {
            readsWithoutFilter = readAll(key -> file -> true);
            record(Scenarios.NO_FILTER, key -> file -> true, 0);
            context.forEach(Scenarios.thatNeverForget(context), 0.3, 1, this::measure);
        }

        private void measure(Contender contender) {
            if (!keysOfFiles.stream().allMatch(keys -> context.accepts(contender, spec(keys)))) {
                return;
            }
            if (contender instanceof ProviderContender ours) {
                FilterView[] filters = IntStream.range(0, files.size())
                        .mapToObj(file -> store(ours, file))
                        .toArray(FilterView[]::new);
                KeyHasher hasher = filters[0].hasher();
                long bits = Arrays.stream(filters)
                        .mapToLong(filter -> filter.stats().bits())
                        .sum();
                Function<String, IntPredicate> hashOnce = key -> {
                    long hash = hasher.hash(key);
                    return file -> filters[file].mightContainHash(hash);
                };
                record(contender.name(), hashOnce, bits);
            } else {
                List<Subject> filters = keysOfFiles.stream()
                        .map(keys -> contender.build(spec(keys), keys))
                        .toList();
                long bits = filters.stream().mapToLong(Subject::bits).sum();
                record(contender.name(), key -> file -> filters.get(file).mightContain(key), bits);
            }
        }

        /** Builds a file's filter, writes it into that file, and returns a view of what is read back. */
        private FilterView store(ProviderContender ours, int file) {
            String[] keys = keysOfFiles.get(file);
            FilterBuilder builder = ours.provider().builder(ours.variant().spec(spec(keys)));
            builder.addAll(keys);
            FilterRegistry registry = context.installed().registry();
            try {
                files.get(file)
                        .writeFilter(FilterFiles.writer().registry(registry).toBytes(builder.build()));
                return FilterFiles.reader()
                        .registry(registry)
                        .wrap(files.get(file).readFilter());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** All files share one hash, which a storage engine fixes in its format. */
        private FilterSpec spec(String[] keys) {
            return FilterSpec.of(keys.length, context.settings().targetFpr()).withHasher(KeyHasher.fast());
        }

        /** The first pass counts reads and warms the code up; the others are timed. */
        private void record(String variant, Function<String, IntPredicate> guard, long bits) {
            long reads = readAll(guard);
            double[] nanos = new double[PASSES];
            for (int pass = 0; pass < PASSES; pass++) {
                long start = System.nanoTime();
                readAll(guard);
                nanos[pass] = (double) (System.nanoTime() - start) / lookups.length;
            }
            context.add(row(variant, Metric.READS_PER_LOOKUP).measured((double) reads / lookups.length));
            context.add(row(variant, Metric.READS_SAVED).measured(1 - (double) reads / readsWithoutFilter));
            context.add(Interval.ofTimings(nanos).into(row(variant, Metric.LATENCY)));
            context.add(row(variant, Metric.MEMORY).measured(bits / 8.0));
        }

        /** Makes every lookup, checks its answer, and returns how many blocks were read. */
        private long readAll(Function<String, IntPredicate> guard) {
            long before = reads();
            try {
                for (int i = 0; i < lookups.length; i++) {
                    IntPredicate mayHold = guard.apply(lookups[i]);
                    byte[] key = lookups[i].getBytes(UTF_8);
                    long value = SortedFile.NOT_FOUND;
                    for (int file = 0; file < files.size() && value == SortedFile.NOT_FOUND; file++) {
                        if (mayHold.test(file)) {
                            value = files.get(file).get(key);
                        }
                    }
                    if (value != expected[i]) {
                        throw new BrokenPromise("lost a key: a read missed a value that is in the files");
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return reads() - before;
        }

        private long reads() {
            return files.stream().mapToLong(SortedFile::reads).sum();
        }

        private Measurement row(String variant, Metric metric) {
            return context.row(variant, metric).with(Parameter.KEYS, count).with(Parameter.FILES, files.size());
        }
    }
}
