package io.tamis.bench.results;

import java.util.List;
import java.util.Objects;

/**
 * Something that was measured.
 *
 * @param name as in {@link Measurement#variant()}
 * @param library where it comes from, with the version: Maven coordinates if it has any
 * @param capabilities the words below that apply
 */
public record ContenderInfo(String name, String library, Kind kind, String description, List<String> capabilities) {
    /** Takes adds while it answers. Without this it is built once, from all its keys. */
    public static final String ADD = "add";

    public static final String DELETE = "delete";
    public static final String MERGE = "merge";
    public static final String RESIZE = "resize";
    /** Can hold its target beyond the planned keys, by itself or when told the most to expect. */
    public static final String GROW = "grow";

    public static final String EXPIRE = "expire";

    public enum Kind {
        /** A provider found through the SPI, plugins included. Only these are recommended. */
        TAMIS,
        /** Another library's filter. */
        PEER,
        /** A set with no false positives. */
        EXACT,
        /** Broken on purpose, to show what a shortcut costs. */
        FLAWED
    }

    public ContenderInfo {
        Objects.requireNonNull(name, "a contender needs a name");
        Objects.requireNonNull(kind, "a contender needs a kind");
        library = Values.text(library);
        description = Values.text(description);
        capabilities = Values.copy(capabilities);
    }

    public boolean can(String capability) {
        return capabilities.contains(capability);
    }
}
