package io.tamis.spi.internal.table;

import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterRegistry;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.MembershipFilter;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The serial form of every filter and view: the caller's clock, whether it is live, whether it is single-threaded, and then the bytes of
 * its file. It is read with all the checks of a file.
 */
public final class SerialView implements Serializable {
    private static final long serialVersionUID = 1;

    private final @Nullable InstantSource clock;
    private transient FilterView filter;

    SerialView(FilterView filter) throws NotSerializableException {
        try {
            FilterSpec.fromBytes(filter.spec().toBytes());
        } catch (IllegalArgumentException needsSecret) {
            throw new NotSerializableException(filter.variant() + ": the filter has a hash secret from KeyHasher.keyed,"
                    + " which is never written. Use FilterFiles.toBytes(filter) and"
                    + " FilterFiles.reader().secret(secret).fromBytes(bytes), or the default hasher.");
        }
        FilterSpec spec = filter.spec();
        this.clock = Clocks.isNeeded(filter.filterProvider(), spec) ? Clocks.toSerialize(spec.clock()) : null;
        this.filter = filter;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeBoolean(filter instanceof MembershipFilter);
        out.writeBoolean(filter.spec().isSingleThreaded());
        FilterFiles.writer()
                .registry(FilterRegistry.of(List.of(filter.filterProvider())))
                .save(filter, out);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        filter = read(
                in, clock == null ? FilterFiles.reader() : FilterFiles.reader().clock(clock));
    }

    public static FilterView read(ObjectInputStream in, FilterFiles.Reader settings) throws IOException {
        FilterFiles.Reader reader = in.readBoolean() ? settings : settings.frozen();
        return (in.readBoolean() ? reader.singleThreaded() : reader).load(in);
    }

    private Object readResolve() {
        return filter;
    }
}
