package io.tamis.scalable;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterStats;
import io.tamis.spi.internal.table.Clocks;
import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The generations of a window, newest first. The array is replaced, never changed, so a reader needs no lock.
 *
 * <p>The newest generation closes on its count or one span after its first add, whichever comes first, and the oldest
 * then makes way. Within the plan that one is a span old by then: either a span has passed in one of the other two, or
 * they took a whole window of adds. In a burst it is not, and the newest stays open and overfills. Lookups skip a
 * generation from one span after its last add, which is less than two after its first.
 *
 * <p>While the clock is behind the latest time it has shown, adds are stamped with that time, so one reading from the
 * past loses nothing. If it stays behind for a quarter of a span, adds get its own time.
 * The stamps that then lie in the future would keep every generation from expiring:
 *
 * <ul>
 *   <li>A time of day that is over a quarter of a span behind was corrected, and those stamps are set to the present. A table that was just
 *       loaded does not wait, and does this at its first add.
 *   <li>The caller's clock may only be showing late events, and come back. So the stamps stay, and such a generation makes
 *       way only after a whole window of adds, and when the clock has run on for a span.
 * </ul>
 */
final class WindowTable extends LayeredTable {
    /** A generation's state after its count of adds: their first and last time, in milliseconds since 1970. */
    private static final int FIRST_ADD = 1;

    private static final int LAST_ADD = 2;
    private static final int STATE_WORDS = 3;

    /** A generation's adds within one tick of the clock may exceed its count without being a burst. */
    private static final double BURST_TOLERANCE = 1.01;

    private static final long NOT_BEHIND = Long.MAX_VALUE;

    private final WindowShape shape;
    private final InstantSource clock;
    private final boolean callersClock;
    private final long span;
    private final long generationAdds;
    private volatile Layer[] generations;

    /** Since when the clock has been behind the stamps, by its own readings, or {@link #NOT_BEHIND}. */
    private long behindSince = NOT_BEHIND;

    WindowTable(WindowShape shape) {
        this(shape, newGenerations(shape));
    }

    private WindowTable(WindowShape shape, Layer[] generations) {
        this.shape = shape;
        this.clock = shape.spanMillis() != 0 && shape.spec().clock().equals(InstantSource.system())
                ? new SteadyClock()
                : shape.spec().clock();
        this.callersClock = Clocks.isCallers(shape.spec().clock());
        this.span = shape.spanMillis();
        this.generationAdds = shape.generationAdds();
        this.generations = generations;
    }

    static WindowTable read(WindowShape shape, FilterInput input) throws IOException {
        Layer[] generations = new Layer[shape.generations()];
        for (int i = 0; i < generations.length; i++) {
            generations[i] = Layer.read(shape.generation(), 0, STATE_WORDS, input);
        }
        // The shape has the layout, so a view need not keep it a second time in its spec.
        FilterSpec spec = shape.spec().withLayout(WindowShape.NAME, Map.of());
        WindowTable table = new WindowTable(
                new WindowShape(spec, shape.windowAdds(), shape.spanMillis(), shape.generation()), generations);
        // A process may be too short-lived to watch its clock for a quarter of a span, so its first add is believed.
        table.behindSince = table.callersClock ? NOT_BEHIND : Long.MIN_VALUE;
        return table;
    }

    private static Layer[] newGenerations(WindowShape shape) {
        return Stream.generate(() -> newGeneration(shape))
                .limit(shape.generations())
                .toArray(Layer[]::new);
    }

    private static Layer newGeneration(WindowShape shape) {
        return Layer.create(shape.generation(), 0, STATE_WORDS);
    }

    @Override
    public WindowShape shape() {
        return shape;
    }

    /** Returns how many generations, from the newest on, reach to the oldest that has not expired. */
    private int unexpired(Layer[] all) {
        int count = all.length;
        if (span != 0) {
            long horizon = clock.millis() - span;
            while (count > 0 && (all[count - 1].adds() == 0 || all[count - 1].state()[LAST_ADD] < horizon)) {
                count--;
            }
        }
        return count;
    }

    @Override
    public boolean contains(long hash) {
        Layer[] all = generations;
        return Layer.anyContains(all, unexpired(all), hash);
    }

