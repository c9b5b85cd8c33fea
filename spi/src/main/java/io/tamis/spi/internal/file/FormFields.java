package io.tamis.spi.internal.file;

import io.tamis.spi.KeyForm;
import java.util.Map;
import java.util.TreeMap;

/** A key form as a header has it: the key type, which is empty for none, and three of the labels. */
public record FormFields(String keyType, Map<String, String> labels) {
    private static final String IGNORE_CASE = "tamis.ignore-case";
    private static final String NFC = "tamis.nfc";
    private static final String EXACT = "tamis.exact";
    private static final String TRUE = "true";

    KeyForm form() {
        return form(
                keyType,
                TRUE.equals(labels.get(IGNORE_CASE)),
                TRUE.equals(labels.get(NFC)),
                TRUE.equals(labels.get(EXACT)));
    }

    static KeyForm form(String type, boolean ignoresCase, boolean nfc, boolean keepsSpaces) {
        KeyForm form = type.isEmpty() ? KeyForm.NONE : KeyForm.of(type);
        form = ignoresCase ? form.ignoringCase() : form;
        form = keepsSpaces ? form.keepingSpaces() : form;
        return nfc ? form.withNfc() : form;
    }

    /** Adds a filter's own form to what its writer was told, which may not name another type. */
    public FormFields including(KeyForm own) {
        String type = own.type().orElse(keyType);
        if (!keyType.isEmpty() && !keyType.equals(type)) {
            throw new IllegalArgumentException(
                    "the filter's key type is \"" + type + "\", and the writer would record \"" + keyType
                            + "\". If its file recorded the wrong type, load it with FilterFiles.reader().keyForm(form).");
        }
        Map<String, String> all = new TreeMap<>(labels);
        if (own.ignoresCase()) {
            all.put(IGNORE_CASE, TRUE);
        }
        if (own.isNfc()) {
            all.put(NFC, TRUE);
        }
        if (own.keepsSpaces()) {
            all.put(EXACT, TRUE);
        }
        HeaderCodec.checkLabels(all);
        return new FormFields(type, all);
    }
}
