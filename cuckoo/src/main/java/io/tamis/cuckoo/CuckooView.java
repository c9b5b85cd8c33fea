package io.tamis.cuckoo;

import io.tamis.spi.internal.table.FrozenFilter;

/** A frozen filter whose table has a {@link DirectLookup}. */
final class CuckooView extends FrozenFilter {
    private final DirectLookup direct;

    CuckooView(CuckooTable table, boolean sharesEntries, DirectLookup direct) {
        super(table, sharesEntries);
        this.direct = direct;
    }

    @Override
    public boolean mightContain(long key) {
        return direct.matches(hasher().hash(key)) != 0;
    }

    @Override
    public boolean mightContainHash(long hash) {
        return direct.matches(hash) != 0;
    }
}
