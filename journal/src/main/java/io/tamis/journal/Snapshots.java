package io.tamis.journal;

import io.tamis.journal.Copy.State;
import io.tamis.journal.internal.Store;
import io.tamis.journal.internal.Store.Content;
import io.tamis.journal.internal.Store.Snapshot;
import io.tamis.spi.DamagedFilterException;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterFileException;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterHeader;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyForm;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.internal.table.Clocks;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.LongBuffer;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32C;

/** Turns copies into snapshots and back. A snapshot is an ordinary filter file, followed by the status and the ledger. */
final class Snapshots {
    private static final String PLAN = "journal.plan";
    private static final String TIME = "journal.time";
    private static final String CLOCK_STEP = "journal.clock-step";
    private static final String CALLERS_CLOCK = "journal.callers-clock";
    private static final String STATE_BYTES = "journal.state-bytes";
    private static final String STATE_CHECK = "journal.state-check";
    private static final String OLD_OPEN = "journal.open";

    /** More than the header of any filter file takes. */
    private static final int HEADER_LIMIT = 1 << 20;

    final FilterSpec spec;
    final JournalClock clock;

    private final Store store;
    private final String variant;
    private final JournalOptions options;

    Snapshots(Store store, String variant, FilterSpec spec, JournalOptions options) {
        this.store = store;
        this.variant = variant;
        this.spec = spec;
        this.options = options;
        this.clock = JournalClock.of(spec.clock(), store instanceof Store.Shared, options.scheduler);
    }

    /** Returns the state of a journal that is new. */
    State blank() {
        return new State(
                describe(spec), spec.keyForm(), 0, 0, Status.fresh(options.scheduler.newId(), false), new Ledger());
    }

    /** Returns the snapshot of an empty filter, which is made only if it is written. */
    Content empty(State state) {
        long bytes = options.registry.plan(variant, spec).bits() / Byte.SIZE;
        return new Content() {
            @Override
            public long bytes() {
                return bytes;
            }

            @Override
            public void writeTo(OutputStream out) throws IOException {
                of(options.registry.create(variant, spec), state).writeTo(out);
            }
        };
    }

    MembershipFilter emptyLike(FilterView filter) {
        return options.registry.create(variant, filter.spec());
    }

    /** The filter must not change until this has been written. */
    Content of(FilterView filter, State state) {
        Longs words = new Longs();
        state.status().writeTo(words);
        state.ledger().writeTo(words);
        byte[] rest = words.toBytes();
        FilterFiles.Writer writer = state.form()
                .type()
                .map(FilterFiles.writer()::keyType)
                .orElse(FilterFiles.writer())
                .registry(options.registry)
                .label(PLAN, state.firstPlan())
                .label(TIME, Long.toString(state.time()))
                .label(CLOCK_STEP, Long.toString(state.clockStep()))
                .label(CALLERS_CLOCK, Boolean.toString(expiresByCallersClock(filter)))
                .label(STATE_BYTES, Integer.toString(rest.length))
                .label(STATE_CHECK, Long.toString(check(rest)));
        return new Content() {
            @Override
            public long bytes() {
                return writer.sizeOf(filter) + rest.length;
            }

            @Override
            public void writeTo(OutputStream out) throws IOException {
                writer.save(filter, out);
                out.write(rest);
            }
        };
    }

    private boolean expiresByCallersClock(FilterView filter) {
        return Clocks.isNeeded(filter.filterProvider(), spec.withClock(clock))
                && !(filter instanceof ExpiringFilter window && window.span().isEmpty());
    }

    /**
     * Reads a snapshot and closes it.
     *
     * @param checkPlan whether the filter must be the one that the caller asked for
     */
    Copy load(Snapshot snapshot, boolean checkPlan) throws IOException {
        try (InputStream in = new BufferedInputStream(snapshot.content())) {
            return read(snapshot, in, checkPlan);
        } catch (DamagedFilterException damage) {
            throw new DamagedFilterException(snapshot.source() + ": " + damage.getMessage());
        } catch (FilterFileException noFaultOfTheFile) {
            throw noFaultOfTheFile; // such as a wrong secret
        } catch (IOException failure) {
            throw new IOException(snapshot.source() + ": " + failure.getMessage(), failure);
        }
    }