    @Override
    public int containsEach(long[] hashes, int from, int to, boolean[] answers) {
        Layer[] all = generations;
        return Layer.anyContainsEach(all, unexpired(all), hashes, from, to, answers);
    }

    @Override
    void add(long hash) {
        open().add(hash);
    }

    @Override
    boolean addIfAbsent(long hash) {
        boolean absent = !contains(hash);
        add(hash);
        return absent;
    }

    @Override
    void addEach(long[] hashes, int from, int to) {
        for (int start = from, size; start < to; start += size) {
            Layer newest = open();
            long room = generationAdds - newest.adds();
            size = room > 0 ? (int) Math.min(room, to - start) : to - start;
            newest.addEach(hashes, start, start + size);
        }
    }

    /** Returns the generation that takes an add now, after closing the last one if it is due. */
    private Layer open() {
        Layer newest = generations[0];
        boolean full = newest.adds() >= generationAdds;
        if (span == 0) {
            return full ? rotate() : newest;
        }
        long now = stamp();
        Layer oldest = generations[generations.length - 1];
        boolean due = full || (newest.adds() > 0 && newest.state()[FIRST_ADD] <= now - span);
        boolean expired = oldest.adds() == 0 || oldest.state()[LAST_ADD] <= now - span;
        if ((due && expired) || (full && oldestIsOutlived(now))) {
            newest = rotate();
        }
        long[] state = newest.state();
        if (newest.adds() == 0) {
            state[FIRST_ADD] = now;
            state[LAST_ADD] = now;
        } else if (now > state[LAST_ADD]) {
            state[LAST_ADD] = now;
        }
        return newest;
    }

    /** Tells whether a window of adds and a span have passed since the oldest generation closed, whatever its stamps say. */
    private boolean oldestIsOutlived(long now) {
        Layer next = generations[generations.length - 2];
        long closed = next.state()[FIRST_ADD] > now ? behindSince : next.state()[FIRST_ADD];
        return callersClock && closed <= now - span && generations[0].adds() + next.adds() >= 2 * generationAdds;
    }

    /** Returns the time for an add. */
    private long stamp() {
        long now = clock.millis();
        long latest = now;
        for (Layer generation : generations) {
            latest = generation.adds() == 0
                    ? latest
                    : Math.max(latest, generation.state()[LAST_ADD]);
        }
        long patience = span / 4;
        behindSince = latest <= now + (callersClock ? 0 : patience) ? NOT_BEHIND : Math.min(behindSince, now);
        if (behindSince > now - Math.max(1, patience)) {
            return latest;
        }
        if (callersClock) {
            return now;
        }
        for (Layer generation : generations) {
            long[] state = generation.state();
            state[FIRST_ADD] = Math.min(now, state[FIRST_ADD]);
            state[LAST_ADD] = Math.min(now, state[LAST_ADD]);
        }
        behindSince = NOT_BEHIND;
        return now;
    }

    @Override
    void clear() {
        generations = newGenerations(shape);
    }

    private Layer rotate() {
        Layer[] rotated = new Layer[generations.length];
        System.arraycopy(generations, 0, rotated, 1, rotated.length - 1);
        rotated[0] = newGeneration(shape);
        generations = rotated;
        return rotated[0];
    }

    @Override
    public FilterStats stats() {
        Layer[] all = generations;
        long keys = 0;
        double fpr = 0;
        boolean burst = false;
        for (int i = unexpired(all) - 1; i >= 0; i--) {
            long setBits = all[i].setBits();
            keys += Math.min(shape.generation().keysOf(setBits), all[i].adds());
            fpr = Layer.either(fpr, shape.generation().fprOf(setBits));
            burst |= all[i].adds() > generationAdds * BURST_TOLERANCE;
        }
        return FilterStats.of(shape.bits(), keys, shape.windowAdds(), fpr, burst);
    }

    @Override
    public List<Words> payload() {
        List<Words> payload = new ArrayList<>();
        long step = span != 0 && clock instanceof SteadyClock steady ? steady.step() : 0;
        for (Layer generation : generations) {
            generation.appendTo(payload);
            if (step != 0 && generation.adds() > 0) {
                long[] state = generation.state().clone();
                state[FIRST_ADD] += step;
                state[LAST_ADD] += step;
                payload.set(payload.size() - 1, Words.of(state));
            }
        }
        return payload;
    }
}
