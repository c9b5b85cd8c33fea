/** Classic and split-block Bloom filters. */
module io.tamis.bloom {
    requires static org.jspecify;
    requires transitive io.tamis.spi;

    exports io.tamis.bloom;

    provides io.tamis.spi.FilterProvider with
            io.tamis.bloom.BloomProvider,
            io.tamis.bloom.BlockedProvider;
}
