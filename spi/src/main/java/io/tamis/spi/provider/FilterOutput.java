package io.tamis.spi.provider;

import io.tamis.spi.FilterSpec;
import java.io.IOException;
import java.util.List;

/** Where a provider writes a filter. Use it on the calling thread, and only until {@code write} returns. */
@FunctionalInterface
public interface FilterOutput {
    /**
     * Writes the filter's spec, with its layout pinned, and the words of all sections in order. It is called once,
     * under whatever lock keeps them consistent. The words of a lock-free filter may change meanwhile.
     */
    void write(FilterSpec spec, List<Words> payload) throws IOException;
}
