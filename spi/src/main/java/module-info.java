/** The contract of a membership filter, key hashing, filter files and the gate. */
module io.tamis.spi {
    requires static org.jspecify;
    requires com.dynatrace.hash4j;

    exports io.tamis.spi;
    exports io.tamis.spi.provider;

    uses io.tamis.spi.FilterProvider;
}
