package io.tamis.bench.compare.speed;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.run.Settings;
import io.tamis.bench.compare.run.Study;
import io.tamis.bench.compare.run.StudyContext;
import io.tamis.bench.compare.timing.Entry;
import io.tamis.bench.compare.timing.Heats;
import io.tamis.bench.compare.timing.Operation;
import io.tamis.bench.compare.timing.Timings;
import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Pairs;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.StudyInfo;
import io.tamis.bench.results.StudyName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Times every contender in pairs, in the user's own workload. */
public final class SpeedStudy implements Study {
    @Override
    public StudyName name() {
        return StudyName.SPEED;
    }

    @Override
    public double seconds(Settings settings, List<Contender> contenders) {
        return Heats.seconds(Schedule.of(settings, contenders));
    }

    @Override
    public StudyInfo run(StudyContext context) {
        Settings settings = context.settings();
        context.needsKeys(settings.keys().count());
        List<Timings> heats = Heats.run(context, Schedule.of(settings, context.contenders()));
        heats.forEach(timings -> addFigures(context, timings));

        Timings own = heats.get(0);
        List<String> elsewhere = context.contenders().stream()
                .filter(each -> own.heat().entries().stream()
                        .noneMatch(entry -> entry.contender().equals(each)))
                .filter(each -> heats.stream()
                        .flatMap(other -> other.finishers().stream())
                        .anyMatch(entry -> entry.contender().equals(each)))
                .map(Contender::name)
                .toList();
        if (!elsewhere.isEmpty()) {
            context.note("These are no candidates for the workload, and were timed on fewer keys: "
                    + String.join(", ", elsewhere) + ".");
        }
        List<Operation> judged = Schedule.judged(settings.needs());
        List<Measurement> selfChecks = Heats.selfChecks(name(), own, judged);
        selfChecks.forEach(context::add);
        boolean trusted = !selfChecks.isEmpty() && !Heats.isNoisy(selfChecks);
        for (Operation operation : judged) {
            ratios(own, operation, settings).forEach(row -> context.add(trusted ? Pairs.judged(row) : row));
        }
        if (heats.size() > 1
                || own.heat().entries().stream()
                        .anyMatch(each -> own.heat().forks(each) < own.heat().forks())) {
            context.note("Times outside the run's own workload come from one fork, and have no interval.");
        }
        if (!settings.full()) {
            context.note("Other sizes of table, URLs and the fastest settings are timed only with --full.");
        }
        return SpeedPages.declare(heats, settings);
    }

    private void addFigures(StudyContext context, Timings timings) {
        for (Entry entry : timings.finishers()) {
            if (entry.twin()) {
                continue;
            }
            context.add(Heats.row(name(), timings, entry, Metric.BITS_PER_KEY).measured(timings.bitsPerKey(entry)));
            context.add(timings.falsePositives(entry).interval().into(Heats.row(name(), timings, entry, Metric.FPR)));
            for (Operation operation : timings.heat().operations(entry)) {
                context.add(timings.time(entry, operation)
                        .into(Heats.row(name(), timings, entry, operation, Metric.NANOS_PER_KEY)));
                if (operation.threads() == 1) {
                    // To a tenth of a byte, which hides what the loop around the calls allocates.
                    context.add(Heats.row(name(), timings, entry, operation, Metric.BYTES_PER_KEY)
                            .measured(Math.rint(10 * timings.allocated(entry, operation)) / 10));
                }
            }
        }
    }

    /** Each provider against every contender that comes after it, at the run's own target. */
    private List<Measurement> ratios(Timings timings, Operation operation, Settings settings) {
        List<Entry> field = timings.finishers().stream()
                .filter(each -> each.equals(Entry.of(
                        each.contender(), settings.targetFpr(), settings.needs().settings())))
                .filter(each -> timings.has(each, operation)
                        && timings.heat().forks(each) == timings.heat().forks())
                .sorted(Comparator.comparing(each -> each.contender().kind()))
                .toList();
        List<Measurement> rows = new ArrayList<>();
        for (int i = 0; i < field.size() && field.get(i).contender().kind() == ContenderInfo.Kind.TAMIS; i++) {
            Entry entry = field.get(i);
            for (Entry other : field.subList(i + 1, field.size())) {
                rows.add(timings.ratio(entry, operation, other, operation)
                        .into(Heats.row(name(), timings, entry, operation, Metric.TIME_RATIO))
                        .with(Parameter.AGAINST, other.name()));
            }
        }
        return rows;
    }
}
