/** A filter that survives a crash and is shared between processes, and its journal in a folder. */
@SuppressWarnings("module") // the modules that may read the internal package are built later
module io.tamis.journal {
    requires static org.jspecify;
    requires transitive io.tamis.spi;

    exports io.tamis.journal;
    exports io.tamis.journal.internal to
            io.tamis.redis,
            io.tamis.spring;
}
