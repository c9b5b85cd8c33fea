package io.tamis.spring;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.tamis.redis.internal.Client;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.ReturnType;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Sends a journal's commands through Spring Data Redis. Each takes a connection of its own, and so is never part of the
 * caller's MULTI.
 *
 * <p>While Lettuce is disconnected it holds commands for a minute by default, which would stall the lookups that should fall
 * back to the store. Spring has no timeout for one command, so each waits on another thread. A journal is safe against a
 * command that arrives late.
 */
record SpringClient(RedisConnectionFactory factory) implements Client {
    /** As long as Jedis waits by default. */
    private static final long TIMEOUT_SECONDS = 2;

    private static final Executor SENDERS = senders();

    private static Executor senders() {
        CustomizableThreadFactory threads = new CustomizableThreadFactory("tamis-redis-");
        threads.setDaemon(true);
        return Executors.newCachedThreadPool(threads);
    }

    @Override
    public List<?> eval(byte[] source, List<byte[]> keys, List<byte[]> arguments) {
        byte[][] all = join(keys, arguments);
        return send(redis ->
                requireNonNull(redis.scriptingCommands().<List<?>>eval(source, ReturnType.MULTI, keys.size(), all)));
    }

    @Override
    public List<?> evalSha(byte[] sha, List<byte[]> keys, List<byte[]> arguments) {
        byte[][] all = join(keys, arguments);
        return send(redis ->
                requireNonNull(redis.scriptingCommands().<List<?>>evalSha(sha, ReturnType.MULTI, keys.size(), all)));
    }

    private static byte[][] join(List<byte[]> keys, List<byte[]> arguments) {
        return Stream.concat(keys.stream(), arguments.stream()).toArray(byte[][]::new);
    }

    /** A cluster's settings come under the names of its nodes, so it counts as a server that won't tell. */
    @Override
    public String setting(byte[] key, String name) {
        return send(redis -> requireNonNull(redis.serverCommands().getConfig(name)))
                .getProperty(name, "");
    }

    private <R> R send(Function<RedisConnection, R> command) {
        // Outside the timeout, since the first connection also loads and starts the client.
        RedisConnection connection = factory.getConnection();
        CompletableFuture<R> reply = CompletableFuture.supplyAsync(
                () -> {
                    try (connection) {
                        return command.apply(connection);
                    }
                },
                SENDERS);
        try {
            return reply.orTimeout(TIMEOUT_SECONDS, SECONDS).join();
        } catch (CompletionException failure) {
            if (failure.getCause() instanceof TimeoutException) {
                throw new QueryTimeoutException("Redis did not answer within " + TIMEOUT_SECONDS + " seconds.");
            }
            throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
        }
    }
}
