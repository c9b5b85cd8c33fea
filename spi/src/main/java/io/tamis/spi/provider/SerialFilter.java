package io.tamis.spi.provider;

import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterView;
import io.tamis.spi.internal.table.SerialView;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Reads the filters that version 0.1.0 serialized, whose streams name this class. */
final class SerialFilter implements Serializable {
    private static final long serialVersionUID = 1;

    private transient @Nullable FilterView filter;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        filter = SerialView.read(in, FilterFiles.reader());
    }

    private @Nullable Object readResolve() {
        return filter;
    }
}
