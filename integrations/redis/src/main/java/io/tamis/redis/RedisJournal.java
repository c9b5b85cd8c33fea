package io.tamis.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tamis.journal.Journal;
import io.tamis.journal.internal.Store;
import io.tamis.redis.internal.Client;
import io.tamis.redis.internal.RedisStore;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import redis.clients.jedis.BuilderFactory;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.UnifiedJedis;

/**
 * A journal in Redis 7 or later, or in Valkey, which any number of processes share. It needs no server module. Safe for any
 * number of threads.
 *
 * <pre>{@code
 * try (JournaledFilter seen = JournaledFilter.open(RedisJournal.of(jedis, "seen"), "window", spec)) {
 *     if (seen.addIfAbsent(eventId)) {
 *         process(eventId);
 *     }
 * }
 * }</pre>
 *
 * <p>Passwords, TLS, timeouts, Sentinel and Cluster are the client's job. Records take their time from the server, so the
 * clocks of the instances play no part.
 */
public final class RedisJournal implements Journal {
    private record JedisClient(UnifiedJedis jedis) implements Client {
        @Override
        public List<?> eval(byte[] source, List<byte[]> keys, List<byte[]> arguments) {
            return (List<?>) jedis.eval(source, keys, arguments);
        }

        @Override
        public List<?> evalSha(byte[] sha, List<byte[]> keys, List<byte[]> arguments) {
            return (List<?>) jedis.evalsha(sha, keys, arguments);
        }

        @Override
        @SuppressWarnings("deprecation") // the one way to reach a key's node that Jedis 5 to 8 all have
        public String setting(byte[] key, String name) {
            Object reply = jedis.sendCommand(
                    key, Protocol.Command.CONFIG, Protocol.Keyword.GET.getRaw(), name.getBytes(UTF_8));
            Map<String, String> settings = BuilderFactory.STRING_MAP.build(reply);
            return settings.getOrDefault(name, "");
        }
    }

    private final RedisStore store;

    private RedisJournal(RedisStore store) {
        this.store = store;
    }

    /**
     * Returns the journal with this name, which may be any text. It sends no command yet.
     *
     * @param jedis a client that is safe for several threads and talks to the primary. It stays the caller's to close
     */
    public static RedisJournal of(UnifiedJedis jedis, String name) {
        return new RedisJournal(new RedisStore(new JedisClient(Objects.requireNonNull(jedis, "jedis")), name));
    }

    /**
     * Returns this journal for a service that loses no acknowledged write in a restart or a failover, such as MemoryDB.
     * Neither then puts the journal in doubt. A server without replicas that has {@code appendfsync always} needs no such
     * word, if the Redis user may read its settings.
     */
    public RedisJournal durable() {
        return new RedisJournal(store.durable());
    }

    /** Deletes the journal and its filter from the server. Close every instance first, or they will restore it. */
    public void delete() throws IOException {
        store.delete();
    }

    @Override
    public Store store() {
        return store;
    }

    /** Does nothing: the client is the caller's. */
    @Override
    public void close() {}

    @Override
    public String toString() {
        return store.toString();
    }
}
