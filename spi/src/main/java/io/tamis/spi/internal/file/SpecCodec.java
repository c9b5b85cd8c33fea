package io.tamis.spi.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyForm;
import io.tamis.spi.internal.hash.HashFunction;
import io.tamis.spi.internal.hash.HashFunction.Kind;
import java.nio.BufferOverflowException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/**
 * The bytes of a spec, which are also part of every filter file. Numbers are little-endian; a text is a u16 length and
 * that many bytes of UTF-8.
 *
 * <pre>
 * u8 version (1), u8 flags (1 = single-threaded, 2 = has a key form)
 * i64 keys, f64 target rate (NaN with a budget), i64 budget in bytes (0 = none), i64 most keys (0 = not set)
 * u8 hasher: 0 random (i64 k0, i64 k1), 1 keyed (i64 check), 2 XXH3, 3 XXH64, 4 external (text id)
 * u16 count of options, each: text name, text value
 * text variant whose layout is pinned, u16 count of its fields, each: text name, i64 value
 * if it has a key form: text type, u8 (1 = ignores case, 2 = NFC, 4 = keeps spaces)
 * </pre>
 */
public final class SpecCodec {
    private static final int VERSION = 1;
    private static final int SINGLE_THREADED = 1;
    private static final int HAS_FORM = 2;
    private static final int IGNORES_CASE = 1;
    private static final int NFC = 2;
    private static final int KEEPS_SPACES = 4;
    private static final int MAX_BYTES = 1 << 15;
    private static final int MAX_ENTRIES = 256;

    private SpecCodec() {}

