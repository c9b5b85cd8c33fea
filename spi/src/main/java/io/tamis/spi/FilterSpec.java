package io.tamis.spi;

import io.tamis.spi.internal.file.SpecCodec;
import io.tamis.spi.internal.file.SpecFields;
import io.tamis.spi.internal.file.SpecFields.Pin;
import io.tamis.spi.internal.file.SpecFields.Size;
import io.tamis.spi.internal.table.Clocks;
import java.io.InvalidObjectException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamException;
import java.io.ObjectStreamField;
import java.io.Serializable;
import java.time.InstantSource;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What you ask of a filter: how many keys, and at what false-positive rate or in how much memory. Immutable.
 *
 * <pre>{@code
 * FilterSpec safe = FilterSpec.of(1_000_000, 0.01);
 * FilterSpec quick = safe.withHasher(KeyHasher.fast()).singleThreaded();
 * }</pre>
 *
 * <p>{@link #of} and {@link #ofBytes} draw a {@linkplain KeyHasher#random() random hash secret}, and the {@code with}
 * methods keep it. So filters that come from one spec can be merged, or probed with one hash, and <b>filters from two
 * calls of {@code of} cannot</b>.
 *
 * <p>Specs are equal when they ask for the same thing; a {@linkplain #withLayout pinned layout} does not count. Java
 * serialization writes its {@linkplain #toBytes() bytes} and its clock. A spec refuses to be serialized if its
 * hasher is {@link KeyHasher#keyed}, or its clock is not serializable.
 */
public final class FilterSpec implements Serializable {
    private static final long serialVersionUID = 1;

    /** None, since a spec is serialized as its bytes. */
    @SuppressWarnings("UnusedVariable") // serialization and Javadoc read it
    private static final ObjectStreamField[] serialPersistentFields = {};

    private final Size size;
    private final KeyHasher hasher;
    private final InstantSource clock;
    private final boolean singleThreaded;
    private final Pin pin;

    private FilterSpec(Size size, KeyHasher hasher, InstantSource clock, boolean singleThreaded, Pin pin) {
        this.size = size;
        this.hasher = Objects.requireNonNull(hasher, "hasher");
        this.clock = Objects.requireNonNull(clock, "clock");
        this.singleThreaded = singleThreaded;
        this.pin = pin;
    }

    /** Asks for a false-positive rate of at most {@code fpr}, such as 0.01, with up to {@code keys} distinct keys. */
    public static FilterSpec of(long keys, double fpr) {
        return fresh(new Size(keys, fpr, 0, 0, Map.of()));
    }

    /**
     * Asks for the lowest false-positive rate that fits in {@code bytes}. The filter stays within them up to
     * {@link #maxKeys()} keys, and the planned rate becomes the target.
     */
    public static FilterSpec ofBytes(long keys, long bytes) {
        return fresh(new Size(keys, Double.NaN, Size.checkBudget(bytes), 0, Map.of()));
    }

    /**
     * Reads what {@link #toBytes()} wrote.
     *
     * @throws IllegalArgumentException if the bytes are not a spec, or its hasher needs a secret
     */
    public static FilterSpec fromBytes(byte[] bytes) {
        return restore(SpecCodec.decode(bytes).unlock(null));
    }

    /**
     * Reads a spec whose hasher is {@link KeyHasher#keyed}.
     *
     * @throws IllegalArgumentException if the bytes are not a spec, or the secret is not the one it was made with
     */
    public static FilterSpec fromBytes(byte[] bytes, byte[] secret) {
        return restore(SpecCodec.decode(bytes).unlock(secret));
    }

    /** Returns all of this spec but its clock. A random hash secret is included; of a keyed secret, only a check value. */
    public byte[] toBytes() {
        return SpecCodec.encode(new SpecFields(size, hasher.function, keyForm(), singleThreaded, pin));
    }

    /** Returns this spec for another number of keys. */
    public FilterSpec withKeys(long keys) {
        return sized(new Size(keys, size.fpr(), size.maxBytes(), size.maxKeys(), size.options()));
    }

    /** Returns this spec with another target false-positive rate, in place of its target or its memory budget. */
    public FilterSpec withFpr(double fpr) {
        return sized(new Size(size.keys(), fpr, 0, size.maxKeys(), size.options()));
    }

    /**
     * Asks for a filter that starts at {@link #keys()}, grows by itself and holds the target up to {@code maxKeys}.
     * Variants that cannot grow refuse such a spec.
     */
    public FilterSpec withMaxKeys(long maxKeys) {
        if (maxKeys < size.keys()) {
            throw new IllegalArgumentException(
                    "the most keys must be at least the " + size.keys() + " keys planned at first, but was " + maxKeys);
        }
        return sized(new Size(size.keys(), size.fpr(), size.maxBytes(), maxKeys, size.options()));
    }

    /** Sets one of the variant's {@linkplain FilterProvider#options() options}. */
    public FilterSpec withOption(String name, String value) {
        SortedMap<String, String> options = new TreeMap<>(size.options());
        options.put(name, Objects.requireNonNull(value, "value"));
        return sized(new Size(size.keys(), size.fpr(), size.maxBytes(), size.maxKeys(), options));
    }

    /** Returns this spec with another hasher. If this spec has no key form, it takes that of the hasher's own spec. */
    public FilterSpec withHasher(KeyHasher hasher) {
        FilterSpec changed = new FilterSpec(size, hasher, clock, singleThreaded, pin);
        return keyForm().equals(KeyForm.NONE) ? changed : changed.withKeyForm(keyForm());
    }

    /** Declares what the keys are, so that the filter normalizes text and refuses any other kind of key. */
    public FilterSpec withKeyForm(KeyForm form) {
        return new FilterSpec(size, new KeyHasher(hasher.function, form), clock, singleThreaded, pin);
    }

    /** Sets the time source, such as a {@link java.time.Clock}, by which an {@link ExpiringFilter} forgets. */
    public FilterSpec withClock(InstantSource clock) {
        return new FilterSpec(size, hasher, clock, singleThreaded, pin);
    }

    /** Drops the cost of thread safety. While one thread writes to such a filter, no other may use it. */
    public FilterSpec singleThreaded() {
        return new FilterSpec(size, hasher, clock, true, pin);
    }

    /**
     * For providers: records how a variant sized this spec, so that it gives the same shape in a release that sizes
     * differently. Changing the keys, the rate or an option drops the record.
     */
    public FilterSpec withLayout(String variant, Map<String, Long> layout) {
        return new FilterSpec(size, hasher, clock, singleThreaded, new Pin(variant, layout));
    }

    /** For providers: returns what {@link #withLayout} recorded for this variant, or an empty map. */
    public Map<String, Long> layout(String variant) {
        return pin.variant().equals(variant) ? Collections.unmodifiableMap(new TreeMap<>(pin.layout())) : Map.of();
    }

    /** Returns the number of distinct keys to plan for. */
    public long keys() {
        return size.keys();
    }

    /**
     * Returns the target false-positive rate, or NaN if the spec has a memory budget instead. The rate that the budget
     * allows is then in {@link FilterPlan#spec()}.
     */
    public double targetFpr() {
        return size.fpr();
    }

    /** Returns the budget given to {@link #ofBytes}, if any. */
    public OptionalLong maxBytes() {
        return size.maxBytes() == 0 ? OptionalLong.empty() : OptionalLong.of(size.maxBytes());
    }

    /** Returns the number of keys to grow to, which is {@link #keys()} unless {@link #withMaxKeys} raised it. */
    public long maxKeys() {
        return Math.max(size.keys(), size.maxKeys());
    }

    /** Returns the options, sorted by name. */
    public Map<String, String> options() {
        return size.options();
    }

    /** Returns the hasher. */
    public KeyHasher hasher() {
        return hasher;
    }

    /** Returns the key form, which is {@link KeyForm#NONE} unless one was declared or loaded. */
    public KeyForm keyForm() {
        return hasher.keyForm();
    }

    /** Returns the time source: the system's unless {@link #withClock} set another. */
    public InstantSource clock() {
        return clock;
    }

    /** Tells whether {@link #singleThreaded()} was asked for. */
    public boolean isSingleThreaded() {
        return singleThreaded;
    }

    static FilterSpec restore(SpecFields saved) {
        return new FilterSpec(
                saved.size(),
                new KeyHasher(saved.function(), saved.form()),
                InstantSource.system(),
                saved.singleThreaded(),
                saved.pin());
    }

    private static FilterSpec fresh(Size size) {
        return new FilterSpec(size, KeyHasher.random(), InstantSource.system(), false, Pin.NONE);
    }

    private FilterSpec sized(Size newSize) {
        return new FilterSpec(newSize, hasher, clock, singleThreaded, Pin.NONE);
    }

    private Object writeReplace() throws ObjectStreamException {
        if (hasher.function.isKeyed()) {
            throw new NotSerializableException(
                    "the spec has a hash secret from KeyHasher.keyed, which is never written."
                            + " Use toBytes() and FilterSpec.fromBytes(bytes, secret), or the default hasher.");
        }
        return new SerialForm(toBytes(), Clocks.toSerialize(clock));
    }

    private void readObject(ObjectInputStream in) throws InvalidObjectException {
        throw new InvalidObjectException("a FilterSpec is read only from its serial form");
    }

    private static final class SerialForm implements Serializable {
        private static final long serialVersionUID = 1;

        private final byte[] bytes;
        private final @Nullable InstantSource clock;

        SerialForm(byte[] bytes, @Nullable InstantSource clock) {
            this.bytes = bytes;
            this.clock = clock;
        }

        private Object readResolve() throws InvalidObjectException {
            try {
                FilterSpec spec = fromBytes(Objects.requireNonNullElse(bytes, new byte[0]));
                return clock == null ? spec : spec.withClock(clock);
            } catch (IllegalArgumentException e) {
                throw new InvalidObjectException(e.getMessage());
            }
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FilterSpec that
                && size.equals(that.size)
                && hasher.equals(that.hasher)
                && keyForm().equals(that.keyForm())
                && clock.equals(that.clock)
                && singleThreaded == that.singleThreaded;
    }

    @Override
    public int hashCode() {
        return Objects.hash(size, hasher, clock, singleThreaded);
    }

    @Override
    public String toString() {
        return "FilterSpec[keys=" + size.keys()
                + (size.maxBytes() == 0 ? ", targetFpr=" + size.fpr() : ", maxBytes=" + size.maxBytes())
                + (maxKeys() > size.keys() ? ", maxKeys=" + size.maxKeys() : "")
                + (size.options().isEmpty() ? "" : ", options=" + size.options())
                + ", hasher=" + hasher
                + (keyForm().equals(KeyForm.NONE) ? "" : ", keyForm=" + keyForm())
                + (singleThreaded ? ", singleThreaded" : "") + "]";
    }
}
