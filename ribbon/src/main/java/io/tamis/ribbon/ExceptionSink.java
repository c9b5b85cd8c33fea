package io.tamis.ribbon;

import io.tamis.spi.ConflictingKeyException;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.KeySink;
import java.util.function.LongPredicate;

/** Hands a builder its exceptions, one thread at a time, and refuses those that the builder says are listed. */
final class ExceptionSink implements KeySink {
    private final KeyHasher hasher;
    private final LongPredicate deny;
    private long offered;
    private boolean tookAny;
    private boolean closed;

    ExceptionSink(KeyHasher hasher, LongPredicate deny) {
        this.hasher = hasher;
        this.deny = deny;
    }

    @Override
    public synchronized void addHash(long hash) {
        if (closed) {
            throw new IllegalStateException("ribbon: build() was called, so no more exceptions are taken.");
        }
        long position = offered++;
        if (!deny.test(hash)) {
            throw new ConflictingKeyException(RibbonShape.NAME, position);
        }
        tookAny = true;
    }

    @Override
    public KeyHasher hasher() {
        return hasher;
    }

    synchronized boolean tookAny() {
        return tookAny;
    }

    synchronized void close() {
        closed = true;
    }
}
