package io.tamis.bench.lab.goals;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.run.Settings;
import io.tamis.bench.compare.run.Study;
import io.tamis.bench.compare.run.StudyContext;
import io.tamis.bench.compare.timing.Heats;
import io.tamis.bench.compare.timing.Jdk;
import io.tamis.bench.compare.timing.Operation;
import io.tamis.bench.compare.timing.Timings;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Setting;
import io.tamis.bench.results.StudyInfo;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.TableSpec;
import java.util.List;
import java.util.Optional;

/** Sets our variants against the speeds that the project has set itself, in paired timings. */
public final class GoalsStudy implements Study {
    @Override
    public StudyName name() {
        return StudyName.GOALS;
    }

    @Override
    public double seconds(Settings settings, List<Contender> contenders) {
        return Heats.seconds(new Goals(settings, contenders, Optional.empty()).heats());
    }

    @Override
    public StudyInfo run(StudyContext context) {
        Goals goals = new Goals(context.settings(), context.contenders(), secondJdk(context));
        List<Timings> heats = Heats.run(context, goals.heats());
        List<Measurement> selfChecks = heats.stream()
                .limit(1)
                .flatMap(first -> Heats.selfChecks(name(), first, Operation.inBothModes(Setting.HALF)).stream())
                .toList();
        selfChecks.forEach(context::add);
        boolean noisy = Heats.isNoisy(selfChecks);
        if (noisy) {
            context.note("The machine was too noisy, so no goal is called met or missed.");
        }
        for (Goal goal : goals.all()) {
            goal.measure(heats.get(goals.heats().indexOf(goal.heat())))
                    .ifPresent(row -> context.add(noisy ? row : Goal.judged(row, goal.factor())));
        }
        if (heats.isEmpty()) {
            context.note("No variant of this run has a speed goal.");
        }
        return describe(goals.all());
    }

    private static Optional<Jdk> secondJdk(StudyContext context) {
        try {
            Optional<Jdk> second = Jdk.second();
            if (second.isEmpty()) {
                context.note("Set " + Jdk.SECOND + " to the home of another JDK to time it beside this one.");
            }
            return second;
        } catch (IllegalArgumentException wrong) {
            context.note(String.valueOf(wrong.getMessage()));
            return Optional.empty();
        }
    }

    private StudyInfo describe(List<Goal> goals) {
        StudyInfo info = StudyInfo.of(
                name(),
                "Speed goals",
                "Are our variants as fast as the project wants them to be?",
                "A speed-up is the rival's time over ours, in paired timings on generated keys, with a 95% interval."
                        + " Other libraries have no batch calls, so our batches are set against their loop. A goal is"
                        + " met or missed by the speed-up itself, and \"within noise\" if the interval holds the goal."
                        + " With the Serial and Parallel collectors the goals are a fifth lower. A real program also uses"
                        + " every other variant, and calls the filter from several places.");
        for (String setup : goals.stream().map(Goal::setup).distinct().toList()) {
            info = info.table(TableSpec.of("Goals in the " + setup + " setup")
                    .where(Parameter.SETUP, setup)
                    .alsoBy(Parameter.WHAT)
                    .alsoBy(Parameter.AGAINST)
                    .alsoBy(Parameter.KEYS)
                    .alsoBy(Parameter.MODE)
                    .alsoBy(Parameter.GOAL)
                    .column("Speed-up", Metric.RATIO)
                    .verdict("Verdict", Metric.RATIO));
        }
        return info.table(Heats.selfCheckTable());
    }
}
