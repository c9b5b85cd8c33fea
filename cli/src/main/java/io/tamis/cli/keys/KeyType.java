package io.tamis.cli.keys;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How the text of a key becomes bytes. The number 42 and the text "42" are different keys. */
public enum KeyType {
    STRING,
    LONG,
    INT;

    /** The type that a file's label stands for, or null if this command can't make such keys from text. */
    public static @Nullable KeyType named(String label) {
        return switch (label) {
            case "string", "bytes", "binary", "char", "decimal" -> STRING;
            case "long" -> LONG;
            case "int" -> INT;
            default -> null;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
