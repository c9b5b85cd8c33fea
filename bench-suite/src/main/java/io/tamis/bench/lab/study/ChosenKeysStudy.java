package io.tamis.bench.lab.study;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.contender.Subject;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.compare.run.Rate;
import io.tamis.bench.compare.run.SimpleStudy;
import io.tamis.bench.compare.run.StudyContext;
import io.tamis.bench.compare.study.Rows;
import io.tamis.bench.compare.study.Trial;
import io.tamis.bench.plan.Capability;
import io.tamis.bench.results.ChartSpec;
import io.tamis.bench.results.ContenderInfo.Kind;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.StudyInfo;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.TableSpec;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Keys picked by someone who knows the code and the spec, and so can try them on a filter of their own. With a public
 * hash that copy behaves as the real filter does; with a hash secret it says nothing about it.
 */
public final class ChosenKeysStudy extends SimpleStudy {
    static final String FAST = "fast";
    static final String SECRET = "secret";

    private static final double ONE_PERCENT = 0.01;

    /** The search for keys takes time in proportion to the filter's size; its effect does not depend on it. */
    private static final int KEYS = 1_000;

    private static final double[] LOADS = {0.01, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2};
    private static final int TRIALS = 8;
    private static final int COLLIDING_KEYS = 32;
    private static final int CANDIDATES_A_BATCH = 4096;
    private static final long MOST_CANDIDATES = 30_000_000;

    public ChosenKeysStudy() {
        super(StudyName.CHOSEN_KEYS, settings -> settings.full() ? 6 : 3);
    }

    @Override
    public StudyInfo run(StudyContext context) {
        Keys keys = Keys.generated(KEYS, context.seed("candidates"));
        FilterSpec open = FilterSpec.of(KEYS, ONE_PERCENT).withHasher(KeyHasher.fast());
        List<Contender> entrants = context.admit(
                context.contenders(),
                contender -> contender.kind() == Kind.TAMIS,
                "its hash is not one of the two that this study compares");
        context.forEach(entrants, 0, 0.5, contender -> {
            if (context.accepts(contender, open)) {
                Rows rows = Rows.of(context, contender, open);
                chosenLookups(rows, keys);
                if (contender.can(Capability.ADD) && contender.refusesWhenFull(open)) {
                    collidingAdds(rows, keys);
                }
            }
        });
        context.forEach(
                context.contender("bloom").stream().toList(),
                0.5,
                0.7,
                bloom -> chosenAdds(Rows.of(context, bloom, open), keys));
        context.progress("the cost of keying", 0.7);
        KeyingCost.measure(context);
        context.note("Filters are planned for 1,000 generated keys at 1%, since the keys have to be chosen.");
        context.note(
                "A secret does not stop someone who sees the filter's answers from sending a false positive again.");
        context.note("Hashing is timed by a clock inside the run; the speed study has the cost of whole lookups.");
        return describe();
    }

    private static FilterSpec secret(Rows rows, int trial) {
        return rows.spec().withHasher(rows.context().hasher(trial));
    }

    /** The set is known, as a published blocklist is. Lookups are the false positives of the copy. */
    private static void chosenLookups(Rows rows, Keys keys) {
        long[] members = keys.longs(0, KEYS);
        Contender contender = rows.contender();
        long[] chosen = accepted(contender.build(rows.spec(), members), keys.absent(), 5_000);
        if (chosen.length == 0) {
            rows.context().skip(contender.name(), "the search found no false positive to choose");
            return;
        }
        rows.with(Parameter.HASHER, FAST).add(Metric.CHOSEN_LOOKUPS_FPR, openRate(rows, members, chosen));
        rows.with(Parameter.HASHER, SECRET)
                .addPromised(Metric.CHOSEN_LOOKUPS_FPR, KEYS, secretRate(rows, members, chosen));
    }

    private static Rate openRate(Rows rows, long[] members, long[] lookups) {
        return Rate.ofEvents(rows.contender().build(rows.spec(), members).count(lookups), lookups.length);
    }

    private static Rate secretRate(Rows rows, long[] members, long[] lookups) {
        Contender contender = rows.contender();
        List<Subject> filters =
                Trial.repeat(contender, TRIALS, number -> contender.build(secret(rows, number), members));
        return Rows.rate(filters, filter -> filter.count(lookups), lookups.length, members.length);
    }

