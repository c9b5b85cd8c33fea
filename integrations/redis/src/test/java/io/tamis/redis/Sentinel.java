package io.tamis.redis;

import io.tamis.journal.fixtures.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import redis.clients.jedis.RedisSentinelClient;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.exceptions.JedisDataException;

/** A primary, its replica, and the sentinel that swaps them. */
final class Sentinel implements AutoCloseable {
    private static final String NAME = "tamis";

    private final List<RedisServer> servers = new ArrayList<>();

    Sentinel(Path folder) throws IOException {
        try {
            for (String name : List.of("first", "second")) {
                servers.add(new RedisServer(folder.resolve(name), "--repl-diskless-sync-delay", "0"));
            }
            servers.get(1).follow(servers.get(0));
            String monitor = "sentinel monitor " + NAME + " 127.0.0.1 "
                    + servers.get(0).address.getPort() + " 1\n";
            servers.add(RedisServer.sentinel(folder.resolve("sentinel"), monitor));
        } catch (IOException | RuntimeException | AssertionError failure) {
            close();
            throw failure;
        }
    }

    UnifiedJedis client() {
        return RedisSentinelClient.builder()
                .masterName(NAME)
                .sentinels(Set.of(servers.get(2).address))
                .build();
    }

    /** After a failover, the old primary goes on as one for several seconds. */
    void awaitReplica() {
        Workers.await(() -> servers.get(0).isReplica() || servers.get(1).isReplica());
    }

    /** Orders a failover, and returns when the sentinel has told the clients. */
    void failOver() {
        RedisServer sentinel = servers.get(2);
        String old = primaryPort();
        Workers.await(() -> {
            try {
                return sentinel.ask(admin -> admin.sentinelFailover(NAME)).equals("OK");
            } catch (JedisDataException notYet) {
                return false;
            }
        });
        Workers.await(() -> !primaryPort().equals(old));
    }

    private String primaryPort() {
        return servers.get(2).ask(admin -> admin.sentinelMasters().get(0).get("port"));
    }

    @Override
    public void close() {
        servers.forEach(RedisServer::close);
    }
}
