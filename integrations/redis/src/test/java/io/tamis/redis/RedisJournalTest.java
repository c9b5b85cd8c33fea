package io.tamis.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tamis.journal.JournaledFilter;
import io.tamis.journal.internal.Store.Position;
import io.tamis.journal.internal.Store.Reach;
import io.tamis.journal.internal.Store.Result;
import io.tamis.redis.internal.Client;
import io.tamis.redis.internal.RedisStore;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterGate;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyEncoder;
import io.tamis.spi.NewerFormatException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.UnifiedJedis;

/** The contract on one server, and what is done to the journal's keys there. */
class RedisJournalTest extends RedisContract {
    private static final Path VERSION_1 = Path.of("src/test/resources/version-1");

    private static RedisServer server;
    private static RedisClient jedis;

    @BeforeAll
    static void startServer(@TempDir Path folder) throws IOException {
        Files.copy(VERSION_1.resolve("dump.rdb"), folder.resolve("dump.rdb"));
        server = new RedisServer(folder, "--save", "");
        jedis = server.client();
    }

    @AfterAll
    static void stopServer() {
        if (server != null) {
            jedis.close();
            server.close();
        }
    }

    @Override
    UnifiedJedis jedis() {
        return jedis;
    }

    /** Release 0.1.0 mixed addIfAbsent and remove, saved the filter, and was killed while a gate committed the key 2002. */
    @Test
    void aJournalOfVersionOneIsWholeAndIsClosedToTheOldRelease() throws Exception {
        FilterView saved = FilterFiles.load(VERSION_1.resolve("saved.tamis"));
        try (JournaledFilter filter =
                JournaledFilter.open(RedisJournal.of(jedis, "old"), "cuckoo", FilterSpec.of(200, 0.05))) {
            assertThat(filter.failure()).isEmpty();
            assertThat(filter.stats()).isEqualTo(saved.stats());
            assertThat(LongStream.range(0, 2_100)).allMatch(key -> filter.mightContain(key) == saved.mightContain(key));
            assertThat(jedis.hget("{tamis:old}:meta", "format")).isEqualTo("2");
            assertThat(jedis.keys("{tamis:old}*")).hasSize(3);

            FilterGate<Long, Long> gate = FilterGate.of(filter, KeyEncoder.longs(), Optional::of);
            assertThat(gate.stats().ready()).isFalse();
            gate.rebuild(keys -> {});
            assertThat(gate.get(2002L)).isPresent();
            assertThat(filter.stats().keys()).isEqualTo(1);
        }
    }

    @Test
    void aNameIsAnyWholeText() throws IOException {
        assertThatIllegalArgumentException().isThrownBy(() -> RedisJournal.of(jedis, ""));
        assertThatIllegalArgumentException().isThrownBy(() -> RedisJournal.of(jedis, "half \uD83D"));
        create();
        assertThat(RedisJournal.of(jedis, name + "}:meta").store().snapshot()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"meta", "log", "snapshot"})
    void anEvictedKeyIsNoticedAndADeletedJournalIsGone(String part) throws IOException {
        Position first = append(create(), 1);
        jedis.del(key(part));
        assertThat(store().read(first, ALL).reach()).isEqualTo(Reach.DAMAGED);
        journal().delete();
        assertThat(store().read(first, ALL).term()).isZero();
    }

    @Test
    void chunksWasteLittleAndNoneIsLeftBehind() throws IOException {
        int bytes = 20_000_000;
        assertThat(store().compact(append(create(), 1), 0, content(new byte[bytes], () -> {})))
                .isEqualTo(Result.STORED);
        assertThat(jedis.hlen(key("snapshot"))).isEqualTo(20);
        assertThat(jedis.memoryUsage(key("snapshot"), 0)).isBetween((long) bytes, (long) (1.05 * bytes));
    }

    @Test
    void anUploadHoldsUpOthersOnlyWhileItsLeaseLasts() throws IOException {
        Position start = create();
        Position first = append(start, 1);
        List<Result> others = new ArrayList<>();
        Result slow = store().compact(first, 0, content(new byte[1_500_000], () -> {
            others.add(store().replace(start, 1, content(2)));
            jedis.hincrBy(key("meta"), "upload-time", -10_000);
            others.add(store().replace(start, 1, content(3)));
        }));
        assertThat(slow).isEqualTo(Result.BUSY);
        assertThat(others).containsExactly(Result.BUSY, Result.STORED);
        assertThat(jedis.hlen(key("snapshot"))).isEqualTo(1);
    }

    private RedisStore through(UnaryOperator<List<?>> afterEachReply, boolean twice) {
        return new RedisStore(
                new Client() {
                    @Override
                    public List<?> eval(byte[] source, List<byte[]> keys, List<byte[]> arguments) {
                        if (twice) {
                            jedis.eval(source, keys, arguments);
                        }
                        return afterEachReply.apply((List<?>) jedis.eval(source, keys, arguments));
                    }

                    @Override
                    public List<?> evalSha(byte[] sha, List<byte[]> keys, List<byte[]> arguments) {
                        throw new IllegalStateException("wrapped", new IllegalStateException("NOSCRIPT"));
                    }

                    @Override
                    public String setting(byte[] key, String setting) {
                        return "";
                    }
                },
                name);
    }

    @Test
    void everyStepMayArriveTwice() throws IOException {
        RedisStore twice = through(UnaryOperator.identity(), true);
        twice.doubt(0);
        Position start = new Position(twice.read(Position.NOWHERE, 0).healing(), 0, 0);
        assertThat(twice.begin(start, content(1))).isEqualTo(Result.STORED);
        assertThat(twice.append(start, ALL, 0, recordOf(1)).entries()).hasSize(1);
        assertThat(twice.replace(start, 1, content(2))).isEqualTo(Result.STORED);
        assertSnapshot(start, 2, (byte) 2);
    }

    /** The error is that of Redis 6.2, to which the script's first line is not Lua. */
    @Test
    void anOldServerIsRefusedAtOnce() {
        RedisStore old = through(
                reply -> {
                    throw new IllegalStateException(
                            "ERR Error compiling script (new function): user_script:1: unexpected symbol near '#'");
                },
                false);
        assertThatThrownBy(() -> JournaledFilter.open(() -> old, "bloom", FilterSpec.of(10, 0.01)))
                .hasMessageContaining("older than Redis 7");
    }

    @Test
    void aServiceThatIsDeclaredDurableMayChangeItsServer() throws IOException {
        Position start = create();
        restart();
        assertThat(journal().durable().store().read(start, ALL).healing()).isZero();
    }

    @Test
    void aNewerFormatAsksForAnUpgrade() throws IOException {
        create();
        jedis.hset(key("meta"), "format", "3");
        assertThatThrownBy(() -> JournaledFilter.open(journal(), "bloom", FilterSpec.of(10, 0.01)))
                .isInstanceOf(NewerFormatException.class)
                .hasMessageContaining("Upgrade");
    }
}
