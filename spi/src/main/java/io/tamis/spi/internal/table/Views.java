package io.tamis.spi.internal.table;

import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.provider.FilterOutput;
import io.tamis.spi.provider.FilterTable;
import io.tamis.spi.provider.Shape;
import java.io.IOException;

/** What our own code may do with a filter, and its users may not. */
public final class Views {
    private Views() {}

    /** Tells a new filter which provider made it, and returns it. */
    public static <V extends TableView> V own(V view, FilterProvider provider) {
        view.provider = provider;
        return view;
    }

    /** Wraps a table that no longer changes. */
    public static TableView frozen(FilterTable table, boolean sharesEntries) {
        return table instanceof FrozenFilter.Source source
                ? source.frozen(sharesEntries)
                : new FrozenFilter(table, sharesEntries);
    }

    /** Gives a live filter that was just loaded the mark of its file, and returns it. */
    public static LiveView loaded(LiveView view, boolean sharesEntries) {
        view.noteMerged(sharesEntries);
        return view;
    }

    // The three steps of addIfAbsent. A journal takes the first before it logs, and the others when it applies its log.

    /** Throws {@link FilterFullException} if the filter is too full for {@code addIfAbsent}. */
    public static void checkRoom(MembershipFilter filter) {
        if (filter instanceof LiveView live) {
            live.checkRoom();
        }
    }

    /** Makes a deletable filter refuse removes. */
    public static void markSharesEntries(MembershipFilter filter) {
        if (filter instanceof LiveView live) {
            live.markSharesEntries();
        }
    }

    public static boolean insertIfAbsent(MembershipFilter filter, long hash) {
        return filter instanceof LiveView live ? live.insertIfAbsent(hash) : filter.addHashIfAbsent(hash);
    }

    public static Shape shapeOf(TableView view) {
        return view.presentShape();
    }

    /** Runs a reader that copies the table, as a save or a merge does. */
    public static <R, E extends Exception> R withSnapshot(TableView view, TableView.Reader<R, E> reader) throws E {
        return view.withSnapshot(reader);
    }

    public static void write(TableView view, FilterOutput output) throws IOException {
        view.withSnapshot(table -> {
            output.write(TableView.pinnedSpec(table.shape()), table.payload());
            return table;
        });
    }
}
