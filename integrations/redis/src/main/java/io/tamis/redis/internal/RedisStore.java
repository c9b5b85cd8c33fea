package io.tamis.redis.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tamis.journal.internal.Store;
import io.tamis.redis.internal.Script.Reply;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/** A shared store in Redis. Each method is a step of journal.lua, except that a snapshot moves in {@link Chunks}. */
public final class RedisStore implements Store.Shared {
    /** A reply to a read has this many values in front of its records, and two for each record. */
    private static final int PAGE_FIELDS = 8;

    /** The script reads these by name. */
    private enum Purpose {
        BEGIN,
        COMPACT,
        REPLACE
    }

    private final Client client;
    private final String name;
    private final Script script;

    /** Sends no command yet. The name may be any text. */
    public RedisStore(Client client, String name) {
        this(client, name, false);
    }

    private RedisStore(Client client, String name, boolean durable) {
        if (name.isEmpty() || !UTF_8.newEncoder().canEncode(name)) {
            throw new IllegalArgumentException("a journal's name must be one or more whole Unicode characters.");
        }
        this.client = client;
        this.name = name;
        this.script = new Script(client, name, durable);
    }

    /** Returns this store for a service that loses no write in a restart or a failover. */
    public RedisStore durable() {
        return new RedisStore(client, name, true);
    }

    public void delete() throws IOException {
        script.run("delete");
    }

    @Override
    public Page read(Position after, int maxBytes) throws IOException {
        return page(after, script.run("read", after, maxBytes), new byte[0]);
    }

    @Override
    public Page append(Position after, int maxBytes, long time, byte[] data) throws IOException {
        return page(after, script.run("append", after, maxBytes, data), data);
    }

    private static Page page(Position after, Reply reply, byte[] offered) {
        List<Entry> entries = new ArrayList<>();
        for (int at = PAGE_FIELDS; at < reply.values().size(); at += 2) {
            long number = after.number() + entries.size() + 1;
            entries.add(new Entry(number, reply.number(at), ByteBuffer.wrap(reply.bytes(at + 1))));
        }
        Position end = reply.number(1) == 0 ? Position.NOWHERE : reply.position();
        if (reply.number(7) == 1) {
            entries.add(new Entry(end.number(), end.time(), ByteBuffer.wrap(offered)));
        }
        return new Page(Reach.valueOf(reply.status()), entries, end, reply.number(4), reply.number(5), reply.number(6));
    }

    @Override
    public Optional<Snapshot> snapshot() throws IOException {
        Reply reply = script.run("snapshot");
        if (!reply.isOk()) {
            return Optional.empty();
        }
        long bytes = reply.number(6);
        script.snapshotBytes = bytes;
        return Optional.of(new Snapshot(
                reply.position(),
                reply.number(4),
                reply.number(5),
                "the snapshot of " + this,
                bytes,
                new Chunks.Download(script, reply.text(7), bytes)));
    }

    @Override
    public Optional<Position> placeBefore(long time) throws IOException {
        return Optional.of(script.run("before", time)).filter(Reply::isOk).map(Reply::position);
    }

    @Override
    public void doubt(long term) throws IOException {
        script.run("doubt", term);
    }

    @Override
    public Optional<List<byte[]>> post(long term, long id, byte[] message) throws IOException {
        return Optional.of(script.run("post", term, id, message))
                .filter(Reply::isOk)
                .map(reply -> IntStream.range(1, reply.values().size())
                        .mapToObj(reply::bytes)
                        .toList());
    }

    @Override
    public Result begin(Position start, Content content) throws IOException {
        return upload(start, Purpose.BEGIN, 0, content);
    }

    @Override
    public Result compact(Position at, long keepFrom, Content content) throws IOException {
        return upload(at, Purpose.COMPACT, keepFrom, content);
    }

    @Override
    public Result replace(Position from, long seen, Content content) throws IOException {
        return upload(from, Purpose.REPLACE, seen, content);
    }

    /** Uploads a snapshot, and then makes it the journal's in one step. */
    private Result upload(Position at, Purpose purpose, long limit, Content content) throws IOException {
        String prefix = UUID.randomUUID() + ":";
        Result result = Result.BUSY;
        Reply lease = script.run("lease", at, purpose, limit, prefix);
        if (!lease.isOk()) {
            return Result.valueOf(lease.status());
        }
        try {
            script.snapshotBytes = Math.max(script.snapshotBytes, content.bytes());
            Chunks.Upload upload = new Chunks.Upload(script, prefix);
            content.writeTo(upload);
            Reply commit = script.run("commit", at, purpose, limit, prefix, upload.finish());
            result = commit.isOk() ? Result.STORED : Result.valueOf(commit.status());
            return result;
        } catch (Chunks.LeaseLost overtaken) {
            return Result.BUSY;
        } finally {
            if (result != Result.STORED) {
                abandon(prefix);
            }
        }
    }

    private void abandon(String prefix) {
        try {
            script.run("abandon", prefix);
        } catch (IOException leftToTheNextUpload) {
            // The lease expires by itself.
        }
    }

    /** Does nothing: the client is the caller's. */
    @Override
    public void close() {}

    @Override
    public String toString() {
        return script.toString();
    }
}
