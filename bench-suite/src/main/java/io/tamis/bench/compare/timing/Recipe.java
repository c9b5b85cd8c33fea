package io.tamis.bench.compare.timing;

import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Setting;
import java.io.Serializable;
import java.util.Map;

/**
 * How a fork makes an entry's filter.
 *
 * @param source the name of a provider, or else of another library
 * @param settings a setting of {@link Parameter#SETTINGS}
 * @param growth the filter is planned for this many times fewer keys than it gets
 * @param build a folder with the jars of another build of Tamis; empty for this build
 * @param inRealProgram whether its lane also does what {@link RealProgram} describes
 */
public record Recipe(
        String source,
        boolean provider,
        Map<String, String> options,
        boolean builtOnce,
        double targetFpr,
        Setting settings,
        int growth,
        String build,
        boolean inRealProgram)
        implements Serializable {}
