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
import java.util.List;

/**
 * The serial form of every filter and view: whether it is live, whether it is single-threaded, and then the bytes of
 * its file. It is read with all the checks of a file.
 */
public final class SerialView implements Serializable {
    private static final long serialVersionUID = 1;

    private transient FilterView filter;

    SerialView(FilterView filter) throws NotSerializableException {
        try {
            FilterSpec.fromBytes(filter.spec().toBytes());
        } catch (IllegalArgumentException needsSecret) {
            throw new NotSerializableException(filter.variant() + ": the filter has a hash secret from KeyHasher.keyed,"
                    + " which is never written. Use FilterFiles.toBytes(filter) and"
                    + " FilterFiles.reader().secret(secret).fromBytes(bytes), or the default hasher.");
        }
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
        filter = read(in, FilterFiles.reader());
    }

    public static FilterView read(ObjectInputStream in, FilterFiles.Reader settings) throws IOException {
        FilterFiles.Reader reader = in.readBoolean() ? settings : settings.frozen();
        return (in.readBoolean() ? reader.singleThreaded() : reader).load(in);
    }

    private Object readResolve() {
        return filter;
    }
}
