package io.tamis.bench.compare.run;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.results.StudyName;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** A study whose estimate of its time follows from the settings alone, whoever the contenders are. */
public abstract class SimpleStudy implements Study {
    private final StudyName name;
    private final ToDoubleFunction<Settings> seconds;

    protected SimpleStudy(StudyName name, ToDoubleFunction<Settings> seconds) {
        this.name = name;
        this.seconds = seconds;
    }

    @Override
    public final StudyName name() {
        return name;
    }

    @Override
    public final double seconds(Settings settings, List<Contender> contenders) {
        return seconds.applyAsDouble(settings);
    }
}
