package io.tamis.bench.lab;

import io.tamis.bench.compare.run.Study;
import io.tamis.bench.compare.scenario.BlocklistScenario;
import io.tamis.bench.compare.scenario.CacheScenario;
import io.tamis.bench.compare.scenario.CrawlerScenario;
import io.tamis.bench.compare.scenario.LsmScenario;
import io.tamis.bench.compare.speed.SpeedStudy;
import io.tamis.bench.compare.study.AccuracyStudy;
import io.tamis.bench.compare.study.CrossoverStudy;
import io.tamis.bench.compare.study.DeleteStudy;
import io.tamis.bench.compare.study.FailureStudy;
import io.tamis.bench.compare.study.MergeStudy;
import io.tamis.bench.compare.study.ResizeStudy;
import io.tamis.bench.compare.study.SpaceStudy;
import io.tamis.bench.compare.study.StalenessStudy;
import io.tamis.bench.compare.study.ThreadsStudy;
import io.tamis.bench.lab.goals.GoalsStudy;
import io.tamis.bench.lab.study.ChosenKeysStudy;
import io.tamis.bench.lab.study.HashCountStudy;
import io.tamis.bench.lab.study.Slots;
import io.tamis.bench.results.StudyName;
import java.util.Collection;
import java.util.List;

/** Every study, in the order in which they run and are shown. */
public final class Studies {
    /** The variant on which studies show a plain filter's rebuilds, and its misuse by several threads. */
    private static final String TEXTBOOK = "bloom";

    private static final List<Study> ALL = List.of(
            // How the filters compare.
            new SpaceStudy(),
            new AccuracyStudy(),
            new FailureStudy(Slots::of),
            new DeleteStudy(),
            new MergeStudy(),
            new ResizeStudy(),

            // How fast they are.
            new SpeedStudy(),

            // Why they are designed as they are.
            new HashCountStudy(),
            new CrossoverStudy(),
            new StalenessStudy(TEXTBOOK),
            new ThreadsStudy(TEXTBOOK),
            new ChosenKeysStudy(),

            // What they do for real programs.
            new LsmScenario(),
            new CacheScenario(),
            new CrawlerScenario(),
            new BlocklistScenario(),

            // Whether ours meet their goals.
            new GoalsStudy());

    private Studies() {}

    public static List<String> names() {
        return ALL.stream().map(study -> study.name().toString()).toList();
    }

    /**
     * The studies with these names, in the usual order. No name means all of them, and in the long run our goals too.
     *
     * @throws IllegalArgumentException listing the known names, if one is unknown
     */
    public static List<Study> named(Collection<String> names, boolean full) {
        for (String name : names) {
            if (!names().contains(name)) {
                throw new IllegalArgumentException(
                        "unknown study \"" + name + "\". Known: " + String.join(", ", names()));
            }
        }
        return ALL.stream()
                .filter(study -> names.isEmpty()
                        ? full || study.name() != StudyName.GOALS
                        : names.contains(study.name().toString()))
                .toList();
    }
}