    /** Keys that a filter of one key takes for that key all compete for its slots. */
    private static void collidingAdds(Rows rows, Keys keys) {
        Contender contender = rows.contender();
        long[] colliding = accepted(contender.build(rows.spec(), keys.longs(0, 1)), keys.absent(), COLLIDING_KEYS);
        rows.add(Metric.COLLIDING_KEYS_OFFERED, colliding.length);
        int open = contender.create(rows.spec()).addAll(colliding);
        int keyed = contender.create(secret(rows, 0)).addAll(colliding);
        rows.with(Parameter.HASHER, FAST).add(Metric.COLLIDING_KEYS_ACCEPTED, open);
        rows.with(Parameter.HASHER, SECRET).add(Metric.COLLIDING_KEYS_ACCEPTED, keyed);
    }

    /** The first candidates that a filter reports; fewer than wanted if the search gives up. */
    private static long[] accepted(Subject filter, Keys candidates, int wanted) {
        long[] found = new long[wanted];
        int count = 0;
        boolean[] answers = new boolean[CANDIDATES_A_BATCH];
        for (long from = 0; from < MOST_CANDIDATES && count < wanted; from += CANDIDATES_A_BATCH) {
            long[] batch = candidates.longs(from, CANDIDATES_A_BATCH);
            filter.mightContainEach(batch, answers);
            for (int i = 0; i < batch.length && count < wanted; i++) {
                if (answers[i]) {
                    found[count++] = batch[i];
                }
            }
        }
        return Arrays.copyOf(found, count);
    }

    private static void chosenAdds(Rows rows, Keys keys) {
        GreedyKeys search = new GreedyKeys(rows.contender().plan(rows.spec()).orElseThrow(), keys);
        long[] chosen = LongStream.generate(search::next)
                .limit(Math.round(LOADS[LOADS.length - 1] * KEYS))
                .toArray();
        long[] absent = keys.absent().longs(0, 50_000);
        for (double load : LOADS) {
            long[] added = Arrays.copyOf(chosen, (int) Math.round(load * KEYS));
            Rows atLoad = rows.with(Parameter.LOAD, load);
            atLoad.with(Parameter.HASHER, FAST).add(Metric.CHOSEN_ADDS_FPR, openRate(rows, added, absent));
            atLoad.with(Parameter.HASHER, SECRET)
                    .addModelled(Metric.CHOSEN_ADDS_FPR, added.length, secretRate(rows, added, absent));
        }
    }

    private StudyInfo describe() {
        Map<Parameter, String> fast = Map.of(Parameter.HASHER, FAST);
        Map<Parameter, String> secret = Map.of(Parameter.HASHER, SECRET);
        return StudyInfo.of(
                        name(),
                        "Chosen keys",
                        "What can someone who knows the hash do to a filter, and what does a hash secret cost?",
                        "\"fast\" is KeyHasher.fast(), which anyone can compute; \"secret\" is the default. The same"
                                + " chosen keys go to both, and against a secret they should do no more than random ones.")
                .chart(ChartSpec.lines(
                                "FPR after adding keys that each set as many new bits as they can",
                                Metric.CHOSEN_ADDS_FPR,
                                Parameter.LOAD)
                        .seriesBy(Parameter.VARIANT, Parameter.HASHER))
                .chart(ChartSpec.lines("Time to hash a key", Metric.HASH_NANOS, Parameter.KEY_BYTES)
                        .where(Parameter.CALLS, KeyingCost.SINGLE)
                        .logX()
                        .logY())
                .table(TableSpec.of("Chosen adds to a Bloom filter")
                        .by(Parameter.LOAD)
                        .column("FPR, fast", Metric.CHOSEN_ADDS_FPR, fast)
                        .column("FPR, secret", Metric.CHOSEN_ADDS_FPR, secret))
                .table(TableSpec.of("Chosen lookups, and colliding adds to an empty filter")
                        .column("Lookups that pass, fast", Metric.CHOSEN_LOOKUPS_FPR, fast)
                        .column("Secret", Metric.CHOSEN_LOOKUPS_FPR, secret)
                        .column("Colliding keys offered", Metric.COLLIDING_KEYS_OFFERED)
                        .column("Accepted, fast", Metric.COLLIDING_KEYS_ACCEPTED, fast)
                        .column("Accepted, secret", Metric.COLLIDING_KEYS_ACCEPTED, secret))
                .table(TableSpec.of("What a hash secret costs")
                        .by(Parameter.KEY_BYTES)
                        .alsoBy(Parameter.CALLS)
                        .column("Fast", Metric.HASH_NANOS, fast)
                        .column("Secret", Metric.HASH_NANOS, secret)
                        .column("Secret over fast", Metric.KEYING_COST));
    }
}
