package io.tamis.spring;

import io.tamis.spi.internal.gate.Transactions;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Lets every gate join the calling thread's Spring transaction. Not API: it is public only for the service loader. */
public final class SpringTransactions implements Transactions {
    @Override
    public boolean isActive() {
        return TransactionSynchronizationManager.isActualTransactionActive()
                && TransactionSynchronizationManager.isSynchronizationActive();
    }

    @Override
    public void afterEnd(Runnable action) {
        if (!isActive()) {
            action.run();
            return;
        }
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCompletion(int status) {
                action.run();
            }
        });
    }

    @Override
    public void afterCommit(Runnable action) {
        // Not isActive: in a callback after its end, a transaction's connection is still in use, and may never commit.
        if (!TransactionSynchronizationManager.isActualTransactionActive()) {
            action.run();
        } else if (isActive() && !TransactionSynchronizationManager.isCurrentTransactionReadOnly()) {
            TransactionSynchronizationManager.registerSynchronization(new UnlessUndone(action));
        }
    }

    /** A rollback to a savepoint may have undone the write, although the transaction commits. */
    private static final class UnlessUndone implements TransactionSynchronization {
        private final Runnable action;
        private boolean undone;

        UnlessUndone(Runnable action) {
            this.action = action;
        }

        @Override
        public void savepointRollback(Object savepoint) {
            undone = true;
        }

        @Override
        public void afterCommit() {
            if (!undone) {
                action.run();
            }
        }
    }
}
