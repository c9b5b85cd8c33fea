/** Bloom filters: the classic one, one with patterns of bits, and Parquet's split blocks. */
module io.tamis.bloom {
    requires static org.jspecify;
    requires transitive io.tamis.spi;

    exports io.tamis.bloom;

    provides io.tamis.spi.FilterProvider with
            io.tamis.bloom.BloomProvider,
            io.tamis.bloom.PatternProvider,
            io.tamis.bloom.BlockedProvider;
}
