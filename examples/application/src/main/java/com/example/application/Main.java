package com.example.application;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyEncoder;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Puts one tenant's rows in every installed variant, then asks for them and for another tenant's. */
public final class Main {
    private static final int COUNT = 100_000;

    record Row(String tenant, long id) {}

    /** The field of fixed length goes first, so that no two rows give the same bytes. */
    private static final KeyEncoder<Row> ROW = row -> {
        byte[] tenant = row.tenant().getBytes(UTF_8);
        return ByteBuffer.allocate(Long.BYTES + tenant.length).putLong(row.id()).put(tenant).array();
    };

    private Main() {}

    public static void main(String[] args) {
        FilterSpec spec = FilterSpec.of(COUNT, 0.01);
        for (FilterProvider provider : Filters.providers()) {
            FilterBuilder builder = Filters.builder(provider.name(), spec);
            rowsOf("acme").forEach(row -> builder.add(row, ROW));
            FilterView filter = builder.build();

            long found = rowsOf("acme").filter(filter.asPredicate(ROW)).count();
            long falsePositives = rowsOf("globex").filter(filter.asPredicate(ROW)).count();

            System.out.printf(
                    Locale.ROOT,
                    "%-12s from module %-18s %5.1f bits a key, %d lost, %.2f%% false positives%n",
                    provider.name(),
                    provider.getClass().getModule().getName(),
                    (double) filter.stats().bits() / COUNT,
                    COUNT - found,
                    100.0 * falsePositives / COUNT);
        }
    }

    private static Stream<Row> rowsOf(String tenant) {
        return LongStream.range(0, COUNT).mapToObj(id -> new Row(tenant, id));
    }
}
