package io.tamis.spring;

import io.tamis.journal.Journal;
import io.tamis.journal.internal.Store;
import io.tamis.redis.internal.RedisStore;
import java.io.IOException;
import java.util.Objects;
import org.springframework.data.redis.connection.RedisConnectionFactory;

/**
 * A journal in Redis on the application's own connections, whether they are Lettuce's or Jedis's. It is stored as {@code
 * RedisJournal} stores it, so instances may use either. Safe for any number of threads.
 *
 * <pre>{@code
 * JournaledFilter names = JournaledFilter.open(SpringJournal.of(redis, "users"), "cuckoo", spec);
 * }</pre>
 *
 * <p>A command fails after two seconds without a reply, or sooner if the client's timeout is shorter.
 */
public final class SpringJournal implements Journal {
    private final RedisStore store;

    private SpringJournal(RedisStore store) {
        this.store = store;
    }

    /** Returns the journal with this name, which may be any text. It sends no command yet. */
    public static SpringJournal of(RedisConnectionFactory redis, String name) {
        return new SpringJournal(new RedisStore(new SpringClient(Objects.requireNonNull(redis, "redis")), name));
    }

    /** Returns this journal for a service that loses no acknowledged write in a restart or a failover, such as MemoryDB. */
    public SpringJournal durable() {
        return new SpringJournal(store.durable());
    }

    /** Deletes the journal and its filter from the server. Close every instance first, or they will restore it. */
    public void delete() throws IOException {
        store.delete();
    }

    @Override
    public Store store() {
        return store;
    }

    @Override
    public String toString() {
        return store.toString();
    }
}
