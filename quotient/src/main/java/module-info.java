/** The {@code quotient} variant. */
module io.tamis.quotient {
    requires static org.jspecify;
    requires transitive io.tamis.spi;

    exports io.tamis.quotient;

    provides io.tamis.spi.FilterProvider with
            io.tamis.quotient.QuotientProvider;
}
