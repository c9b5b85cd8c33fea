/** A counting Bloom filter. */
module io.tamis.counting {
    requires static org.jspecify;
    requires transitive io.tamis.spi;

    exports io.tamis.counting;

    provides io.tamis.spi.FilterProvider with
            io.tamis.counting.CountingProvider;
}
