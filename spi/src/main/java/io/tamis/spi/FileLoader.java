package io.tamis.spi;

import java.io.IOException;
import java.time.InstantSource;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A reader's settings, and the checks that lie between a file's header and its variant's provider. */
final class FileLoader {
    private final byte @Nullable [] secret;
    private final @Nullable FilterRegistry registry;

    /** 0 for no limit. */
    private final long maxBytes;

    /** Empty for any. */
    private final String keyType;

    private final boolean mapChecksum;
    private final InstantSource clock;
    private final boolean singleThreaded;

    FileLoader(
            byte @Nullable [] secret,
            @Nullable FilterRegistry registry,
            long maxBytes,
            String keyType,
            boolean mapChecksum,
            InstantSource clock,
            boolean singleThreaded) {
        this.secret = secret;
        this.registry = registry;
        this.maxBytes = maxBytes;
        this.keyType = keyType;
        this.mapChecksum = mapChecksum;
        this.clock = clock;
        this.singleThreaded = singleThreaded;
    }

    FileLoader withSecret(byte[] secret) {
        return new FileLoader(secret, registry, maxBytes, keyType, mapChecksum, clock, singleThreaded);
    }

    FileLoader withRegistry(FilterRegistry registry) {
        return new FileLoader(secret, registry, maxBytes, keyType, mapChecksum, clock, singleThreaded);
    }

    FileLoader withMaxBytes(long maxBytes) {
        return new FileLoader(secret, registry, maxBytes, keyType, mapChecksum, clock, singleThreaded);
    }

    FileLoader withKeyType(String keyType) {
        return new FileLoader(secret, registry, maxBytes, keyType, mapChecksum, clock, singleThreaded);
    }

    FileLoader withoutMapChecksum() {
        return new FileLoader(secret, registry, maxBytes, keyType, false, clock, singleThreaded);
    }

    FileLoader withClock(InstantSource clock) {
        return new FileLoader(secret, registry, maxBytes, keyType, mapChecksum, clock, singleThreaded);
    }

    FileLoader withSingleThread() {
        return new FileLoader(secret, registry, maxBytes, keyType, mapChecksum, clock, true);
    }

    FilterHeader header(FileSource source) throws IOException {
        return header(source, new CRC32C(), secret != null);
    }

    <T extends FilterView> T load(FileSource source, Class<T> type) throws IOException {
        CRC32C checksum = new CRC32C();
        FilterHeader header = header(source, checksum, true);
        FilterProvider provider = provider(source, header);
        if (!type.isAssignableFrom(provider.filterType())) {
            throw source.refused("it holds a " + header.variant() + " filter, which is not a " + type.getSimpleName()
                    + ". Load it as a FilterView.");
        }
        if (header.sharesEntries() && type != FilterView.class) {
            throw source.refused("cannot be loaded as a " + type.getSimpleName() + ": its builder dropped repeats by"
                    + " asking the filter, so two keys may share an entry, and a remove could lose one. Load it as a"
                    + " FilterView, or fill a filter from distinct keys with create and add.");
        }
        boolean trusted = source.channel() != null || maxBytes > 0;
        try (HeapInput input = new HeapInput(source, header, checksum, trusted)) {
            return type.cast(input.readFilter(provider));
        }
    }

    FilterView map(FileSource source) throws IOException {
        CRC32C checksum = new CRC32C();
        FilterHeader header = header(source, checksum, true);
        FilterProvider provider = provider(source, header);
        try (MappedInput input = new MappedInput(source, header, checksum)) {
            if (mapChecksum) {
                input.verify();
            }
            return input.readFilter(provider);
        }
    }

    private FilterHeader header(FileSource source, CRC32C checksum, boolean unlock) throws IOException {
        FilterHeader header = HeaderCodec.read(source, checksum);
        source.checkLength(header.fileBytes());
        if (maxBytes > 0 && header.fileBytes() > maxBytes) {
            throw source.refused("it has " + header.fileBytes() + " bytes, which is over the reader's limit of "
                    + maxBytes + ". Raise maxBytes if you trust it.");
        }
        String saved = header.keyType().orElse(keyType);
        if (!keyType.isEmpty() && !saved.equals(keyType)) {
            throw source.refused("its key type is \"" + saved + "\", not \"" + keyType + "\", so present keys would not"
                    + " be found. Look keys up as \"" + saved + "\".");
        }
        FilterSpec spec = header.spec().withClock(clock).withSingleThreaded(singleThreaded);
        try {
            return header.withSpec(unlock ? SpecCodec.unlock(spec, secret) : spec);
        } catch (IllegalArgumentException e) {
            throw source.refused(e.getMessage());
        }
    }

    private FilterProvider provider(FileSource source, FilterHeader header) throws IOException {
        FilterProvider provider;
        try {
            provider = (registry == null ? Filters.registry() : registry).provider(header.variant());
        } catch (IllegalArgumentException e) {
            String reason = Objects.toString(e.getMessage());
            throw source.refused("its variant is not installed: " + reason
                    + (reason.contains(header.coordinates())
                            ? ""
                            : " The file says that it was written by " + header.coordinates() + "."));
        }
        if (header.layoutVersion() > provider.layoutVersion()) {
            throw source.refused("it has the newer layout version " + header.layoutVersion() + " of "
                    + header.variant() + ", and the installed one reads up to " + provider.layoutVersion()
                    + ". Upgrade " + provider.coordinates() + ".");
        }
        return provider;
    }
}
