package io.tamis.bench.compare.run;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.contender.ProviderContender;
import io.tamis.bench.compare.peers.Peers;
import io.tamis.bench.plan.Variants;
import io.tamis.spi.FilterRegistry;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Every contender that is installed, by name. A forked JVM finds the same ones from the same plugin jars. */
public final class Contenders {
    private final List<Path> plugins;
    private final FilterRegistry registry;

    private final Variants variants;

    /** The providers of a registry, and the peers. The jars are those a forked JVM needs to find the providers. */
    public Contenders(FilterRegistry registry, List<Path> plugins) {
        this.plugins = plugins.stream().map(Path::toAbsolutePath).toList();
        this.registry = registry;
        this.variants = new Variants(registry);
    }

    /** The providers on the class path and in these jars, and the peers. */
    public static Contenders installed(List<Path> plugins) {
        URL[] urls = plugins.stream().map(Contenders::url).toArray(URL[]::new);
        return new Contenders(FilterRegistry.of(new URLClassLoader(urls, Contenders.class.getClassLoader())), plugins);
    }

    public List<Path> plugins() {
        return plugins;
    }

    public FilterRegistry registry() {
        return registry;
    }

    /** Providers that could not be loaded, a line each. */
    public List<String> problems() {
        return variants.problems();
    }

    /**
     * The contender with this name, which for a variant may carry options: {@code name:option=value}.
     *
     * @throws IllegalArgumentException listing the known names, if there is none
     */
    public Contender named(String name) {
        return Peers.find(name).orElseGet(() -> new ProviderContender(variants.named(name)));
    }

    /**
     * The contenders of a run.
     *
     * @param names of variants, or none for every provider. A provider's name brings its presets too.
     * @param peers names of peers, or one of {@code all}, {@code default} and {@code none}; empty means the default
     * @throws IllegalArgumentException listing the known names, if one is unknown
     */
    public List<Contender> select(List<String> names, Collection<String> peers) {
        Set<Contender> chosen = new LinkedHashSet<>();
        variants.select(names).forEach(variant -> chosen.add(new ProviderContender(variant)));
        for (String name : peers.isEmpty() ? List.of("default") : peers) {
            switch (name) {
                case "all" -> chosen.addAll(Peers.all());
                case "default" -> chosen.addAll(Peers.defaults());
                case "none" -> {}
                default -> chosen.add(Peers.find(name).orElseThrow(() -> unknownPeer(name)));
            }
        }
        return List.copyOf(chosen);
    }

    private static IllegalArgumentException unknownPeer(String name) {
        return new IllegalArgumentException("unknown peer \"" + name + "\". Known: "
                + Peers.all().stream().map(Contender::name).collect(Collectors.joining(", ")));
    }

    private static URL url(Path jar) {
        try {
            return jar.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new IllegalArgumentException("cannot load the plugin " + jar + ": " + e.getMessage(), e);
        }
    }
}
