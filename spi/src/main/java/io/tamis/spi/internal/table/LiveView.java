package io.tamis.spi.internal.table;

import io.tamis.spi.FilterView;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.provider.Shape;

/** What every live filter has, however it locks: the state that decides which calls it still takes. */
public abstract class LiveView extends TableView implements MembershipFilter {
    private boolean frozen;

    protected LiveView(Shape shape) {
        super(shape);
    }

    /** Throws {@link IllegalStateException} if the filter was frozen. */
    protected final void checkWritable() {
        if (frozen) {
            throw new IllegalStateException(variant() + ": the filter was frozen and takes no more writes.");
        }
    }

    @Override
    public final FilterView freeze() {
        return freeze(false);
    }

    final FilterView freeze(boolean sharesEntries) {
        frozen = true;
        FrozenFilter view = withTable(table -> new FrozenFilter(table, sharesEntries));
        view.provider = provider;
        return view;
    }
}
