/** The filter contract as jqwik properties. See {@link io.tamis.tck.FilterContract}. */
module io.tamis.tck {
    requires transitive io.tamis.spi;
    requires net.jqwik.api;
    requires org.assertj.core;
    requires java.management;
    requires static org.jspecify;

    exports io.tamis.tck;

    // The test engine calls the properties and creates the hooks by reflection.
    opens io.tamis.tck;
}
