package io.tamis.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.journal.JournaledFilter;
import io.tamis.journal.fixtures.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.RedisClusterClient;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.util.JedisClusterCRC16;

/** The contract on a cluster of three nodes, over which the tests' names spread. */
class ClusterTest extends RedisContract {
    private static final int NODES = 3;
    private static final int SLOTS = 16_384;
    private static final List<RedisServer> SERVERS = new ArrayList<>();
    private static RedisClusterClient jedis;

    @BeforeAll
    static void startCluster(@TempDir Path folder) throws Exception {
        String firstBus = "" + RedisServer.freePort();
        for (int node = 0; node < NODES; node++) {
            String bus = node == 0 ? firstBus : "" + RedisServer.freePort();
            RedisServer server =
                    new RedisServer(folder.resolve("node" + node), "--cluster-enabled", "yes", "--cluster-port", bus);
            SERVERS.add(server);
            int[] slots = IntStream.range(node * SLOTS / NODES, (node + 1) * SLOTS / NODES)
                    .toArray();
            HostAndPort first = SERVERS.get(0).address;
            server.ask(admin -> admin.clusterAddSlots(slots));
            server.ask(admin -> admin.sendCommand(
                    Protocol.Command.CLUSTER, "MEET", first.getHost(), "" + first.getPort(), firstBus));
        }
        Workers.await(() -> SERVERS.stream()
                .allMatch(server -> server.ask(Jedis::clusterInfo).contains("cluster_state:ok")));
        jedis = RedisClusterClient.create(SERVERS.get(0).address);
    }

    @AfterAll
    static void stopCluster() {
        if (jedis != null) {
            jedis.close();
        }
        SERVERS.forEach(RedisServer::close);
    }

    @Override
    UnifiedJedis jedis() {
        return jedis;
    }

    @Test
    void aUserWithTheManualsRightsGoesOnThroughTheMigrationOfASlot() throws IOException {
        SERVERS.forEach(server ->
                server.ask(admin -> admin.aclSetUser("tamis", ("on >test " + ServerFailureTest.RIGHTS).split(" "))));
        try (RedisClusterClient user = RedisClusterClient.create(Set.of(SERVERS.get(0).address), "tamis", "test");
                JournaledFilter filter = ServerFailureTest.open(user)) {
            int slot = JedisClusterCRC16.getSlot("{tamis:seen}");
            RedisServer from = SERVERS.get(slot * NODES / SLOTS);
            RedisServer to = SERVERS.get((slot * NODES / SLOTS + 1) % NODES);
            String target = to.ask(Jedis::clusterMyId);
            to.ask(admin -> admin.clusterSetSlotImporting(slot, from.ask(Jedis::clusterMyId)));
            from.ask(admin -> admin.clusterSetSlotMigrating(slot, target));
            ServerFailureTest.add(filter, 0, 60);
            for (String key : from.ask(admin -> admin.clusterGetKeysInSlot(slot, 10))) {
                from.ask(admin -> admin.migrate(to.address.getHost(), to.address.getPort(), key, 0, 5_000));
                assertThat(filter.mightContain(-1)).as("within a bounded time").isTrue();
            }
            for (RedisServer server : List.of(to, from)) {
                server.ask(admin -> admin.clusterSetSlotNode(slot, target));
            }
            ServerFailureTest.awaitWhole(filter, 60);
        }
    }
}
