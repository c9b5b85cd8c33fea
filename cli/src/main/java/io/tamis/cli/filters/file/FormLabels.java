package io.tamis.cli.filters.file;

import io.tamis.cli.keys.KeyForm;
import java.util.Map;
import java.util.TreeMap;

/**
 * How a filter file records its {@link KeyForm}: as labels, which every release keeps and Java can read.
 *
 * <p>A file without the {@code nfc} label may come from a release that took {@code --nfc} and did not record it, so a
 * query may still give that option. Where that is known to lose keys, the label is there and says "false".
 */
public final class FormLabels {
    private static final String IGNORE_CASE = "tamis.ignore-case";
    private static final String NFC = "tamis.nfc";

    private FormLabels() {}

    public static KeyForm read(Map<String, String> labels) {
        return new KeyForm("true".equals(labels.get(IGNORE_CASE)), "true".equals(labels.get(NFC)));
    }

    /** The user's labels, and those that record the form. */
    public static Map<String, String> with(KeyForm form, Map<String, String> usersLabels) {
        if (usersLabels.containsKey(IGNORE_CASE) || usersLabels.containsKey(NFC)) {
            throw new IllegalArgumentException("the labels " + IGNORE_CASE + " and " + NFC
                    + " are set by --ignore-case and --nfc. Give those options instead.");
        }
        Map<String, String> labels = new TreeMap<>(usersLabels);
        if (form.ignoreCase()) {
            labels.put(IGNORE_CASE, "true");
        }
        if (form.nfc()) {
            labels.put(NFC, "true");
        }
        return labels;
    }

    public static boolean hasSeparateAccents(Map<String, String> labels) {
        return "false".equals(labels.get(NFC));
    }

    /** The labels of a filter into which keys with separate accents may have gone. */
    public static Map<String, String> withSeparateAccents(boolean wentIn, Map<String, String> earlier) {
        Map<String, String> labels = new TreeMap<>(earlier);
        if (wentIn) {
            labels.put(NFC, "false");
        }
        return labels;
    }
}