    public static byte[] encode(SpecFields spec) {
        ByteBuffer out = ByteBuffer.allocate(MAX_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        SpecFields.Size size = spec.size();
        KeyForm form = spec.form();
        boolean hasForm = !form.equals(KeyForm.NONE);
        try {
            out.put((byte) VERSION)
                    .put((byte) ((spec.singleThreaded() ? SINGLE_THREADED : 0) | (hasForm ? HAS_FORM : 0)));
            out.putLong(size.keys())
                    .putDouble(size.fpr())
                    .putLong(size.maxBytes())
                    .putLong(size.maxKeys());
            putFunction(out, spec.function());
            out.putShort(checkEntries(size.options().size()));
            size.options().forEach((name, value) -> putText(putText(out, name), value));
            putText(out, spec.pin().variant())
                    .putShort(checkEntries(spec.pin().layout().size()));
            new TreeMap<>(spec.pin().layout())
                    .forEach((name, value) -> putText(out, name).putLong(value));
            if (hasForm) {
                putText(out, form.type().orElse("")).put((byte) ((form.ignoresCase() ? IGNORES_CASE : 0)
                        | (form.isNfc() ? NFC : 0)
                        | (form.keepsSpaces() ? KEEPS_SPACES : 0)));
            }
        } catch (BufferOverflowException e) {
            throw new IllegalArgumentException("the spec's options and hasher id take over " + MAX_BYTES + " bytes", e);
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    /**
     * Reads a spec. A keyed hasher comes back without its secret: it can be printed, but hashes only after {@link
     * SpecFields#unlock}.
     *
     * @throws IllegalArgumentException if the bytes are not a spec
     */
    public static SpecFields decode(byte[] bytes) {
        if (bytes.length > MAX_BYTES) {
            throw new IllegalArgumentException("not a filter spec: it has more than " + MAX_BYTES + " bytes");
        }
        ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        try {
            SpecFields spec = read(in);
            if (in.hasRemaining()) {
                throw new IllegalArgumentException("not a filter spec: bytes follow its end");
            }
            return spec;
        } catch (BufferUnderflowException e) {
            throw new IllegalArgumentException("not a filter spec: it is cut off", e);
        }
    }

    /** Returns a spec as a file has it. Threading is the reader's choice, and the key form has fields of its own there. */
    static byte[] encodeForFile(FilterSpec spec) {
        if (!spec.isSingleThreaded() && spec.keyForm().equals(KeyForm.NONE)) {
            return spec.toBytes();
        }
        SpecFields all = decode(spec.toBytes());
        return encode(new SpecFields(all.size(), all.function(), KeyForm.NONE, false, all.pin()));
    }

    private static SpecFields read(ByteBuffer in) {
        int version = Byte.toUnsignedInt(in.get());
        int flags = Byte.toUnsignedInt(in.get());
        if (version != VERSION || flags > (SINGLE_THREADED | HAS_FORM)) {
            throw new IllegalArgumentException("not a filter spec, or one from a newer Tamis: version " + version
                    + " with flags " + flags + ", where this one reads version " + VERSION);
        }
        long keys = in.getLong();
        double fpr = in.getDouble();
        long maxBytes = in.getLong();
        long maxKeys = in.getLong();
        HashFunction function = getFunction(in);
        Map<String, String> options = new TreeMap<>();
        for (int left = checkEntries(Short.toUnsignedInt(in.getShort())); left > 0; left--) {
            options.put(getName(in), getText(in));
        }
        String variant = getName(in);
        Map<String, Long> layout = new TreeMap<>();
        for (int left = checkEntries(Short.toUnsignedInt(in.getShort())); left > 0; left--) {
            layout.put(getName(in), in.getLong());
        }
        return new SpecFields(
                new SpecFields.Size(keys, fpr, maxBytes, maxKeys, options),
                function,
                (flags & HAS_FORM) == 0 ? KeyForm.NONE : getForm(in),
                (flags & SINGLE_THREADED) != 0,
                new SpecFields.Pin(variant, layout));
    }

    private static KeyForm getForm(ByteBuffer in) {
        String type = getText(in);
        int steps = Byte.toUnsignedInt(in.get());
        if (steps > (IGNORES_CASE | NFC | KEEPS_SPACES)) {
            throw new IllegalArgumentException("the key form " + steps + " is unknown to this version of Tamis");
        }
        return FormFields.form(type, (steps & IGNORES_CASE) != 0, (steps & NFC) != 0, (steps & KEEPS_SPACES) != 0);
    }

    private static void putFunction(ByteBuffer out, HashFunction function) {
        switch (function.kind()) {
            case RANDOM -> out.put((byte) 0).putLong(function.k0()).putLong(function.k1());
            case KEYED, LOCKED -> out.put((byte) 1).putLong(function.check());
            case FAST -> out.put((byte) 2);
            case XXH64 -> out.put((byte) 3);
            case EXTERNAL -> putText(out.put((byte) 4), function.id());
        }
    }

    private static HashFunction getFunction(ByteBuffer in) {
        byte code = in.get();
        return switch (code) {
            case 0 -> new HashFunction(Kind.RANDOM, in.getLong(), in.getLong(), 0, "");
            case 1 -> new HashFunction(Kind.LOCKED, 0, 0, in.getLong(), "");
            case 2 -> HashFunction.FAST;
            case 3 -> HashFunction.XXH64;
            case 4 -> HashFunction.external(getText(in));
            default -> throw new IllegalArgumentException("hasher " + code + " is unknown to this version of Tamis");
        };
    }

    private static short checkEntries(int count) {
        if (count > MAX_ENTRIES) {
            throw new IllegalArgumentException(
                    "a spec has at most " + MAX_ENTRIES + " options and as many layout fields, not " + count);
        }
        return (short) count;
    }

    /** Thousands of small filters then share their names. */
    private static String getName(ByteBuffer in) {
        return getText(in).intern();
    }

    static ByteBuffer putText(ByteBuffer out, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return out.putShort((short) bytes.length).put(bytes);
    }

    static String getText(ByteBuffer in) {
        byte[] bytes = new byte[Short.toUnsignedInt(in.getShort())];
        in.get(bytes);
        return new String(bytes, UTF_8);
    }
}
