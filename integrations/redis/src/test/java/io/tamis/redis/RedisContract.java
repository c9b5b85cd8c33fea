package io.tamis.redis;

import io.tamis.journal.fixtures.SharedStoreContract;
import io.tamis.journal.internal.Store;
import java.util.concurrent.atomic.AtomicInteger;
import redis.clients.jedis.UnifiedJedis;

/** The contract of a shared store, through a client that the subclass connects. */
abstract class RedisContract extends SharedStoreContract {
    private static final AtomicInteger TESTS = new AtomicInteger();

    /** Each test has a name of its own, with what would break a hash tag, a script or a pattern. */
    final String name = TESTS.incrementAndGet() + "}{ ']] \" \r\n*é";

    abstract UnifiedJedis jedis();

    String key(String part) {
        return "{tamis:" + name + "}:" + part;
    }

    RedisJournal journal() {
        return RedisJournal.of(jedis(), name);
    }

    @Override
    protected Store.Shared store() {
        return (Store.Shared) journal().store();
    }

    @Override
    protected void advance(long millis) {
        jedis().hincrBy(key("meta"), "skew", millis);
    }

    @Override
    protected void restart() {
        jedis().hset(key("meta"), "server", "another");
    }

    @Override
    protected void evict() {
        jedis().del(key("snapshot"));
    }
}
