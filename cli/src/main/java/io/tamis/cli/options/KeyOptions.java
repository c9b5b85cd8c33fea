package io.tamis.cli.options;

import io.tamis.cli.console.Text;
import io.tamis.cli.keys.KeyFileOptions;
import io.tamis.cli.keys.KeySyntax;
import io.tamis.cli.keys.KeyType;
import io.tamis.spi.KeyForm;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The mixin of the commands that read keys for a filter. What the filter's file records outranks these options. */
public final class KeyOptions {
    @Option(
            names = "--type",
            paramLabel = "TYPE",
            order = 70,
            description = "What the keys are: string, long or int. A filter file records it, unless it was saved from"
                    + " Java without one. Default for a new filter: string.")
    public @Nullable KeyType type;

    @Mixin
    @SuppressWarnings("NullAway.Init") // picocli sets it
    public KeyFileOptions file;

    /** The form of a new filter. */
    public KeyForm form() {
        return file.form().withType(String.valueOf(type == null ? KeyType.STRING : type));
    }

    /** How keys must be read for the filter of this name and form. An option that it lacks is refused. */
    public KeySyntax syntax(String name, KeyForm form) {
        KeyType keyType = typeOf(name, form.type().orElse(null));
        KeyForm asked = file.form().withType(keyType.toString());
        if ((asked.ignoresCase() && !form.ignoresCase()) || (asked.isNfc() && !form.isNfc())) {
            String option = asked.ignoresCase() && !form.ignoresCase() ? "--ignore-case" : "--nfc";
            throw new IllegalArgumentException(name + " was not built with " + option + ", so keys would be missed."
                    + " Leave that out, or build the filter again with it.");
        }
        return new KeySyntax(keyType, file.exact ? form.keepingSpaces() : form);
    }

    /** It never guesses: keys of the wrong type are not found, and would spoil a filter for good. */
    private KeyType typeOf(String name, @Nullable String label) {
        KeyType recorded = label == null ? null : KeyType.named(label);
        if (recorded != null && type != null && recorded != type) {
            throw new IllegalArgumentException(name + " holds keys of type " + label + ", not " + type
                    + ". Leave --type out: the file records it.");
        }
        KeyType known = recorded == null ? type : recorded;
        if (known == null) {
            throw new IllegalArgumentException(name
                    + (label == null ? " records no key type" : " holds keys of the unknown type " + Text.quote(label))
                    + ". Say how its keys were hashed, with --type string, long or int.");
        }
        return known;
    }
}
