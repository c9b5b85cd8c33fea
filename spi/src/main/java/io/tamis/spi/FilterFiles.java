package io.tamis.spi;

import io.tamis.spi.internal.file.FileLoader;
import io.tamis.spi.internal.file.FileReplacement;
import io.tamis.spi.internal.file.FileSaver;
import io.tamis.spi.internal.file.FileSource;
import io.tamis.spi.internal.file.FormFields;
import io.tamis.spi.internal.file.HeaderCodec;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Saves, loads, maps and wraps filters of every variant. Safe for any number of threads.
 *
 * <pre>{@code
 * FilterFiles.save(filter, path);
 * DeletableFilter live = FilterFiles.load(path, DeletableFilter.class);
 * FilterView offHeap = FilterFiles.map(path);
 *
 * FilterFiles.writer().label("table", "users").save(filter, out);
 * FilterView view = FilterFiles.reader().secret(secret).keyType("long").load(in);
 * }</pre>
 *
 * <p>A file that is damaged, or is not what the reader asked for, throws {@link FilterFileException} and nothing else.
 * The checksums catch accidents, not forgery. A {@linkplain KeyHasher#random() random hash secret} is stored in the file, so
 * whoever has the file has it; {@linkplain KeyHasher#keyed one that you give} is not.
 */
public final class FilterFiles {
    private FilterFiles() {}

    /** Saves a filter, replacing the file all at once or not at all. See {@link Writer#save(FilterView, Path)}. */
    public static void save(FilterView filter, Path file) throws IOException {
        writer().save(filter, file);
    }

    /** Reads a filter into the heap. See {@link Reader#load(Path)}. */
    public static FilterView load(Path file) throws IOException {
        return reader().load(file);
    }

    /** Reads a filter that has a capability, such as {@link DeletableFilter}, or refuses if it lacks it. */
    public static <T extends FilterView> T load(Path file, Class<T> type) throws IOException {
        return reader().load(file, type);
    }

    /** Serves lookups straight from the file, off the heap. See {@link Reader#map(Path)}. */
    public static FilterView map(Path file) throws IOException {
        return reader().map(file);
    }

    /** Serves lookups from a filter that starts at this byte of a larger file. See {@link Reader#map(Path, long)}. */
    public static FilterView map(Path file, long offset) throws IOException {
        return reader().map(file, offset);
    }

    /** Serves lookups straight from a buffer, with no copy. See {@link Reader#wrap}. */
    public static FilterView wrap(ByteBuffer buffer) throws IOException {
        return reader().wrap(buffer);
    }

    /** Returns the bytes that {@link #save} would write. See {@link Writer#toBytes}. */
    public static byte[] toBytes(FilterView filter) {
        return writer().toBytes(filter);
    }

    /** Reads what {@link #toBytes} gave into the heap. See {@link Reader#fromBytes(byte[])}. */
    public static FilterView fromBytes(byte[] bytes) throws IOException {
        return reader().fromBytes(bytes);
    }

    /** Reads a filter that has a capability, such as {@link DeletableFilter}, or refuses if it lacks it. */
    public static <T extends FilterView> T fromBytes(byte[] bytes, Class<T> type) throws IOException {
        return reader().fromBytes(bytes, type);
    }

    /** Returns how many bytes {@link #save} would write now, without reading the filter's words. */
    public static long sizeOf(FilterView filter) {
        return writer().sizeOf(filter);
    }

    /** Describes a file without reading its payload. Needs no secret and no installed variant. */
    public static FilterHeader header(Path file) throws IOException {
        return reader().header(file);
    }

    /** Returns the reader with the default settings. */
    public static Reader reader() {
        return new Reader(new FileLoader(FilterSpec::restore));
    }

    /** Returns the writer with the default settings. */
    public static Writer writer() {
        return new Writer(null, "", Map.of(), null);
    }

    /** Settings for reading. Immutable: each setting returns a new reader. */
    public static final class Reader {
        private final FileLoader loader;

        private Reader(FileLoader loader) {
            this.loader = loader;
        }

        private Reader with(Consumer<FileLoader> setting) {
            FileLoader next = loader.copy();
            setting.accept(next);
            return new Reader(next);
        }

        /** Gives the secret of {@link KeyHasher#keyed}. A file made with another secret, or with none, is refused. */
        public Reader secret(byte[] secret) {
            return with(next -> next.secret = secret.clone());
        }

        /** Takes the secret from this {@link KeyHasher#keyed} hasher if a file needs one. Other files keep their own. */
        public Reader secretOf(KeyHasher hasher) {
            return with(next -> next.secretOf = hasher.function);
        }

        /** Looks variants up in this registry, in place of {@link Filters#registry()}. */
        public Reader registry(FilterRegistry registry) {
            return with(next -> next.registry = Objects.requireNonNull(registry, "registry"));
        }

        /**
         * Refuses a file of more than this many bytes. A stream is then trusted up to the limit, so that its filter is
         * allocated at once; with no limit, memory is taken as the bytes arrive.
         */
        public Reader maxBytes(long maxBytes) {
            if (maxBytes < 1) {
                throw new IllegalArgumentException("the size limit must be 1 byte or more, but was " + maxBytes);
            }
            return with(next -> next.maxBytes = maxBytes);
        }

        /**
         * Gives the filter this key form in place of the one that its file records. That mends a file whose record is wrong,
         * such as one that says {@code int} and holds {@code long}s.
         */
        public Reader keyForm(KeyForm form) {
            return with(next -> next.keyForm = Objects.requireNonNull(form, "form"));
        }

        /** Refuses a file that records another {@linkplain KeyForm#type() key type}. One that records none passes. */
        public Reader keyType(String keyType) {
            return with(next -> next.keyType = KeyForm.of(keyType).type().orElseThrow());
        }

        /**
         * Lets {@link #map(Path)} and {@link #wrap} skip the pass over the payload that verifies its checksum. Damage
         * there may then go unseen and lose keys. The header is still verified, and so is everything that {@code load}
         * reads.
         */
        public Reader skipChecksum() {
            return with(next -> next.checksInPlace = false);
        }

        /**
         * Sets the time source by which a loaded {@link ExpiringFilter} goes on forgetting. One that was made with {@link
         * FilterSpec#withClock} is refused without it.
         */
        public Reader clock(InstantSource clock) {
            return with(next -> next.clock = Objects.requireNonNull(clock, "clock"));
        }

        /** Loads filters as {@link FilterSpec#singleThreaded()} ones. Otherwise all are thread-safe, however made. */
        public Reader singleThreaded() {
            return with(next -> next.singleThreaded = true);
        }

        /** Loads filters as frozen views, which take no keys and pay for no synchronization. */
        public Reader frozen() {
            return with(next -> next.frozen = true);
        }

        /**
         * Reads a filter into the heap, with no second copy. It is live if its variant has live filters, even if a
         * frozen one was saved.
         */
        public FilterView load(Path file) throws IOException {
            return load(file, FilterView.class);
        }

        /** Reads a filter that has a capability, or refuses before the payload is read if it lacks it. */
        public <T extends FilterView> T load(Path file, Class<T> type) throws IOException {
            Objects.requireNonNull(type, "type");
            return FileSource.read(file, source -> loader.load(source, type));
        }

        /** Reads one filter and no byte beyond it, and leaves the stream open. See {@link #load(Path)}. */
        public FilterView load(InputStream in) throws IOException {
            return load(in, FilterView.class);
        }

        /** Reads one filter that has a capability, or refuses before the payload is read if it lacks it. */
        public <T extends FilterView> T load(InputStream in, Class<T> type) throws IOException {
            Objects.requireNonNull(type, "type");
            return loader.load(FileSource.of(in), type);
        }

        /** Reads an array that holds one filter and nothing else, and keeps no reference to it. See {@link #load(Path)}. */
        public FilterView fromBytes(byte[] bytes) throws IOException {
            return fromBytes(bytes, FilterView.class);
        }

        /** Reads a filter that has a capability, or refuses before the payload is read if it lacks it. */
        public <T extends FilterView> T fromBytes(byte[] bytes, Class<T> type) throws IOException {
            Objects.requireNonNull(type, "type");
            return loader.load(FileSource.of("the array", ByteBuffer.wrap(bytes), false), type);
        }

        /**
         * Returns a frozen view of the filter that starts at the buffer's position, with no copy. The buffer may be on the
         * heap, direct or read-only, in either byte order, and other data may follow the filter. Its position, limit and
         * order are left as they are, and may change afterwards. <b>The filter's bytes must not change, or be unmapped, while
         * the view is in use.</b>
         */
        public FilterView wrap(ByteBuffer buffer) throws IOException {
            return loader.wrap(buffer);
        }

        /**
         * Returns a frozen view that reads straight from the file, off the heap. The mapping lasts until the view is
         * garbage collected. Until then the file may be deleted or replaced by a rename, as {@code save} does, but must
         * not be written to or cut short. A filter under 256 KiB is copied off the heap instead, since a process may
         * have only so many mappings.
         */
        public FilterView map(Path file) throws IOException {
            return FileSource.read(file, loader::map);
        }

        /** Maps the filter that starts at this byte of a file, as {@link #map(Path)} does. Other data may follow it. */
        public FilterView map(Path file, long offset) throws IOException {
            if (offset < 0) {
                throw new IllegalArgumentException("the offset must be 0 or more, but was " + offset);
            }
            return FileSource.read(file, offset, true, loader::map);
        }

        /**
         * Reads the header, and checks it and the file's length but not the payload. Needs no secret and no installed
         * variant. If this reader has a secret, it is checked, and the header's spec can make new filters.
         */
        public FilterHeader header(Path file) throws IOException {
            return FileSource.read(file, source -> loader.header(source, FilterHeader::new));
        }

        /** Reads the header and no byte beyond it, and leaves the stream open. See {@link #header(Path)}. */
        public FilterHeader header(InputStream in) throws IOException {
            return loader.header(FileSource.of(in), FilterHeader::new);
        }
    }

    /** Settings for writing. Immutable: each setting returns a new writer. */
    public static final class Writer {
        private final @Nullable FilterRegistry registry;
        private final String keyType;
        private final Map<String, String> labels;

        /** The form of the file that {@link #like} was given. */
        private final @Nullable KeyForm like;

        private Writer(
                @Nullable FilterRegistry registry, String keyType, Map<String, String> labels, @Nullable KeyForm like) {
            this.like = like;
            this.registry = registry;
            this.keyType = keyType;
            this.labels = labels;
        }

        /** Looks variants up in this registry, in place of {@link Filters#registry()}. */
        public Writer registry(FilterRegistry registry) {
            return new Writer(Objects.requireNonNull(registry, "registry"), keyType, labels, like);
        }

        /**
         * Records the type of a filter whose {@link KeyForm} has none, so that it has this one when it is loaded. A save is
         * refused if the filter has another type. Prefer {@link FilterSpec#withKeyForm}, which checks every key that is added.
         */
        public Writer keyType(String keyType) {
            return new Writer(registry, KeyForm.of(keyType).type().orElseThrow(), labels, null);
        }

        /** Sets a label, which {@link FilterHeader#labels()} gives back. All labels together may take 16 KiB. */
        public Writer label(String name, String value) {
            Map<String, String> more = new TreeMap<>(labels);
            more.put(name, Objects.requireNonNull(value, "value"));
            HeaderCodec.checkLabels(more);
            return new Writer(registry, keyType, more, like);
        }

        /**
         * Takes the key type and the labels of a saved filter, in place of any set so far. Labels belong to the file, so a
         * filter that is loaded and saved again has them only this way. A save is refused if the key forms don't fit.
         */
        public Writer like(FilterHeader header) {
            return new Writer(
                    registry,
                    header.keyType().orElse(""),
                    header.labels(),
                    header.spec().keyForm());
        }

        /**
         * Saves a live, frozen or mapped filter, with no second copy in memory. It is written beside the file, synced
         * and renamed, so a failure or a crash leaves the earlier file whole. A symbolic link is followed, and the
         * earlier file's permissions are kept, with its owner and group where the process may set them.
         *
         * <p>Other threads may use a thread-safe filter meanwhile, and the file has every add that had finished before
         * this call. Variants that can remove keys make writers wait.
         *
         * @throws IllegalArgumentException if the filter's variant is not in the registry
         */
        public void save(FilterView filter, Path file) throws IOException {
            FileSaver saver = saver(filter);
            FileReplacement.replace(file, saver::writeTo);
        }

        /** Writes a filter and flushes the stream, which stays open. See {@link #save(FilterView, Path)}. */
        public void save(FilterView filter, OutputStream out) throws IOException {
            saver(filter).writeTo(out);
        }

        /**
         * Returns the bytes that {@code save} would write.
         *
         * @throws IllegalArgumentException if they take 2 GiB or more
         */
        public byte[] toBytes(FilterView filter) {
            return saver(filter).toBytes();
        }

        /** Returns how many bytes {@code save} would write now, without reading the filter's words. */
        public long sizeOf(FilterView filter) {
            return saver(filter).size();
        }

        private FileSaver saver(FilterView filter) {
            KeyForm own = filter.hasher().keyForm();
            if (like != null && !own.fits(like)) {
                throw new IllegalArgumentException(
                        "the filter's key form is \"" + own + "\", and that of the header is \""
                                + like + "\", so its keys might not be found after a load. Make the filter from a spec"
                                + " withKeyForm(header.spec().keyForm()).");
            }
            FilterProvider provider = (registry == null ? Filters.registry() : registry).provider(filter.variant());
            return new FileSaver(provider, filter, new FormFields(keyType, labels));
        }
    }
}
