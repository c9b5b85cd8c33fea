package io.tamis.journal;

import static java.util.stream.Collectors.toSet;

import io.tamis.journal.Copy.State;
import io.tamis.journal.internal.Store;
import io.tamis.journal.internal.Store.Content;
import io.tamis.journal.internal.Store.Position;
import io.tamis.spi.internal.gate.Scheduler;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One instance's part in restoring a shared journal whose server may have lost writes.
 *
 * <p>Every copy is a prefix of the lost log, so the furthest one has every write that any instance saw. Each instance posts
 * how far its copy is, and from then on uses no earlier term. The furthest begins the next term with its copy, once every
 * instance on its list has posted. The list matters, because an old primary may go on taking their writes for a while.
 *
 * <p>The journal stays in doubt if no survivor has posted, or if the new term lacks a write that was posted. A total loss
 * looks like a first start, so a journal is created in the same way, by an instance that has no copy.
 */
final class Healing {
    /** The time that instances get to speak, if nobody knows of them. */
    static final long GRACE = TimeUnit.SECONDS.toNanos(2);

    /** The time that those on the list get. */
    static final long PATIENCE = TimeUnit.SECONDS.toNanos(30);

    /** After this, an instance no longer waits for one that has posted a further copy. */
    static final long LONGEST = PATIENCE + GRACE;

    final long term;

    private final Store.Shared store;
    private final Snapshots snapshots;
    private final Scheduler scheduler;
    private final Membership membership;
    private final long visit;

    /** Whether a part of a journal is left, which proves a loss. */
    private final boolean damaged;

    /** By this instance's clock, a time at which the healing had begun. */
    private long since;

    private Set<Long> seen = Set.of();

    Healing(Store.Shared store, Store.Page page, Snapshots snapshots, Membership membership, Scheduler scheduler) {
        this.term = page.healing();
        this.store = store;
        this.snapshots = snapshots;
        this.scheduler = scheduler;
        this.membership = membership;
        this.visit = membership.nextVisit();
        this.damaged = page.reach() == Store.Reach.DAMAGED;
        this.since = scheduler.nanoTime();
    }

    long since() {
        return since;
    }

    /** Tells whether an instance may be uploading the next term already, with a list that later posts don't change. */
    boolean mayBeEnding() {
        return scheduler.nanoTime() - since >= GRACE;
    }

    /** Posts, and begins the next term if it is this instance's turn. Returns false once the healing is over. */
    boolean goesOn(@Nullable Copy copy) throws IOException {
        Post mine = post(copy);
        Optional<List<byte[]>> board = store.post(term, mine.id(), mine.toBytes());
        if (board.isEmpty()) {
            return false;
        }
        Map<Long, Post> posts = new TreeMap<>();
        long waited = mine.waited();
        for (byte[] bytes : board.get()) {
            Post post = Post.of(bytes);
            posts.merge(post.writer(), post, (one, other) -> one.visit() > other.visit() ? one : other);
            waited = Math.max(waited, post.waited());
        }
        // The wait is handed on, so that it ends even if no instance lives for that long.
        since = Math.min(since, scheduler.nanoTime() - waited);
        seen = posts.values().stream().map(Post::id).collect(toSet());
        Set<Long> listed = copy == null ? Set.of() : copy.ledger.members();
        return !isTurnOf(mine, posts, listed, waited) || begin(copy, posts.values()) == Store.Result.BUSY;
    }

    private Post post(@Nullable Copy copy) {
        long waited = scheduler.nanoTime() - since;
        if (copy == null) {
            return new Post(
                    membership.id,
                    visit,
                    waited,
                    false,
                    false,
                    Position.NOWHERE,
                    Position.NOWHERE,
                    seen,
                    0,
                    new Commits());
        }
        return new Post(
                membership.id,
                visit,
                waited,
                membership.isListedIn(copy),
                membership.isLeaving(),
                copy.ledger.history.latest(),
                copy.position(),
                seen,
                copy.hasher.hashCode(),
                membership.commitsWith(copy));
    }

    private static boolean isTurnOf(Post mine, Map<Long, Post> posts, Set<Long> listed, long waited) {
        long write = mine.lastWrite().number();
        List<Post> rivals = posts.values().stream()
                .filter(post -> post.lastWrite().number() >= write)
                .toList();
        if (rivals.stream().anyMatch(post -> post.lastWrite().number() > write || hasOnlyTheOtherACopy(mine, post))) {
            return waited >= LONGEST;
        }
        boolean hasLatestList = rivals.stream()
                .allMatch(post -> post.position().number() <= mine.position().number());
        boolean defers = rivals.stream().anyMatch(post -> goesBefore(post, mine));
        return waited >= (hasLatestList && !defers && haveMet(listed, posts) ? GRACE : PATIENCE);
    }

    /**
     * Of two equal copies, that of a listed instance begins the term. The others may have moved on to a new primary, where
     * they wait for such an instance, but not for one that is on no list.
     */
    private static boolean goesBefore(Post other, Post mine) {
        return !mine.survivor()
                && other.survivor()
                && !other.leaving()
                && other.position().number() == mine.position().number();
    }

    private static boolean hasOnlyTheOtherACopy(Post mine, Post other) {
        return mine.position().term() == 0 && other.position().term() != 0;
    }

    /**
     * Tells whether each of the instances has read the posts of all. Then there was a moment when all were here. Posts
     * alone would not prove that: two servers could each have the posts of all, and keep half of the instances.
     */
    private static boolean haveMet(Set<Long> instances, Map<Long, Post> posts) {
        List<Post> theirs = posts.values().stream()
                .filter(post -> instances.contains(post.writer()))
                .toList();
        List<Long> ids = theirs.stream().map(Post::id).toList();
        return theirs.size() == instances.size()
                && theirs.stream()
                        .allMatch(post -> post.leaving() || post.seen().containsAll(ids));
    }

    private Store.Result begin(@Nullable Copy copy, Collection<Post> posts) throws IOException {
        State old = copy == null ? snapshots.blank() : copy.state();
        boolean lost =
                damaged || posts.stream().anyMatch(post -> post.position().term() != 0);
        if (copy == null && !lost) {
            return store.begin(new Position(term, 0, 0), snapshots.empty(old));
        }
        Ledger ledger = old.ledger();
        long hasher =
                (copy == null ? snapshots.spec : copy.filter.spec()).hasher().hashCode();
        boolean whole = copy != null && posts.stream().anyMatch(Post::survivor);
        long time = Math.max(old.time(), snapshots.clock.millis());
        Set<Long> survivors = new HashSet<>();
        for (Post post : posts) {
            time = Math.max(time, post.position().time());
            boolean contained = ledger.history.contains(post.lastWrite());
            whole &= contained;
            // An instance with another hasher will raise a doubt of its own, with its commits hashed anew.
            if (post.hasher() == hasher) {
                ledger.commits.addAll(post.writer(), post.commits().of(post.writer()));
                if (!contained) {
                    ledger.commits.addAll(post.commits());
                    ledger.history.note(post.lastWrite()); // the doubt answers for it from now on
                }
            }
            if (post.survivor() && !post.leaving()) {
                survivors.add(post.writer());
            }
        }
        Position start = new Position(term, copy == null ? 1 : copy.position().number() + 1, time);
        ledger.beginTerm(start, survivors);
        Status status = whole ? old.status().notReady() : old.status().doubted(scheduler.newId(), time);
        State state = old.startingAt(time, status);
        Content content = copy == null ? snapshots.empty(state) : snapshots.of(copy.filter, state);
        return store.begin(start, content);
    }
}
