package io.tamis.spi.internal.gate;

import java.util.ServiceLoader;

/**
 * The transaction that a framework keeps for the calling thread. It is found as a service, so that every gate joins it,
 * however the gate was made.
 */
public interface Transactions {
    /** Returns those of {@code tamis-spring} if that is installed. Otherwise no thread is ever in a transaction. */
    static Transactions installed() {
        return ServiceLoader.load(Transactions.class, Transactions.class.getClassLoader())
                .findFirst()
                .orElseGet(None::new);
    }

    boolean isActive();

    /** Runs the action when the transaction has ended in any way, or at once if there is none. */
    void afterEnd(Runnable action);

    /** Runs the action if what the transaction has done so far is committed, or at once if there is none. */
    void afterCommit(Runnable action);

    /** Every write is final when it returns. */
    final class None implements Transactions {
        @Override
        public boolean isActive() {
            return false;
        }

        @Override
        public void afterEnd(Runnable action) {
            action.run();
        }

        @Override
        public void afterCommit(Runnable action) {
            action.run();
        }
    }
}
