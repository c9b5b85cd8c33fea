/** The contract of a membership filter, key hashing, filter files and the gate. */
@SuppressWarnings("module") // the modules that may read the internal packages are built later
module io.tamis.spi {
    requires static org.jspecify;
    requires static jdk.management;
    requires com.dynatrace.hash4j;

    exports io.tamis.spi;
    exports io.tamis.spi.provider;
    exports io.tamis.spi.internal.file to
            io.tamis.journal;
    exports io.tamis.spi.internal.gate to
            io.tamis.journal,
            io.tamis.micrometer,
            io.tamis.spring;
    exports io.tamis.spi.internal.table to
            io.tamis.bloom,
            io.tamis.counting,
            io.tamis.cuckoo,
            io.tamis.fuse,
            io.tamis.journal,
            io.tamis.quotient,
            io.tamis.ribbon,
            io.tamis.scalable,
            io.tamis.tck;

    opens io.tamis.spi.provider to
            io.tamis.tck;
    opens io.tamis.spi.internal.sync to
            io.tamis.tck;

    uses io.tamis.spi.FilterProvider;
    uses io.tamis.spi.internal.gate.Transactions;
}
