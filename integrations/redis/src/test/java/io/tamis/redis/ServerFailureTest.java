package io.tamis.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tamis.journal.JournalLostException;
import io.tamis.journal.JournalOptions;
import io.tamis.journal.JournaledFilter;
import io.tamis.journal.fixtures.Workers;
import io.tamis.spi.FilterSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.UnifiedJedis;

/** Real servers are killed, flushed, demoted, swapped and filled. */
@Timeout(200)
class ServerFailureTest {
    /** As the manual has them. */
    static final String RIGHTS =
            "~{tamis:* +@scripting +@read +@write +@connection +time -@dangerous +info +cluster|slots";

    @TempDir
    Path folder;

    /** Each instance would create the filter with a hasher of its own. */
    static JournaledFilter open(UnifiedJedis jedis) throws IOException {
        return JournaledFilter.options()
                .compactAfter(1_000)
                .open(RedisJournal.of(jedis, "seen"), "cuckoo", FilterSpec.of(1_000, 1e-6));
    }

    static void add(JournaledFilter filter, long from, long to) {
        LongStream.range(from, to).forEach(filter::add);
    }

    /** No key may be absent meanwhile. */
    static void awaitWhole(JournaledFilter filter, long keys) {
        Workers.await(() -> {
            assertThat(LongStream.range(0, keys)).allMatch(filter::mightContain);
            return !filter.mightContain(-1) && filter.failure().isEmpty();
        });
    }

