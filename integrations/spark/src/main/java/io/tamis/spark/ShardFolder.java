package io.tamis.spark;

import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterHeader;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import java.io.IOException;
import java.io.Serializable;
import java.util.Locale;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** The files of a sharded filter. Each says which of how many it is, so that none is mistaken for another. */
record ShardFolder(Storage storage, Path path, int shards) implements Serializable {
    private static final int MAX_SHARDS = 100_000;
    private static final String SHARD = "shard";
    private static final String SHARDS = "shards";

    static ShardFolder create(Storage storage, String folder, int shards) throws IOException {
        if (shards < 1 || shards > MAX_SHARDS) {
            throw new IllegalArgumentException(
                    "the number of shards must be from 1 to " + MAX_SHARDS + ", but was " + shards);
        }
        Path path = storage.resolve(folder);
        if (!storage.list(path).isEmpty()) {
            throw new IOException(path + " exists and is not an empty folder. Name a new folder, or delete this one.");
        }
        return new ShardFolder(storage, path, shards);
    }

    static ShardFolder open(Storage storage, String folder) throws IOException {
        Path path = storage.resolve(folder);
        Set<String> names = Set.copyOf(storage.list(path));
        requireShard(path, names, 0);
        String count = storage.header(new Path(path, name(0))).labels().getOrDefault(SHARDS, "");
        if (!count.matches("[1-9][0-9]{0,5}")) {
            throw new IOException(path + ": " + name(0) + " is a filter but not a shard. Build the shards again.");
        }
        int shards = Integer.parseInt(count);
        for (int shard = 1; shard < shards; shard++) {
            requireShard(path, names, shard);
        }
        return new ShardFolder(storage, path, shards);
    }

    /** Spark may run a task twice, even after its job has ended. Both attempts have the same keys, so the first stays. */
    void save(int shard, FilterView filter) throws IOException {
        FilterFiles.Writer labelled =
                FilterFiles.writer().label(SHARD, Integer.toString(shard)).label(SHARDS, Integer.toString(shards));
        storage.createIfAbsent(file(shard), filter, labelled);
    }

    FilterHeader header(int shard) throws IOException {
        FilterHeader header = storage.header(file(shard));
        if (!Integer.toString(shard).equals(header.labels().get(SHARD))
                || !Integer.toString(shards).equals(header.labels().get(SHARDS))) {
            throw foreign(shard);
        }
        return header;
    }

    FilterView load(int shard, KeyHasher hasher) throws IOException {
        FilterView filter = storage.load(file(shard), header(shard));
        if (!filter.hasher().equals(hasher)) {
            throw foreign(shard);
        }
        return filter;
    }

    private IOException foreign(int shard) {
        return new IOException(file(shard) + " is not shard " + shard + " of the " + shards
                + " of this filter. If the folder was rebuilt, open it again; otherwise build it again.");
    }

    private Path file(int shard) {
        return new Path(path, name(shard));
    }

    private static String name(int shard) {
        return String.format(Locale.ROOT, "shard-%05d.tamis", shard);
    }

    private static void requireShard(Path path, Set<String> names, int shard) throws IOException {
        if (!names.contains(name(shard))) {
            throw new IOException(path + " has no " + name(shard)
                    + ": it is not a sharded filter, or its build or copy did not finish.");
        }
    }
}
