package io.tamis.bench.compare.timing;

import io.tamis.bench.compare.run.BrokenPromise;
import io.tamis.bench.compare.run.Crew;
import io.tamis.bench.results.Setting;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;

/**
 * Fills the filters of a fork, and times their adds. The cost of an add may rise with the load, so a figure always
 * covers the way from empty to full. Making the empty filter is not timed.
 */
final class Fills {
    /** Up to this many keys, a whole fill is short enough for one turn. */
    private static final int MOST_KEYS_IN_ONE_TURN = 128 * Blocks.SIZE;

    private static final int MOST_FILLS_PER_TURN = 200;
    private static final int ROUNDS_OF_WHOLE_FILLS = 5;

    /** Enough calls of the timed loop for the JIT compiler to have compiled it fully. */
    private static final int WARM_UP_KEYS = 750 * Blocks.SIZE;

    /** A longer fill is timed in slices, at this many even steps of the load. */
    private static final int LOADS = 12;

    private static final int SLICE_KEYS = 32 * Blocks.SIZE;
    private static final int UNTIMED_KEYS = 128 * Blocks.SIZE;
    private static final Operation QUICKEST = Operation.batch(Setting.ADD);

    private final List<Entrant> entrants;
    private final List<Operation> operations;
    private final Blocks blocks;
    private final Crew crew;
    private final Random random;
    private final long keys;
    private final int heldKeys;
    private final List<Object> held;

    Fills(List<Entrant> entrants, Blocks blocks, Crew crew, Random random) {
        this.entrants = entrants;
        this.operations = Entrant.operations(entrants, Operation::isAdd);
        this.blocks = blocks;
        this.crew = crew;
        this.random = random;
        this.keys = blocks.keys().count();
        this.heldKeys = Blocks.held(blocks.keys());
        this.held = blocks.range(0, heldKeys);
    }

    /** Leaves every filter full. Large builds run one by one, or in pairs if none is timed and the heap has room. */
    void run(boolean buildsInPairs) {
        entrants.parallelStream().forEach(entrant -> entrant.attempt(lane -> warmUp(entrant, lane)));
        List<Entrant> builtOnce =
                entrants.stream().filter(each -> each.recipe().builtOnce()).toList();
        List<Entrant> live =
                entrants.stream().filter(each -> !each.recipe().builtOnce()).toList();
        if (heldKeys < keys) {
            // One fill has to serve every operation. Builds need the most room, so they come first.
            Queue<Entrant> waiting = new ConcurrentLinkedQueue<>(builtOnce);
            IntStream.range(0, buildsInPairs ? 2 : 1).parallel().forEach(thread -> buildAll(waiting));
            fillInSlices(live, operations.isEmpty() ? List.of(QUICKEST) : operations);
        } else if (keys <= MOST_KEYS_IN_ONE_TURN) {
            for (int round = 0; round < ROUNDS_OF_WHOLE_FILLS; round++) {
                operations.forEach(operation -> fillWhole(entrants, operation));
            }
        } else {
            for (Operation operation : operations) {
                fillWhole(builtOnce, operation);
                fillInSlices(live.stream().filter(each -> each.has(operation)).toList(), List.of(operation));
            }
        }
    }

    private void warmUp(Entrant entrant, Lane lane) {
        List<Operation> own = entrant.operations(Operation::isAdd);
        own.forEach(operation -> fill(lane, operation, WARM_UP_KEYS));
        if (own.isEmpty() && heldKeys == keys) {
            fill(lane, QUICKEST, 1);
        }
    }

    private void fillWhole(List<Entrant> some, Operation operation) {
        for (Entrant entrant : Entrant.shuffled(some, random)) {
            if (entrant.has(operation)) {
                entrant.attempt(lane -> entrant.record(operation, fill(lane, operation, MOST_KEYS_IN_ONE_TURN)));
            }
        }
    }

