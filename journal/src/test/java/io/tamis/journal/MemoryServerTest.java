package io.tamis.journal;

import io.tamis.journal.fixtures.SharedStoreContract;

class MemoryServerTest extends SharedStoreContract {
    private final MemoryServer server = new MemoryServer(new Clockwork(1));

    @Override
    protected MemoryServer store() {
        return server;
    }

    @Override
    protected void advance(long millis) {
        server.clockAhead += millis;
    }

    @Override
    protected void restart() {
        server.restartFrom(server.dump());
    }

    @Override
    protected void evict() {
        server.evict();
    }
}
