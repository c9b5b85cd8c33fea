package io.tamis.ribbon;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says yes to every key of one set and no to every key of another. The idea is that of Mozilla's clubcards (Schanck,
 * 2025).
 *
 * <pre>
 *   key -> sieve: a filter of the first set -> verdict: one bit per row -> yes
 *            | most other keys                    | the keys of the second set that passed the sieve,
 *            v                                    v and half of all other keys
 *            no                                   no
 * </pre>
 *
 * <p>A stage that is missing passes every key. An <i>inverted</i> separator was built with the sets swapped, and gives the
 * opposite answer.
 */
final class Separator {
    /** Separates no keys from any set. */
    static final Separator NEVER = new Separator(null, null, true);

    private static final int HAS_SIEVE = 1;
    private static final int HAS_VERDICT = 2;
    private static final int INVERTED = 4;

    private final @Nullable RibbonTable sieve;
    private final @Nullable RibbonTable verdict;
    private final boolean inverted;

    Separator(@Nullable RibbonTable sieve, @Nullable RibbonTable verdict, boolean inverted) {
        this.sieve = sieve;
        this.verdict = verdict;
        this.inverted = inverted;
    }

    boolean contains(long hash) {
        return ((sieve == null || sieve.contains(hash, true)) && (verdict == null || verdict.contains(hash)))
                != inverted;
    }

    /** Only the sieve is worth a batch, since few keys get past it. */
    void containsEach(long[] hashes, int from, int to, boolean[] answers) {
        if (sieve != null) {
            sieve.containsEach(hashes, from, to, answers);
        }
        for (int i = from; i < to; i++) {
            answers[i] =
                    ((sieve == null || answers[i]) && (verdict == null || verdict.contains(hashes[i]))) != inverted;
        }
    }

    Separator opposite() {
        return new Separator(sieve, verdict, !inverted);
    }

    /** Returns the chance of a yes for a key that is in neither set. */
    double fpr() {
        double passing = stages().mapToDouble(RibbonTable::fpr).reduce(1, (first, second) -> first * second);
        return inverted ? 1 - passing : passing;
    }

    long bits() {
        return stages().mapToLong(stage -> stage.shape().bits()).sum();
    }

    private Stream<RibbonTable> stages() {
        return Stream.concat(Stream.ofNullable(sieve), Stream.ofNullable(verdict));
    }

    List<Words> payload() {
        List<Words> payload = new ArrayList<>();
        payload.add(Words.of(
                (sieve == null ? 0 : HAS_SIEVE) | (verdict == null ? 0 : HAS_VERDICT) | (inverted ? INVERTED : 0)));
        stages().forEach(stage -> {
            payload.add(stage.shape().asWords());
            payload.addAll(stage.payload());
        });
        return payload;
    }

    /** Reads what {@link #payload} gave. */
    static Separator read(FilterSpec spec, WordSource source) throws IOException {
        long flags = source.field("a separator's flags", 0, HAS_SIEVE | HAS_VERDICT | INVERTED);
        return new Separator(
                (flags & HAS_SIEVE) == 0 ? null : readStage(spec, source),
                (flags & HAS_VERDICT) == 0 ? null : readStage(spec, source),
                (flags & INVERTED) != 0);
    }

    private static RibbonTable readStage(FilterSpec spec, WordSource source) throws IOException {
        return RibbonTable.read(RibbonShape.read(spec, source), source);
    }
}
