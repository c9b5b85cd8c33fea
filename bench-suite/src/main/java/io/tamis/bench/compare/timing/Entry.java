package io.tamis.bench.compare.timing;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.contender.ProviderContender;
import io.tamis.bench.plan.Capability;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Setting;
import io.tamis.spi.FilterSpec;
import java.nio.file.Path;
import java.util.Map;

/**
 * One contender in a heat, with the settings that it runs under.
 *
 * @param settings a setting of {@link Parameter#SETTINGS}; another library ignores it
 * @param growth the filter is planned for this many times fewer keys than it gets
 * @param build a folder with the jars of another build of Tamis; empty for this build
 * @param twin whether this is a second entry of the same contender, which checks the instrument
 * @param inRealProgram whether its program also uses every other variant, and calls the filter from several places
 */
public record Entry(
        Contender contender,
        double targetFpr,
        Setting settings,
        int growth,
        String build,
        boolean twin,
        boolean inRealProgram) {

    public static Entry of(Contender contender, double targetFpr, Setting settings) {
        return new Entry(contender, targetFpr, settings, 1, "", false, false);
    }

    public Entry grown(int times) {
        return new Entry(contender, targetFpr, settings, times, build, twin, inRealProgram);
    }

    public Entry fromBuild(Path jars) {
        return new Entry(
                contender, targetFpr, settings, growth, jars.toAbsolutePath().toString(), twin, inRealProgram);
    }

    public Entry again() {
        return new Entry(contender, targetFpr, settings, growth, build, true, inRealProgram);
    }

    public Entry withinRealProgram() {
        return new Entry(contender, targetFpr, settings, growth, build, twin, true);
    }

    public String name() {
        return contender.name();
    }

    /** What it asks of its contender when it is to hold this many keys. */
    public FilterSpec spec(long keys) {
        return FilterLane.spec(recipe(), keys, 0);
    }

    /** Whether it has an operation. Only its capabilities decide, so a plugin gets what our own variants get. */
    public boolean can(Operation operation) {
        boolean batches = contender.can(Capability.BATCH);
        boolean shared = contender.can(Capability.THREAD_SAFE) && settings != Setting.FASTEST;
        if ((operation.threads() > 1 && !shared) || (operation.batch() && !batches)) {
            return false;
        }
        if (operation.action() == Setting.REMOVE) {
            return contender.can(Capability.DELETE) && !operation.batch();
        }
        // A filter that is built once has one way to fill it.
        return operation.isLookup()
                || contender.fillsByAdding()
                || (operation.threads() == 1 && operation.batch() == batches);
    }

    /** The operation, or if it lacks that mode, the same in the other one: a loop stands in for a batch call. */
    public Operation nearest(Operation operation) {
        return can(operation) ? operation : new Operation(operation.action(), !operation.batch(), operation.threads());
    }

    Recipe recipe() {
        boolean builtOnce = !contender.fillsByAdding();
        if (contender instanceof ProviderContender ours) {
            Map<String, String> options = Map.copyOf(ours.variant().options());
            return new Recipe(
                    ours.provider().name(),
                    true,
                    options,
                    builtOnce,
                    targetFpr,
                    settings,
                    growth,
                    build,
                    inRealProgram);
        }
        return new Recipe(name(), false, Map.of(), builtOnce, targetFpr, settings, growth, build, false);
    }
}
