package io.tamis.redis.internal;

import java.util.concurrent.TimeUnit;

/** Knows whether a server keeps every write through a restart, so that a restart need not put the journal in doubt. */
final class Durability {
    /** The script reads these by name. */
    enum Keeps {
        /** The user vouches for it, also across failovers. */
        DECLARED,
        /** The server syncs every write to its disk. */
        SYNCED,
        UNKNOWN
    }

    /** The settings can be changed while the server runs. */
    private static final long RECHECK = TimeUnit.SECONDS.toNanos(10);

    private final Client client;
    private final byte[] key;
    private volatile Keeps keeps;
    private volatile long checkedAt = System.nanoTime() - RECHECK;

    Durability(Client client, byte[] key, boolean declared) {
        this.client = client;
        this.key = key;
        this.keeps = declared ? Keeps.DECLARED : Keeps.SYNCED;
    }

    /** A server that does not sync, or won't tell, is not asked again. */
    Keeps keeps() {
        if (keeps != Keeps.SYNCED || System.nanoTime() - checkedAt < RECHECK) {
            return keeps;
        }
        try {
            boolean syncs = client.setting(key, "appendonly").equals("yes")
                    && client.setting(key, "appendfsync").equals("always")
                    && client.setting(key, "no-appendfsync-on-rewrite").equals("no");
            keeps = syncs ? Keeps.SYNCED : Keeps.UNKNOWN;
            checkedAt = System.nanoTime();
        } catch (RuntimeException failure) {
            if (!Script.hasError(failure, "NOPERM") && !Script.hasError(failure, "ERR")) {
                throw failure;
            }
            keeps = Keeps.UNKNOWN;
        }
        return keeps;
    }
}