    private Copy read(Snapshot snapshot, InputStream in, boolean checkPlan) throws IOException {
        FilterFiles.Reader reader = FilterFiles.reader()
                .registry(options.registry)
                .secretOf(spec.hasher())
                .clock(clock);
        in.mark(HEADER_LIMIT);
        FilterHeader header = reader.header(in);
        in.reset();
        in.mark(0);
        Map<String, String> labels = header.labels();
        String firstPlan = labels.get(PLAN);
        if (firstPlan == null) {
            throw new IOException("it is a filter file, but no journal wrote it. Install a filter with replace.");
        }
        long restBytes = number(labels, STATE_BYTES);
        if (header.fileBytes() + restBytes != snapshot.bytes()) {
            throw new DamagedFilterException("it is damaged: it has " + snapshot.bytes()
                    + " bytes, and its header says " + (header.fileBytes() + restBytes) + ".");
        }
        requireFit(header, firstPlan, checkPlan);
        KeyForm saved = header.spec().keyForm();
        long time = number(labels, TIME);
        MembershipFilter filter;
        clock.beginReplay(time);
        try {
            filter = reader.keyForm(saved.type().isPresent() ? saved : spec.keyForm())
                    .maxBytes(snapshot.bytes())
                    .load(in, MembershipFilter.class);
        } finally {
            clock.endReplay();
        }
        Status status;
        Ledger ledger;
        if (restBytes == 0) { // format version 1
            boolean open = Boolean.parseBoolean(labels.get(OLD_OPEN));
            status = new Status(snapshot.oldEpoch(), open, false, Status.WHOLE, Set.of());
            ledger = new Ledger();
            ledger.beginTerm(snapshot.position(), Set.of());
        } else {
            byte[] rest = in.readNBytes(Math.toIntExact(restBytes));
            if (check(rest) != number(labels, STATE_CHECK)) {
                throw new DamagedFilterException("it is damaged: the checksum of its last part fails.");
            }
            LongBuffer words = Longs.reading(rest);
            status = Status.read(words);
            ledger = Ledger.read(words);
        }
        State state = new State(firstPlan, filter.hasher().keyForm(), time, number(labels, CLOCK_STEP), status, ledger);
        return new Copy(filter, state, snapshot.position(), snapshot.replacedAt(), clock);
    }

    private static long number(Map<String, String> labels, String name) {
        return Long.parseLong(labels.getOrDefault(name, "0"));
    }

    private static long check(byte[] bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return crc.getValue();
    }

    /** The first plan stays valid, so that a service restarts unchanged after its filter has grown or been rebuilt. */
    private void requireFit(FilterHeader header, String firstPlan, boolean checkPlan) {
        String asked = describe(spec);
        if (!header.variant().equals(variant)
                || (checkPlan && !asked.equals(firstPlan) && !asked.equals(describe(header.spec())))) {
            throw new IllegalArgumentException(store + " holds a " + header.variant() + " filter for " + firstPlan
                    + ", not a " + variant + " filter for " + asked + ". Open it as it was created. To change its plan,"
                    + " then call replace; for another variant, use another journal.");
        }
        if (!header.spec().keyForm().fits(spec.keyForm())) {
            throw new IllegalArgumentException(store + " holds keys of the form \""
                    + header.spec().keyForm()
                    + "\", not \"" + spec.keyForm() + "\". Open it with that form, or use another journal.");
        }
        if (Boolean.parseBoolean(header.labels().get(CALLERS_CLOCK)) && !Clocks.isCallers(clock)) {
            throw new IllegalArgumentException(
                    store + " holds keys that expire by a clock of its maker's own, and would"
                            + " be lost under the system's. Open it with that clock in its spec.");
        }
    }

    private static String describe(FilterSpec spec) {
        // Double.toString differs between Java releases, and the instances of a service may too.
        String size = spec.maxBytes().isPresent()
                ? "in " + spec.maxBytes().getAsLong() + " bytes"
                : "at a false-positive rate of "
                        + new BigDecimal(spec.targetFpr(), MathContext.DECIMAL64).stripTrailingZeros();
        return spec.keys() + " keys " + size
                + (spec.maxKeys() > spec.keys() ? ", growing to " + spec.maxKeys() : "")
                + (spec.options().isEmpty() ? "" : ", with " + spec.options());
    }
}
