package io.tamis.spi.internal.sync;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Gives atomic access to a field, where an atomic object would cost a hot path one more load. */
public final class Fields {
    private Fields() {}

    /** Returns a handle to a field of the lookup's own class. */
    public static VarHandle handle(MethodHandles.Lookup owner, String name, Class<?> type) {
        try {
            return owner.findVarHandle(owner.lookupClass(), name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(owner.lookupClass().getName() + " has no field " + name, e);
        }
    }
}
