package io.tamis.spi.internal.hash;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tamis.spi.KeyForm;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a {@link KeyForm} means for a key: whether it is taken, and how its text is normalized. */
public record KeyRules(KeyForm form, Kind kind) {
    public static final KeyRules NONE = new KeyRules(KeyForm.NONE, Kind.ANY);

    /** No database has numbers near this long, and "1e999999999" would take a gigabyte without its exponent. */
    private static final int MAX_DECIMAL_DIGITS = 1000;

    /** The types that take the same keys, and how one passes such a key. */
    public enum Kind {
        ANY("Pass a String or its bytes"),
        BINARY("Pass a byte[] or a String"),
        STRING("Pass a String"),
        CHAR("Pass a String"),
        DECIMAL("Pass the number as a String"),
        EIGHT_BYTES("Pass a long"),
        FOUR_BYTES("Pass an int with KeyEncoder.ints(), as in mightContain(42, KeyEncoder.ints())");

        private final String cure;

        Kind(String cure) {
            this.cure = cure;
        }

        static Kind of(String type) {
            return switch (type) {
                case "binary" -> BINARY;
                case "string" -> STRING;
                case "char" -> CHAR;
                case "decimal" -> DECIMAL;
                case "long", "timestamp", "timestamp_ntz" -> EIGHT_BYTES;
                case "int", "date" -> FOUR_BYTES;
                default -> ANY;
            };
        }

        boolean isNumber() {
            return this == EIGHT_BYTES || this == FOUR_BYTES;
        }

        boolean rewritesText() {
            return this == CHAR || this == DECIMAL;
        }
    }

    public static KeyRules of(KeyForm form) {
        return form.equals(KeyForm.NONE)
                ? NONE
                : new KeyRules(form, Kind.of(form.type().orElse("")));
    }

    public static boolean isNumber(String type) {
        return Kind.of(type).isNumber();
    }

    public boolean takesLongs() {
        return kind == Kind.ANY || kind == Kind.EIGHT_BYTES;
    }

    public boolean takesStrings() {
        return !kind.isNumber();
    }

    public void checkLong() {
        check(takesLongs(), "a long");
    }

    public void checkInt() {
        check(kind == Kind.ANY || kind == Kind.FOUR_BYTES, "an int of four bytes");
    }

    public void checkString() {
        check(takesStrings(), "a String");
    }

    public void checkFields() {
        check(kind == Kind.ANY || kind == Kind.BINARY, "a key of KeyEncoder.fields");
    }

    public void checkUuid() {
        check((kind == Kind.ANY || kind == Kind.BINARY) && !normalizes(), "a key of KeyEncoder.uuids()");
    }

    private void check(boolean taken, String key) {
        if (!taken) {
            throw new IllegalArgumentException("the filter's key form is \"" + form + "\", so " + key
                    + " would never be found. " + kind.cure + ". If its file records the wrong type, load it with"
                    + " FilterFiles.reader().keyForm(form).");
        }
    }

    public boolean normalizes() {
        return form.ignoresCase() || form.isNfc() || kind.rewritesText();
    }

    /** Tells whether every text has one hash under both. */
    public boolean normalizesLike(KeyRules other) {
        return form.ignoresCase() == other.form.ignoresCase()
                && form.isNfc() == other.form.isNfc()
                && (kind == other.kind || !(kind.rewritesText() || other.kind.rewritesText()));
    }

    /** Saved filters depend on every step, and on their order. */
    public String normalize(String key) {
        String text = kind == Kind.CHAR ? withoutPadding(key) : kind == Kind.DECIMAL ? shortestNumber(key) : key;
        if (form.ignoresCase()) {
            // By way of upper case, so that the sharp s meets "ss" and both sigmas meet.
            text = text.toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
        }
        return form.isNfc() ? Normalizer.normalize(text, Normalizer.Form.NFC) : text;
    }

    /** Returns the bytes of the normalized text, or null if these are they already or are not UTF-8. */
    public byte @Nullable [] normalize(byte[] key, int from, int to) {
        if (isPlainlyNormal(key, from, to)) {
            return null;
        }
        String text = new String(key, from, to - from, UTF_8);
        if (text.indexOf('\ufffd') >= 0) {
            byte[] encoded = text.getBytes(UTF_8);
            if (!Arrays.equals(encoded, 0, encoded.length, key, from, to)) {
                return null;
            }
        }
        return normalize(text).getBytes(UTF_8);
    }

    /** Most keys are ASCII that nothing would change, and need not be decoded. */
    private boolean isPlainlyNormal(byte[] key, int from, int to) {
        boolean folds = form.ignoresCase();
        for (int i = from; i < to; i++) {
            if (key[i] < 0 || (folds && 'A' <= key[i] && key[i] <= 'Z')) {
                return false;
            }
        }
        return kind != Kind.DECIMAL && !(kind == Kind.CHAR && to > from && key[to - 1] == ' ');
    }

    private static String withoutPadding(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }

    private static String shortestNumber(String text) {
        try {
            if (text.length() <= MAX_DECIMAL_DIGITS) {
                BigDecimal number = new BigDecimal(text.strip()).stripTrailingZeros();
                if (Math.abs((long) number.scale()) <= MAX_DECIMAL_DIGITS) {
                    return number.toPlainString();
                }
            }
        } catch (NumberFormatException | ArithmeticException notANumber) {
            // It gets the same refusal as a number that is too long.
        }
        throw new IllegalArgumentException("the filter's key type is \"decimal\", and the key is not a number such as"
                + " 12.5, of at most " + MAX_DECIMAL_DIGITS + " digits.");
    }
}
