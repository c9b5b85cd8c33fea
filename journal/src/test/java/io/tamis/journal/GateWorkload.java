package io.tamis.journal;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.tamis.spi.FilterGate;
import io.tamis.spi.KeyEncoder;
import io.tamis.spi.KeyHasher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * Gates in front of one table with a few keys, which are inserted and deleted again and again. Commits stay open for any
 * time, and may outlive their process. A row that is there all through a lookup must be found.
 */
final class GateWorkload extends Workload {
    private static final int KEYS = 5;

    /** Was in the table before any gate. */
    private static final long FIRST_ROW = KEYS;

    /** The write that made each row. */
    private final Map<Long, Long> table = new HashMap<>(Map.of(FIRST_ROW, 0L));

    private final List<Runnable> openCommits = new ArrayList<>();

    GateWorkload(Simulation simulation) {
        super(simulation);
    }

    @Override
    String variant() {
        return "cuckoo";
    }

    @Override
    void opened(Actor actor) {
        actor.gate = FilterGate.of(actor.filter, KeyEncoder.longs(), (Long key) -> Optional.ofNullable(table.get(key)))
                .rebuildWhenDue(this::scan);
    }

    /** Leaves out every row that it may. */
    private void scan(Consumer<Long> keys) {
        Map<Long, Long> before = new HashMap<>(table);
        simulation.mayWait(2, SECONDS.toNanos(3));
        lastingRows(before).forEach(keys);
    }

    private List<Long> lastingRows(Map<Long, Long> before) {
        return before.keySet().stream()
                .filter(key -> before.get(key).equals(table.get(key)))
                .toList();
    }

    @Override
    void write(Actor actor) throws InterruptedException {
        long key = simulation.below(KEYS);
        switch (simulation.below(9)) {
            case 0 -> actor.gate.rebuild(this::scan);
            case 1, 2 ->
                actor.gate.remove(key, () -> {
                    simulation.mayWait(4, SECONDS.toNanos(3));
                    boolean deleted = table.remove(key) != null;
                    simulation.mayWait(4, SECONDS.toNanos(3));
                    return deleted;
                });
            case 3, 4 -> endCommit();
            default -> beginCommit(actor, key);
        }
    }

    private void beginCommit(Actor actor, long key) {
        long write = newWrite(key);
        FilterGate.OpenAdd add = actor.gate.beginAdd(key);
        if (actor.stopped) {
            return;
        }
        model.acknowledge(actor, write);
        openCommits.add(() -> {
            if (!simulation.oneIn(8)) {
                table.putIfAbsent(key, write);
            }
            model.scannable |= write;
            add.close();
        });
        if (simulation.oneIn(3)) {
            endCommit();
        }
    }

    private void endCommit() {
        if (!openCommits.isEmpty()) {
            openCommits.remove(simulation.below(openCommits.size())).run();
        }
    }

    /** Leaves some commits to end after the recovery. */
    @Override
    void endCalls() {
        while (simulation.oneIn(2)) {
            endCommit();
        }
    }

    @Override
    boolean hasRecovered(Actor actor) {
        return actor.gate.stats().ready();
    }

    @Override
    void checkAll(Actor actor, long inAnyCase) {
        while (inAnyCase != 0 && !openCommits.isEmpty()) {
            endCommit();
        }
        Map<Long, Long> before = new HashMap<>(table);
        List<Long> keys = simulation.oneIn(3)
                ? List.of((long) simulation.below(KEYS))
                : LongStream.rangeClosed(-1, FIRST_ROW).boxed().toList();
        long saved = actor.gate.stats().lookupsSaved();
        Set<Long> found = keys.size() == 1
                ? actor.gate.get(keys.get(0)).map(row -> Set.copyOf(keys)).orElse(Set.of())
                : actor.gate.getAll(keys, this::rows).keySet();
        absences += (int) (actor.gate.stats().lookupsSaved() - saved);
        for (long key : lastingRows(before)) {
            if (keys.contains(key) && !found.contains(key)) {
                // The deletion of a row whose add was lost takes the entry of another add of that key.
                long all = writes.getOrDefault(key, 0L) & model.acknowledged;
                long promised = (owed(actor) & ~orphans(actor)) | inAnyCase;
                check(actor, key, true, (all & ~promised) == 0);
            }
        }
    }

    /** Returns the commits that only their dead process could have hashed anew for this actor's journal. */
    private long orphans(Actor actor) {
        KeyHasher present = ((ReplicatedFilter) actor.filter).shared().hasher();
        long orphans = 0;
        for (Actor other : simulation.actors) {
            if (other.stopped && other.filter != null && !present.equals(other.filter.hasher())) {
                orphans |= other.acknowledged;
            }
        }
        return orphans;
    }

    private Map<Long, Long> rows(Set<Long> keys) {
        return keys.stream().filter(table::containsKey).collect(Collectors.toMap(key -> key, table::get));
    }
}
