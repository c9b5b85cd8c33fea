package io.tamis.spi.internal.file;

import io.tamis.spi.KeyForm;
import io.tamis.spi.internal.hash.HashFunction;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What is saved of a spec: all of it but its clock. */
public record SpecFields(Size size, HashFunction function, KeyForm form, boolean singleThreaded, Pin pin) {
    /** All that sizing reads. Either the rate is NaN or {@code maxBytes} is 0; {@code maxKeys} is 0 if not set. */
    public record Size(long keys, double fpr, long maxBytes, long maxKeys, Map<String, String> options) {
        public Size {
            if (keys < 0 || maxKeys < 0) {
                throw new IllegalArgumentException(
                        "the number of keys must be 0 or more, but was " + Math.min(keys, maxKeys));
            }
            if (maxBytes != 0) {
                checkBudget(maxBytes);
                fpr = Double.NaN;
            } else if (!(fpr > 0 && fpr < 1)) {
                throw new IllegalArgumentException(
                        "the false-positive rate must be between 0 and 1, both excluded (0.01 is 1%), but was " + fpr);
            }
            options = options.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(options));
        }

        public static long checkBudget(long bytes) {
            if (bytes < 1) {
                throw new IllegalArgumentException("the memory budget must be 1 byte or more, but was " + bytes);
            }
            return bytes;
        }
    }

    /** The outcome of sizing for one variant. */
    public record Pin(String variant, Map<String, Long> layout) {
        public static final Pin NONE = new Pin("", Map.of());

        /** Every filter keeps its spec, so this must be small. */
        public Pin {
            layout = Map.copyOf(layout);
        }
    }

    SpecFields withForm(KeyForm other) {
        return new SpecFields(size, function, other, singleThreaded, pin);
    }

    /** Gives a keyed function its secret. See {@link HashFunction#unlock}. */
    public SpecFields unlock(byte @Nullable [] secret) {
        return new SpecFields(size, function.unlock(secret), form, singleThreaded, pin);
    }
}
