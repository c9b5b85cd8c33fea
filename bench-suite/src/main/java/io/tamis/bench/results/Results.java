package io.tamis.bench.results;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Everything that one run found.
 *
 * @param command the command line that repeats the run
 * @param environment machine and versions, in the order to show them; "kernel" names the kernel that ran
 * @param input the keys and settings; the outputs read the names below, and show all
 * @param studies those that ran, in the order to show them
 */
public record Results(
        int schema,
        String command,
        Map<String, Object> environment,
        Map<String, Object> input,
        Needs needs,
        List<ContenderInfo> contenders,
        List<StudyInfo> studies,
        List<Measurement> measurements,
        List<Skipped> skipped) {

    public static final int SCHEMA = 1;

    /** The key file's name, or "generated". */
    public static final String SOURCE = "source";

    public static final String DISTINCT_KEYS = "distinctKeys";

    /** How many distinct keys the file had. Any further keys of the run are those with a numbered suffix. */
    public static final String KEYS_IN_FILE = "keysInFile";

    public static final String TARGET_FPR = "targetFpr";
    public static final String SEED = "seed";

    /** Whether it was the long run. */
    public static final String FULL = "full";
    /** False while studies remain to be run, as in the files that an interrupted run leaves. */
    public static final String COMPLETE = "complete";

    public Results {
        command = Values.text(command);
        environment = Values.copy(environment);
        input = Values.copy(input);
        needs = Objects.requireNonNullElse(needs, Needs.NONE);
        contenders = Values.copy(contenders);
        studies = Values.copy(studies);
        measurements = Values.copy(measurements);
        skipped = Values.copy(skipped);
    }

    /** The rows of a study that the file describes, which this version may not know. */
    public List<Measurement> rows(StudyInfo study) {
        return rows(study.name());
    }

    public List<Measurement> rows(StudyName study) {
        return rows(study.toString());
    }

    private List<Measurement> rows(String study) {
        return measurements.stream().filter(row -> row.study().equals(study)).toList();
    }

    public Optional<ContenderInfo> contender(String name) {
        return contenders.stream().filter(each -> each.name().equals(name)).findFirst();
    }

    /** A numeric entry of {@link #input()}, or NaN. */
    public double inputNumber(String name) {
        return input.get(name) instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    /** Whether the row is that of a contender of this kind. */
    public boolean isOf(ContenderInfo.Kind kind, Measurement row) {
        return contender(row.variant()).filter(each -> each.kind() == kind).isPresent();
    }

    /** Whether studies remained to be run, as in the files that an interrupted run leaves. */
    @JsonIgnore
    public boolean isUnfinished() {
        return Boolean.FALSE.equals(input.get(COMPLETE));
    }
}