    /** Fills a new filter with the held keys, as often as it takes to add this many. */
    private Turn fill(Lane lane, Operation operation, int wanted) {
        Turn all = Turn.NONE;
        for (int fills = 0; all.keys() < wanted && fills < MOST_FILLS_PER_TURN; fills++) {
            lane.start(heldKeys);
            all = all.plus(add(lane, operation, held)).plus(finish(lane));
        }
        return all;
    }

    private void buildAll(Queue<Entrant> waiting) {
        for (Entrant next = waiting.poll(); next != null; next = waiting.poll()) {
            build(next);
        }
    }

    private void build(Entrant entrant) {
        entrant.attempt(lane -> {
            lane.start(keys);
            Turn all = Turn.NONE;
            for (long at = 0; at < keys; at += SLICE_KEYS) {
                all = all.plus(add(lane, QUICKEST, blocks.range(at, Math.min(keys, at + SLICE_KEYS))));
            }
            Turn whole = all.plus(finish(lane));
            entrant.operations(Operation::isAdd).forEach(operation -> entrant.record(operation, whole));
        });
    }

    /**
     * Fills all filters in step. The keys are dealt into a cell for each load and operation, and the slice in the middle
     * of each cell is timed. The adds just before it are untimed, and bring the table back into the cache.
     */
    private void fillInSlices(List<Entrant> live, List<Operation> timed) {
        live.forEach(entrant -> entrant.attempt(lane -> lane.start(keys)));
        int cells = LOADS * timed.size();
        long slice = Math.max(1, Math.min(SLICE_KEYS, keys / cells * 2 / 5));
        Map<Entrant, Map<Operation, Turn>> sums = new HashMap<>();
        long at = 0;
        for (int cell = 0; cell < cells && !live.isEmpty(); cell++) {
            Operation operation = timed.get(cell % timed.size());
            long from = keys * (2L * cell + 1) / (2L * cells) - slice / 2;
            List<Object> before = blocks.range(addUntimed(live, at, from - 2 * slice), from);
            List<Object> during = blocks.range(from, from + slice);
            at = from + slice;
            for (Entrant entrant : Entrant.shuffled(live, random)) {
                entrant.attempt(lane -> {
                    Operation how = entrant.has(operation) ? operation : QUICKEST;
                    add(lane, how, before);
                    Turn turn = how.threads() > 1
                            ? add(lane, how, during)
                            : Turn.ofTypical(during, block -> requireAdded(lane, block, how.batch()));
                    if (entrant.has(operation)) {
                        sums.computeIfAbsent(entrant, any -> new HashMap<>()).merge(operation, turn, Turn::plus);
                    }
                });
            }
        }
        addUntimed(live, at, keys);
        sums.forEach((entrant, own) -> own.forEach(entrant::record));
    }

    /** The filters share the cores, and the work of making the keys. Returns the index that it reached. */
    private long addUntimed(List<Entrant> live, long from, long to) {
        long step = Math.min(UNTIMED_KEYS, heldKeys);
        for (long at = from; at < to && !live.isEmpty(); at += step) {
            List<Object> some = blocks.range(at, Math.min(to, at + step));
            live.parallelStream().forEach(entrant -> entrant.attempt(lane -> add(lane, QUICKEST, some)));
        }
        return Math.max(from, to);
    }

    private Turn add(Lane lane, Operation operation, List<Object> some) {
        return Turn.of(crew, operation.threads(), thread -> {
            long added = 0;
            for (int i = thread; i < some.size(); i += operation.threads()) {
                added += requireAdded(lane, some.get(i), operation.batch());
            }
            return added;
        });
    }

    static int requireAdded(Lane lane, Object block, boolean batch) {
        int added = lane.add(block, batch);
        if (added < Blocks.length(block)) {
            throw new BrokenPromise("refused a key that it was planned for");
        }
        return added;
    }

    private static Turn finish(Lane lane) {
        return Turn.of(() -> {
            lane.finish();
            return 0;
        });
    }
}
