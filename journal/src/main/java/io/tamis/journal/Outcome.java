package io.tamis.journal;

import org.jspecify.annotations.Nullable;

/** What an operation gave: how many keys it added or removed, and why it stopped short, if it was refused. */
record Outcome(int count, @Nullable RuntimeException refusal) {
    static final Outcome YES = new Outcome(1, null);
    static final Outcome NO = new Outcome(0, null);

    static Outcome of(boolean done) {
        return done ? YES : NO;
    }
}
