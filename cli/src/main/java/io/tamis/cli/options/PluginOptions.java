package io.tamis.cli.options;

import io.tamis.cli.console.Console;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterRegistry;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The mixin of every command that uses variants: the installed ones, and those that {@code --plugin} adds. */
public final class PluginOptions {
    private static final String SERVICE_FILE = "META-INF/services/" + FilterProvider.class.getName();

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec command;

    @Option(
            names = "--plugin",
            paramLabel = "JAR",
            order = 200,
            description = "A jar with more variants. Repeat it for more, and for the jars that they need.")
    List<Path> jars = new ArrayList<>();

    private @Nullable FilterRegistry registry;

    /** The jars as absolute paths, for the class path of another JVM. */
    public List<Path> jars() {
        return jars.stream()
                .map(jar -> jar.toAbsolutePath().normalize())
                .distinct()
                .toList();
    }

    /** Every variant that loads. The first call warns of those that don't. */
    public FilterRegistry registry() throws IOException {
        if (registry == null) {
            registry = FilterRegistry.of(loader());
            registry.problems().values().forEach(Console.of(command)::warn);
        }
        return registry;
    }

    /** Never closed: a provider may load classes for as long as the command runs. */
    private ClassLoader loader() throws IOException {
        ClassLoader installed = PluginOptions.class.getClassLoader();
        if (jars.isEmpty()) {
            return installed;
        }
        boolean anyProvider = false;
        for (Path jar : jars) {
            anyProvider |= hasProvider(jar);
        }
        if (!anyProvider) {
            throw new IOException(jars.get(0) + " provides no variant: it lacks the file " + SERVICE_FILE + ".");
        }
        List<URL> urls = new ArrayList<>();
        for (Path jar : jars()) {
            urls.add(jar.toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), installed);
    }

    private static boolean hasProvider(Path jar) throws IOException {
        jar.getFileSystem().provider().checkAccess(jar, AccessMode.READ);
        if (Files.isDirectory(jar)) {
            return Files.exists(jar.resolve(SERVICE_FILE));
        }
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.getEntry(SERVICE_FILE) != null;
        } catch (ZipException e) {
            throw new IOException(jar + " is not a jar file. --plugin takes the jar that a provider's build makes.", e);
        }
    }
}
