/** The {@code fuse} variant. */
module io.tamis.fuse {
    requires static org.jspecify;
    requires transitive io.tamis.spi;

    exports io.tamis.fuse;

    provides io.tamis.spi.FilterProvider with
            io.tamis.fuse.FuseProvider;
}
