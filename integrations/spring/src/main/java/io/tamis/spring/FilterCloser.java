package io.tamis.spring;

import io.tamis.journal.JournaledFilter;
import java.io.IOException;
import org.apache.commons.logging.LogFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;

/**
 * Closes the journaled filters that are beans, after the web server has stopped and before the connections to Redis do.
 * Spring would close them only after both. They could then not sign off, and the other instances would wait for them at the
 * next healing.
 */
final class FilterCloser implements SmartLifecycle {
    /** Higher phases stop first, and the connection factories have phase 0. */
    private static final int PHASE = 1;

    private final ConfigurableApplicationContext context;
    private volatile boolean running;

    FilterCloser(ConfigurableApplicationContext context) {
        this.context = context;
    }

    @Override
    public void start() {
        running = true;
    }

    @Override
    public void stop() {
        running = false;
        if (context.isClosed()) { // a context that only stops may start again
            context.getBeansOfType(JournaledFilter.class, false, false).forEach(FilterCloser::close);
        }
    }

    private static void close(String name, JournaledFilter filter) {
        try {
            filter.close();
        } catch (IOException failure) {
            LogFactory.getLog(FilterCloser.class).warn("Could not close the filter " + name, failure);
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public int getPhase() {
        return PHASE;
    }
}