    private static void awaitFailure(JournaledFilter filter, String error) {
        Workers.await(() -> {
            assertThat(filter.mightContain(-1)).isTrue();
            return filter.failure().orElseThrow().getMessage().contains(error);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"kill", "kill after a dump", "flush"})
    void aSurvivorRestoresWhatAServerWithDefaultSettingsLoses(String loss) throws IOException {
        try (RedisServer server = new RedisServer(folder);
                RedisClient jedis = server.client();
                JournaledFilter survivor = open(jedis)) {
            add(survivor, 0, 10);
            if (loss.endsWith("dump")) {
                server.ask(Jedis::save);
            }
            add(survivor, 10, 40);
            if (loss.equals("flush")) {
                server.ask(Jedis::flushAll);
            } else {
                server.kill();
                assertThatThrownBy(() -> survivor.add(40)).isInstanceOf(UncheckedIOException.class);
                server.start();
            }
            try (RedisClient another = server.client();
                    JournaledFilter newcomer = open(another)) {
                awaitWhole(newcomer, 40);
                awaitWhole(survivor, 40);
                survivor.add(40);
                assertThat(newcomer.mightContain(40)).isTrue();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"everysec", "always"})
    void aRestartOfEverythingLeavesADoubtUnlessTheServerSyncsEveryWrite(String sync) throws IOException {
        try (RedisServer server = new RedisServer(folder, "--appendonly", "yes", "--appendfsync", sync)) {
            try (RedisClient jedis = server.client();
                    JournaledFilter filter = open(jedis)) {
                add(filter, 0, 30);
            }
            server.ask(admin -> admin.configSet("appendfsync", "always"));
            server.ask(admin -> admin.set("so that all is", "on the disk"));
            server.kill();
            server.start();
            try (RedisClient jedis = server.client();
                    JournaledFilter filter = open(jedis)) {
                assertThat(filter.mightContain(-1)).isEqualTo(sync.equals("everysec"));
                if (sync.equals("everysec")) {
                    awaitFailure(filter, "in doubt");
                    assertThatThrownBy(() -> filter.addIfAbsent(30)).isInstanceOf(JournalLostException.class);
                    filter.acceptLoss();
                }
                awaitWhole(filter, 30);
            }
        }
    }

    @Test
    void aDemotedPrimaryGivesNoProofAndOneThatIsPromotedAgainIsHealed() throws IOException {
        try (RedisServer primary = new RedisServer(folder.resolve("first"));
                RedisServer replica = new RedisServer(folder.resolve("second"));
                RedisClient jedis = primary.client();
                JournaledFilter filter = open(jedis)) {
            add(filter, 0, 10);
            replica.follow(primary);
            replica.ask(Jedis::replicaofNoOne);
            add(filter, 10, 20);
            primary.follow(replica);
            awaitFailure(filter, "READONLY");
            assertThatThrownBy(() -> open(jedis)).hasMessageContaining("READONLY");

            String term = primary.ask(admin -> admin.hget("{tamis:seen}:meta", "generation"));
            primary.ask(Jedis::replicaofNoOne);
            try (JournaledFilter newcomer = open(jedis)) {
                awaitWhole(newcomer, 20);
            }
            assertThat(jedis.hget("{tamis:seen}:meta", "generation")).isNotEqualTo(term);
        }
    }

    @Test
    void aPrimaryThatKnowsItIsCutOffGivesNoProof() throws IOException {
        try (RedisServer server = new RedisServer(folder);
                RedisClient jedis = server.client();
                JournaledFilter filter = open(jedis)) {
            server.ask(admin -> admin.configSet("min-replicas-to-write", "1"));
            awaitFailure(filter, "NOREPLICAS");
        }
    }

    @Test
    void aSentinelFailoverLosesNotEvenWhatTheOldPrimaryTookAfterIt() throws IOException {
        try (Sentinel sentinel = new Sentinel(folder);
                UnifiedJedis jedis = sentinel.client();
                JournaledFilter writer = open(jedis)) {
            add(writer, 0, 10);
            CompletableFuture<Void> failover =
                    CompletableFuture.runAsync(sentinel::failOver, task -> new Thread(task).start());
            long keys = 10;
            for (; !failover.isDone() && keys < 900; keys++) {
                try {
                    writer.add(keys);
                } catch (UncheckedIOException switching) {
                    break;
                }
                LockSupport.parkNanos(20_000_000);
            }
            failover.join();
            try (UnifiedJedis another = sentinel.client();
                    JournaledFilter newcomer = open(another)) {
                awaitWhole(newcomer, keys);
            }
            awaitWhole(writer, keys);
        }
    }

    @Test
    void aServerWithoutMemoryFailsWritesAndSaysHowMuchItNeeds() throws IOException {
        try (RedisServer server = new RedisServer(folder);
                RedisClient jedis = server.client();
                JournaledFilter filter = open(jedis)) {
            add(filter, 0, 20);
            server.ask(admin -> admin.configSet("maxmemory", "1"));
            assertThatThrownBy(() -> filter.add(20)).hasMessageContainingAll("10 MiB", "Raise maxmemory");
            filter.catchUp();
            assertThat(filter.mightContain(20)).isFalse();
            assertThat(filter.failure()).isPresent();
            server.ask(admin -> admin.configSet("maxmemory", "0"));
            awaitWhole(filter, 20);
        }
    }

    @Test
    void theRightsThatTheManualNamesAreEnoughAndAMissingOneIsNamed() throws IOException {
        try (RedisServer server = new RedisServer(folder)) {
            server.ask(admin -> admin.aclSetUser("tamis", ("on >test " + RIGHTS).split(" ")));
            try (RedisClient jedis =
                            RedisClient.create(server.address.getHost(), server.address.getPort(), "tamis", "test");
                    JournaledFilter filter = open(jedis)) {
                add(filter, 0, 60);
                assertThat(jedis.xlen("{tamis:seen}:log")).isLessThan(60);
                server.ask(admin -> admin.aclSetUser("tamis", "-info"));
                awaitFailure(filter, RIGHTS);
            }
        }
    }

    @Test
    @Tag("large")
    @Timeout(600)
    void aSnapshotBeyond512MegabytesIsStoredAndLoaded() throws IOException {
        FilterSpec spec = FilterSpec.of(500_000_000, 0.01);
        long[] keys = LongStream.range(0, 100_000).toArray();
        try (RedisServer server = new RedisServer(folder, "--save", "");
                RedisClient jedis = server.client()) {
            JournalOptions options = JournaledFilter.options().compactAfter(500_000);
            try (JournaledFilter filter = options.open(RedisJournal.of(jedis, "big"), "bloom", spec)) {
                filter.addAll(keys);
                Workers.await(
                        () -> !jedis.hget("{tamis:big}:meta", "snapshot-number").equals("0"));
            }
            assertThat(Long.parseLong(jedis.hget("{tamis:big}:meta", "snapshot-bytes")))
                    .isGreaterThan(512L << 20);
            try (JournaledFilter filter = options.open(RedisJournal.of(jedis, "big"), "bloom", spec)) {
                assertThat(filter.mightContainEach(keys, new boolean[keys.length]))
                        .isEqualTo(keys.length);
            }
        }
    }
}
