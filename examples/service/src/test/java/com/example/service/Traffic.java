package com.example.service;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Clients that sign up, delete and look up users, each time on any instance. Each knows which of its own users exist. */
final class Traffic implements AutoCloseable {
    private static final int CLIENTS = 3;
    private static final long PAUSE = TimeUnit.MILLISECONDS.toNanos(50);

    /** The users that got a 404 although they exist. */
    final Queue<String> hidden = new ConcurrentLinkedQueue<>();

    /** How often each kind of request got each status. */
    final Map<String, Integer> replies = new ConcurrentSkipListMap<>();

    private final Deployment deployment;
    private final List<Thread> clients = new ArrayList<>();
    private volatile boolean stopped;

    Traffic(Deployment deployment, List<String> users) {
        this.deployment = deployment;
        for (int i = 0; i < CLIENTS; i++) {
            int client = i;
            List<String> own = new ArrayList<>(users.subList(i * users.size() / CLIENTS, (i + 1) * users.size() / CLIENTS));
            clients.add(new Thread(() -> run(client, own)));
        }
        clients.forEach(Thread::start);
    }

    private void run(int client, List<String> existing) {
        Random random = new Random(client);
        for (int step = 0; !stopped; step++) {
            int instance = random.nextInt(Deployment.INSTANCES);
            // Half of the picks are among the latest sign-ups, which a fault is most likely to lose.
            int pick = existing.size() - 1 - random.nextInt(random.nextBoolean() ? 20 : existing.size());
            String fresh = "new-" + client + "-" + step;
            switch (random.nextInt(10)) {
                case 0, 1 -> {
                    if (send("sign-up", instance, "POST", fresh + "?email=new@example.org") == 200) {
                        existing.add(fresh);
                    }
                }
                case 2 -> send("deletion", instance, "DELETE", existing.remove(pick));
                case 3, 4, 5 -> send("lookup of nobody", instance, "GET", fresh);
                default -> {
                    if (send("lookup of a user", instance, "GET", existing.get(pick)) == 404) {
                        hidden.add(existing.get(pick));
                    }
                }
            }
            LockSupport.parkNanos(PAUSE);
        }
    }

    private int send(String kind, int instance, String method, String user) {
        int status = deployment.send(instance, method, "/users/" + user).status();
        replies.merge(kind + ": " + status, 1, Integer::sum);
        return status;
    }

    @Override
    public void close() throws InterruptedException {
        stopped = true;
        for (Thread client : clients) {
            client.join();
        }
    }
}
