package io.tamis.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tamis.spi.internal.hash.KeyRules;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a filter's keys are: their type, and what is done to text before it is hashed. The filter refuses a key of another
 * kind with an {@link IllegalArgumentException}, and keeps its form wherever it is saved, copied or sent. Immutable, and
 * equal by value.
 *
 * <pre>{@code
 * FilterSpec spec = FilterSpec.of(1_000, 0.01).withKeyForm(KeyForm.of("string").ignoringCase());
 * MembershipFilter names = Filters.create("bloom", spec);
 * names.add("Straße");
 * names.mightContain("STRASSE"); // true
 * names.mightContain(42);        // refused
 * }</pre>
 *
 * <table>
 *   <caption>The types that Tamis knows</caption>
 *   <tr><th>Type<th>Takes
 *   <tr><td>{@code string}<td>Strings
 *   <tr><td>{@code char}<td>Strings, without their trailing spaces
 *   <tr><td>{@code decimal}<td>Numbers as strings, so that "1.50" and "1.5" are one key
 *   <tr><td>{@code binary}<td>Strings, {@link KeyEncoder#uuids()} and {@link KeyEncoder#fields}
 *   <tr><td>{@code long}, {@code timestamp}, {@code timestamp_ntz}<td>{@code long}s
 *   <tr><td>{@code int}, {@code date}<td>{@link KeyEncoder#ints()}
 *   <tr><td>Any other name, or none<td>Every key
 * </table>
 *
 * <p>Every type also takes bytes and hashes. A filter that normalizes text reads bytes as UTF-8, if they are.
 */
public final class KeyForm {
    /** No type, and text as it is: the form of a spec that declares none. */
    public static final KeyForm NONE = new KeyForm("", false, false, false);

    private static final int MAX_TYPE_BYTES = 255;

    private final String type;
    private final boolean ignoresCase;
    private final boolean nfc;
    private final boolean keepsSpaces;

    private KeyForm(String type, boolean ignoresCase, boolean nfc, boolean keepsSpaces) {
        this.type = type;
        this.ignoresCase = ignoresCase && !KeyRules.isNumber(type);
        this.nfc = nfc && !KeyRules.isNumber(type);
        this.keepsSpaces = keepsSpaces && !KeyRules.isNumber(type);
    }

    /** Returns the form of keys of this type, which is one of those above or a name of your own. */
    public static KeyForm of(String type) {
        return NONE.withType(type);
    }

    /** Returns this form with another type. */
    public KeyForm withType(String type) {
        if (type.isEmpty() || type.getBytes(UTF_8).length > MAX_TYPE_BYTES) {
            throw new IllegalArgumentException(
                    "a key type is a name of 1 to " + MAX_TYPE_BYTES + " bytes, such as \"long\" or \"string\".");
        }
        return new KeyForm(type, ignoresCase, nfc, keepsSpaces);
    }

    /** Makes texts that differ only in case one key, in any locale. It does nothing to a type of numbers. */
    public KeyForm ignoringCase() {
        return new KeyForm(type, true, nfc, keepsSpaces);
    }

    /** Brings text into Unicode's normal form C, so that an accent may be typed in either way. */
    public KeyForm withNfc() {
        return new KeyForm(type, ignoresCase, true, keepsSpaces);
    }

    /** Tells the {@code tamis} command not to strip the spaces around the keys that it reads. Java never strips them. */
    public KeyForm keepingSpaces() {
        return new KeyForm(type, ignoresCase, nfc, true);
    }

    /** Returns the type, if there is one. */
    public Optional<String> type() {
        return type.isEmpty() ? Optional.empty() : Optional.of(type);
    }

    /** Tells whether {@link #ignoringCase()} applies. */
    public boolean ignoresCase() {
        return ignoresCase;
    }

    /** Tells whether {@link #withNfc()} applies. */
    public boolean isNfc() {
        return nfc;
    }

    /** Tells whether {@link #keepingSpaces()} applies. */
    public boolean keepsSpaces() {
        return keepsSpaces;
    }

    /**
     * Tells whether filters of the two forms can hold each other's keys, as a merge needs. They must treat text alike, and
     * have one type unless either has none.
     */
    public boolean fits(KeyForm other) {
        return (type.isEmpty() || other.type.isEmpty() || type.equals(other.type))
                && KeyRules.of(this).normalizesLike(KeyRules.of(other));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KeyForm that
                && type.equals(that.type)
                && ignoresCase == that.ignoresCase
                && nfc == that.nfc
                && keepsSpaces == that.keepsSpaces;
    }

    @Override
    public int hashCode() {
        return Objects.hash(type, ignoresCase, nfc, keepsSpaces);
    }

    @Override
    public String toString() {
        return (type.isEmpty() ? "no type" : type)
                + (ignoresCase ? ", ignoring case" : "")
                + (nfc ? ", in NFC" : "")
                + (keepsSpaces ? ", keeping spaces" : "");
    }
}
