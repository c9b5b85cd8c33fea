package io.tamis.bench.plan;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Needs;
import io.tamis.spi.DeletableFilter;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyForm;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.MergeableFilter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The dependency and the Java lines that give a user the planned filter. */
final class Snippets {
    private static final Map<String, Class<?>> CONTRACTS = Map.of(
            ContenderInfo.DELETE,
            DeletableFilter.class,
            ContenderInfo.MERGE,
            MergeableFilter.class,
            ContenderInfo.EXPIRE,
            ExpiringFilter.class);

    /** What differs between workloads of one job, as source text. The calculator fills it in by itself. */
    record Blanks(String size, String keyType, String key, String sharding) {}

    private Snippets() {}

    static String maven(Sizer sizer, String tamisVersion) {
        List<String> parts = List.of(
                sizer.coordinates.replace("&", "&amp;").replace("<", "&lt;").split(":", -1));
        String version = parts.get(0).equals("io.tamis")
                ? tamisVersion
                : Optional.ofNullable(sizer.installed)
                        .map(variant ->
                                variant.provider().getClass().getPackage().getImplementationVersion())
                        .orElse("VERSION");
        return """
                <dependency>
                  <groupId>%s</groupId>
                  <artifactId>%s</artifactId>
                  <version>%s</version>
                </dependency>""".formatted(
                parts.get(0), parts.get(Math.min(1, parts.size() - 1)), parts.size() > 2 ? parts.get(2) : version);
    }

    static String java(Candidate candidate, Ranking ranking) {
        FilterSpec spec = candidate.sizing().spec();
        Needs needs = ranking.question.needs();
        String size = (spec.maxBytes().isPresent()
                        ? "ofBytes(" + literal(spec.keys()) + ", "
                                + literal(spec.maxBytes().getAsLong())
                        : "of(" + literal(spec.keys()) + ", " + Prose.exact(spec.targetFpr()))
                + ")" + (spec.maxKeys() > spec.keys() ? ".withMaxKeys(" + literal(spec.maxKeys()) + ")" : "");
        long shards = candidate.sizing().shards();
        boolean text = needs.keyBytes() > 0 || ranking.timings.plainKeyBytes() != 0;
        return java(
                candidate.sizer(),
                needs,
                spec.options(),
                new Blanks(
                        size,
                        text ? "string" : "long",
                        text ? "\"key\"" : "42L",
                        shards > 1 ? sharding(Long.toString(shards)) : ""));
    }

    /** The filters must not use the hash that picks the shard, or its bits would be wasted in them. */
    static String sharding(String shards) {
        return "// Make " + shards + " of these. A key belongs to the shard Math.floorMod(KeyHasher.xxh64().hash(key), "
                + shards + ").\n";
    }

    static String java(Sizer sizer, Needs needs, Map<String, String> options, Blanks blanks) {
        String name = literal(sizer.variant);
        StringBuilder spec = new StringBuilder(blanks.sharding() + "FilterSpec spec = FilterSpec." + blanks.size());
        options.forEach((option, value) -> spec.append(".withOption(" + literal(option) + ", " + literal(value) + ")"));
        spec.append((needs.fastHash() ? ".withHasher(KeyHasher.fast())" : "") + "\n        .withKeyForm(KeyForm.of(\""
                + blanks.keyType() + "\")); // the type of your keys\n");
        if (needs.frozen() && needs.capabilities().isEmpty()) {
            return imports(needs, FilterBuilder.class, FilterView.class) + spec
                    + "FilterBuilder builder = Filters.builder(" + name + ", spec);\n" + "builder.add(" + blanks.key()
                    + ");\n" + "FilterView filter = builder.build();";
        }
        List<Class<?>> contracts = needs.capabilities().stream()
                .filter(CONTRACTS::containsKey)
                .<Class<?>>map(CONTRACTS::get)
                .toList();
        Variant installed = sizer.installed;
        Class<?> type = switch (contracts.size()) {
            case 0 -> MembershipFilter.class;
            case 1 -> contracts.get(0);
            default ->
                installed == null ? contracts.get(0) : installed.provider().filterType();
        };
        return imports(needs, type) + spec + type.getSimpleName() + " filter = Filters.create(" + name + ", spec"
                + (contracts.isEmpty() ? "" : ", " + type.getSimpleName() + ".class") + ");";
    }

    private static String imports(Needs needs, Class<?>... types) {
        List<Class<?>> all = new ArrayList<>(List.of(FilterSpec.class, Filters.class, KeyForm.class));
        Collections.addAll(all, types);
        if (needs.fastHash()) {
            all.add(KeyHasher.class);
        }
        return all.stream()
                .map(type -> "import " + type.getName().replace('$', '.') + ";\n")
                .sorted()
                .collect(Collectors.joining("", "", "\n"));
    }

    private static String literal(long number) {
        return String.format(Locale.ROOT, "%,d", number).replace(',', '_') + (number > Integer.MAX_VALUE ? "L" : "");
    }

    private static String literal(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
