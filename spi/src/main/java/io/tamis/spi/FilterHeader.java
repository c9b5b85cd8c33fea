package io.tamis.spi;

import io.tamis.spi.internal.file.FileHeader;
import io.tamis.spi.internal.file.HeaderCodec;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;

/**
 * What a filter file says about itself. Immutable. Its texts come from the file: escape them before you show them.
 *
 * <pre>{@code
 * FilterHeader header = FilterFiles.header(path);
 * MembershipFilter shard = Filters.create(header.variant(), header.spec()); // can be merged with the file's filter
 * }</pre>
 */
public final class FilterHeader {
    private final FileHeader header;
    private final FileHeader.Fields fields;
    private final FilterSpec spec;

    FilterHeader(FileHeader header, FilterSpec spec) {
        this.header = header;
        this.fields = header.fields();
        this.spec = spec;
    }

    /** Returns the version of the envelope that all variants share. */
    public int formatVersion() {
        return HeaderCodec.FORMAT_VERSION;
    }

    /** Returns the variant's name. */
    public String variant() {
        return fields.variant();
    }

    /** Returns the Maven coordinates of the provider that wrote the file, as {@code group:artifact}. */
    public String coordinates() {
        return fields.coordinates();
    }

    /** Returns the version of the variant's payload. */
    public int layoutVersion() {
        return fields.layoutVersion();
    }

    /**
     * Returns the filter's spec, with its layout pinned. If the file {@linkplain #needsSecret() needs a secret} and the
     * reader had none, the spec's hasher can be printed but cannot hash.
     */
    public FilterSpec spec() {
        return spec;
    }

    /** Tells whether the hasher is {@link KeyHasher#keyed}, so that loading takes the secret. */
    public boolean needsSecret() {
        return header.spec().function().needsSecret();
    }

    /** Tells whether the filter {@linkplain FilterView#sharesEntries() shares entries}, and so removes no key. */
    public boolean sharesEntries() {
        return fields.sharesEntries();
    }

    /** Returns the type of the recorded {@link KeyForm}, if it has one. */
    public Optional<String> keyType() {
        return header.spec().form().type();
    }

    /** Returns the writer's labels, sorted by name. */
    public Map<String, String> labels() {
        return Collections.unmodifiableMap(fields.keys().labels());
    }

    /** Returns the length of the whole file, which is about the memory that the loaded filter takes. */
    public long fileBytes() {
        return header.fileBytes();
    }

    @Override
    public String toString() {
        return "FilterHeader[" + fields.variant() + ", " + spec + ", " + fileBytes() + " bytes]";
    }
}
