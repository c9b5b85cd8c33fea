package io.tamis.spi.internal.file;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterRegistry;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyForm;
import io.tamis.spi.MissingVariantException;
import io.tamis.spi.NewerFormatException;
import io.tamis.spi.WrongSecretException;
import io.tamis.spi.internal.hash.HashFunction;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.time.InstantSource;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A reader's settings, and the checks that lie between a file's header and its variant's provider. */
public final class FileLoader implements Cloneable {
    /** Makes a spec, which only its own package can do from saved fields. */
    private final Function<SpecFields, FilterSpec> specs;

    // A reader sets these on a fresh copy, and then publishes that through a final field.
    public byte @Nullable [] secret;

    /** Stands in for the secret, if a file needs one. */
    public @Nullable HashFunction secretOf;

    public @Nullable FilterRegistry registry;

    /** 0 for no limit. */
    public long maxBytes;

    /** Empty for any. */
    public String keyType = "";

    /** Stands in for the form that a file records. */
    public @Nullable KeyForm keyForm;

    public boolean checksInPlace = true;
    public @Nullable InstantSource clock;
    public boolean singleThreaded;
    public boolean frozen;

    public FileLoader(Function<SpecFields, FilterSpec> specs) {
        this.specs = specs;
    }

    public FileLoader copy() {
        try {
            return (FileLoader) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    public <R> R header(FileSource source, BiFunction<FileHeader, FilterSpec, R> result) throws IOException {
        FileHeader header = readHeader(source, new CRC32C());
        return result.apply(header, spec(source, header, secret != null || secretOf != null));
    }

    public <T extends FilterView> T load(FileSource source, Class<T> type) throws IOException {
        CRC32C checksum = new CRC32C();
        FileHeader header = readHeader(source, checksum);
        FilterSpec spec = spec(source, header, true);
        FilterProvider provider = provider(source, header);
        if (!type.isAssignableFrom(provider.filterType())) {
            throw source.refused("it holds a " + header.fields().variant() + " filter, which is not a "
                    + type.getSimpleName() + ". Load it as a FilterView.");
        }
        if (frozen && type != FilterView.class) {
            throw source.refused("a reader that is set to frozen() gives no " + type.getSimpleName()
                    + ". Load it as a FilterView, or with another reader.");
        }
        try (CheckedReader reader = new CheckedReader(source, header, checksum)) {
            boolean trusted = source.hasKnownSize() || maxBytes > 0;
            return type.cast(new HeapInput(source, header, reader, trusted, frozen).readFilter(provider, spec));
        }
    }

    public FilterView wrap(ByteBuffer buffer) throws IOException {
        ByteBuffer bytes = buffer.slice();
        FileSource source = FileSource.of("the buffer", bytes, true);
        CRC32C checksum = new CRC32C();
        return inPlace(new BufferInput(source, readHeader(source, checksum), bytes), checksum);
    }

    public FilterView map(FileSource source) throws IOException {
        CRC32C checksum = new CRC32C();
        FileHeader header = readHeader(source, checksum);
        FileChannel channel = MappedInput.channelOf(source);
        if (header.payloadBytes() < MappedInput.FEWEST_MAPPED_BYTES) {
            ByteBuffer copy = ByteBuffer.allocateDirect((int) header.payloadBytes() + HeaderCodec.CHECKSUM_BYTES);
            source.readFully(copy);
            return inPlace(new BufferInput(source, header, copy.flip()), checksum);
        }
        return inPlace(new MappedInput(source, header, channel), checksum);
    }

    private FilterView inPlace(BufferInput input, CRC32C checksum) throws IOException {
        FilterSpec spec = spec(input.source, input.header, true);
        FilterProvider provider = provider(input.source, input.header);
        if (checksInPlace) {
            input.verify(checksum);
        }
        return input.readFilter(provider, spec);
    }

    private FileHeader readHeader(FileSource source, CRC32C checksum) throws IOException {
        FileHeader header = HeaderCodec.read(source, checksum);
        source.checkLength(header.fileBytes());
        if (maxBytes > 0 && header.fileBytes() > maxBytes) {
            throw source.refused("it has " + header.fileBytes() + " bytes, which is over the reader's limit of "
                    + maxBytes + ". Raise maxBytes if you trust it.");
        }
        String saved = formOf(header).type().orElse("");
        if (!keyType.isEmpty() && !saved.isEmpty() && !saved.equals(keyType)) {
            throw source.refused("its key type is \"" + saved + "\", not \"" + keyType + "\", so present keys would not"
                    + " be found. Look keys up as \"" + saved + "\".");
        }
        return header;
    }

    private FilterSpec spec(FileSource source, FileHeader header, boolean unlock) throws IOException {
        SpecFields saved = header.spec();
        HashFunction function = saved.function();
        try {
            if (unlock) {
                function = secret == null && secretOf != null ? function.unlockWith(secretOf) : function.unlock(secret);
            }
        } catch (IllegalArgumentException e) {
            throw source.refused(WrongSecretException::new, e.getMessage());
        }
        return specs.apply(new SpecFields(saved.size(), function, formOf(header), singleThreaded, saved.pin()))
                .withClock(clock == null ? InstantSource.system() : clock);
    }

    private KeyForm formOf(FileHeader header) {
        return keyForm != null ? keyForm : header.spec().form();
    }

    private FilterProvider provider(FileSource source, FileHeader header) throws IOException {
        FilterProvider provider;
        try {
            provider = (registry == null ? Filters.registry() : registry)
                    .provider(header.fields().variant());
        } catch (IllegalArgumentException e) {
            throw source.refused(
                    MissingVariantException::new,
                    "its variant is not installed: " + e.getMessage() + " The file says that it was written by "
                            + header.fields().coordinates() + ".");
        }
        if (header.fields().layoutVersion() > provider.layoutVersion()) {
            throw source.refused(
                    NewerFormatException::new,
                    "it has the newer layout version " + header.fields().layoutVersion() + " of "
                            + header.fields().variant() + ", and the installed one reads up to "
                            + provider.layoutVersion()
                            + ". Upgrade " + provider.coordinates() + ".");
        }
        if (header.fields().needsClock() && clock == null) {
            throw source.refused("its keys expire by a clock of its maker's own, such as event time, and would be lost"
                    + " under the system's. Give that clock, with FilterFiles.reader().clock(clock).");
        }
        return provider;
    }
}
