/** The {@code cuckoo} variant: a filter that deletes, merges and grows. */
module io.tamis.cuckoo {
    requires transitive io.tamis.spi;
    requires static org.jspecify;

    exports io.tamis.cuckoo;

    provides io.tamis.spi.FilterProvider with
            io.tamis.cuckoo.CuckooProvider;
}
