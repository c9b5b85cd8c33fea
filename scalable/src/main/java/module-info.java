/** Layered Bloom filters: one that grows without a plan, and one that forgets. */
module io.tamis.scalable {
    requires static org.jspecify;
    requires transitive io.tamis.spi;

    exports io.tamis.scalable;

    provides io.tamis.spi.FilterProvider with
            io.tamis.scalable.ScalableProvider,
            io.tamis.scalable.WindowProvider;
}
