package io.tamis.bench.results;

/**
 * Why a variant has no rows, or not all of them, in a study.
 *
 * @param failed false if it cannot take part (it has no remove, say); true if it threw or lost a key
 */
public record Skipped(String study, String variant, String reason, boolean failed) {
    public Skipped {
        study = Values.text(study);
        variant = Values.text(variant);
        reason = Values.text(reason);
    }

    public static Skipped because(String study, String variant, String reason) {
        return new Skipped(study, variant, reason, false);
    }

    public static Skipped failure(String study, String variant, String reason) {
        return new Skipped(study, variant, reason, true);
    }
}
