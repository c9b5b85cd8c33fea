package com.example.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * Three instances serve a full database while things break, and no user that exists may get a 404. With {@code
 * -Dminutes=5} the faults go on for that long, and include the slow ones. The logs are in {@code target/faults*}.
 */
class FaultsTest {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final Pattern SAVING =
            Pattern.compile("\"journalFailing\":false,\"lookupsSaved\":(\\d+),\"ready\":true");

    private enum Fault {
        REDIS_IS_KILLED,
        REDIS_IS_FLUSHED,
        AN_INSTANCE_IS_KILLED,
        /** The others wait half a minute for the instance, which may have seen writes that they have not. */
        REDIS_AND_AN_INSTANCE_ARE_KILLED
    }

    private static final int QUICK_FAULTS = 3;

    private Deployment deployment;

    @Test
    void noUserIsHiddenAndTheGatesRecoverByThemselves() throws Exception {
        try (Deployment started = new Deployment(Files.createTempDirectory(Path.of("target"), "faults"))) {
            deployment = started;
            try {
                deployment.startRedis();
            } catch (IOException missing) {
                abort("no redis-server: " + missing.getMessage());
            }
            deployment.sql.update("insert into users select 'old-' || x, 'old@example.org' from system_range(1, 50000)");
            for (int instance = 0; instance < Deployment.INSTANCES; instance++) {
                deployment.startInstance(instance);
            }
            Traffic traffic = new Traffic(deployment, names("old-%"));
            try (traffic) {
                awaitSavings("the start");
                Instant end = Instant.now().plus(Duration.ofMinutes(Long.getLong("minutes", 0)));
                for (int round = 0; round < QUICK_FAULTS || Instant.now().isBefore(end); round++) {
                    Fault fault = Fault.values()[round % Fault.values().length];
                    inflict(fault, round % Deployment.INSTANCES);
                    awaitSavings(fault.name());
                }
            }
            System.out.println(traffic.replies);
            assertThat(traffic.hidden).isEmpty();
            assertThat(traffic.replies).containsKeys("sign-up: 200", "deletion: 200", "lookup of a user: 200");
            assertThat(traffic.replies).doesNotContainKey("lookup of a user: 500");
            assertAllFound(names("new-%"));

            rowsThatGoRoundTheGateAreNoticedAndRestored();
        }
    }

    private void inflict(Fault fault, int instance) throws Exception {
        // Redis comes back with this state, and without the writes that follow it.
        deployment.tellRedis("SAVE");
        Thread.sleep(3000);
        switch (fault) {
            case REDIS_IS_KILLED -> restartRedis();
            case REDIS_IS_FLUSHED -> deployment.tellRedis("FLUSHALL");
            case AN_INSTANCE_IS_KILLED -> {
                deployment.killInstance(instance);
                deployment.startInstance(instance);
            }
            case REDIS_AND_AN_INSTANCE_ARE_KILLED -> {
                deployment.killInstance(instance);
                restartRedis();
                deployment.startInstance(instance);
            }
        }
    }

    private void restartRedis() throws Exception {
        deployment.killRedis();
        Thread.sleep(3000);
        deployment.startRedis();
    }

    private void rowsThatGoRoundTheGateAreNoticedAndRestored() throws InterruptedException {
        deployment.sql.update("insert into users select 'round-' || x, 'round@example.org' from system_range(1, 100)");
        int lookups = 0;
        while (lookups < 5000 && !health(0).contains("\"failedAudits\":1")) {
            for (int i = 1; i <= 100; i++, lookups++) {
                deployment.send(0, "GET", "/users/round-" + i);
            }
        }
        System.out.println("Rows that went round the gate were noticed within " + lookups + " lookups.");
        assertThat(health(0)).contains("\"failedAudits\":1");

        awaitSavings("a failed audit");
        assertAllFound(names("round-%"));
        await("the meter", () -> deployment
                .send(0, "GET", "/actuator/metrics/tamis.gate.audits.failed?tag=filter:users")
                .body()
                .contains("\"value\":1.0"));
    }

    /** Returns once every instance has answered a lookup without the database. */
    private void awaitSavings(String event) throws InterruptedException {
        Instant start = Instant.now();
        for (int i = 0; i < Deployment.INSTANCES; i++) {
            int instance = i;
            await("instance " + i + " after " + event, () -> {
                long before = savedLookups(instance);
                deployment.send(instance, "GET", "/users/nobody-" + System.nanoTime());
                return before >= 0 && savedLookups(instance) > before;
            });
        }
        System.out.println("All gates save reads " + Duration.between(start, Instant.now()).toMillis() + " ms after " + event);
    }

    private static void await(String what, BooleanSupplier condition) throws InterruptedException {
        Instant end = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean()) {
            assertThat(Instant.now()).as("waiting for " + what).isBefore(end);
            Thread.sleep(250);
        }
    }

    /** Returns -1 if the instance is down or its gate is degraded. */
    private long savedLookups(int instance) {
        Matcher saving = SAVING.matcher(health(instance));
        return saving.find() ? Long.parseLong(saving.group(1)) : -1;
    }

    private String health(int instance) {
        Deployment.Reply reply = deployment.send(instance, "GET", "/actuator/health");
        assertThat(reply.status()).as("an instance that answers is up: %s", reply).isIn(0, 200);
        return reply.body();
    }

    private List<String> names(String pattern) {
        return deployment.sql.queryForList("select name from users where name like ?", String.class, pattern);
    }

    private void assertAllFound(List<String> names) {
        assertThat(names).isNotEmpty().allMatch(name -> {
            int instance = Math.floorMod(name.hashCode(), Deployment.INSTANCES);
            return deployment.send(instance, "GET", "/users/" + name).status() == 200;
        });
    }
}
