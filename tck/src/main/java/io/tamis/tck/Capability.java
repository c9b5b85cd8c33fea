package io.tamis.tck;

/** What a property may need of its subject. {@link Subject#has} reads each from the filter type or a plan. */
enum Capability {
    /** Takes keys after it was created. */
    ADD,
    DELETE,
    MERGE,
    INTERSECT,
    CLEAR,
    RESIZE,
    /** Grows by itself, perhaps only when given {@code withMaxKeys}. */
    GROW,
    EXPIRE,
    /** Its builder takes keys that must never be reported. */
    EXCEPT,
    /** Its frozen filters take shipped updates. */
    UPDATE,
    /** Expires by the clock, not by the count of adds. */
    SPAN,
    /** Is sized by the spec's keys and target, not by options that pin it. */
    FREE_SHAPE,
    /** Is registered as a service, so that a deserialized filter finds its provider. */
    INSTALLED,
    /** Extends the base classes of the package {@code provider}. */
    SERIALIZE,
    SAVED_FILE
}
