package io.tamis.spi.internal.table;

import io.tamis.spi.provider.Words;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Optional;

/**
 * Chooses between vector code and its scalar twin, which give the same bits. Vector code runs if the JVM was started
 * with {@code --add-modules jdk.incubator.vector}, has a compiler that turns it into vector instructions, and the
 * processor has integer vectors of 256 bits or more. {@code -Dtamis.kernel=scalar} turns it off.
 */
public final class Kernels {
    private static final int MIN_VECTOR_BITS = 256;
    private static final Optional<Module> VECTOR_MODULE = ModuleLayer.boot().findModule("jdk.incubator.vector");

    /** Narrower instruction sets have no 64-bit multiply, and emulating it loses to scalar code. */
    private static final int MULTIPLYING_BITS = 512;

    /** 4 MiB. */
    private static final int CACHED_WORDS = 1 << 19;

    private static final int VECTOR_BITS = vectorBits();

    private static volatile boolean vector = wantsVectors();

    private Kernels() {}

    /** Returns {@code "vector"} or {@code "scalar"}: the kernels that this JVM runs. */
    public static String name() {
        return vector ? "vector" : "scalar";
    }

    /** Tells whether this JVM and processor call for the vector kernels. {@link #name} tells whether they have loaded. */
    public static boolean wantsVectors() {
        return VECTOR_BITS >= MIN_VECTOR_BITS;
    }

    /** Tells whether a loop that mostly multiplies {@code long}s should use vectors. */
    public static boolean multipliesLongs() {
        return VECTOR_BITS >= MULTIPLYING_BITS;
    }

    /** Tells whether a table is small enough that its instructions cost more than its cache misses. */
    public static boolean staysInCache(Words words) {
        return words.length() <= CACHED_WORDS;
    }

    /**
     * Returns a new instance of a vector kernel where that is worthwhile, and else the scalar one.
     *
     * @param caller the lookup of the scalar kernel's own class
     * @param simpleName a subclass of it in the same package, with a constructor that takes nothing
     */
    @SuppressWarnings("unchecked") // checked against the class of the scalar kernel
    public static <K> K load(MethodHandles.Lookup caller, String simpleName, K scalar) {
        if (!vector) {
            return scalar;
        }
        try {
            // No module requires the incubator, which would make javac warn in every build that uses it.
            caller.findVirtual(Module.class, "addReads", MethodType.methodType(Module.class, Module.class))
                    .invoke(caller.lookupClass().getModule(), VECTOR_MODULE.orElseThrow());
            Class<?> kernel = caller.findClass(caller.lookupClass().getPackageName() + "." + simpleName);
            Object instance = caller.findConstructor(kernel, MethodType.methodType(void.class))
                    .invoke();
            return (K) scalar.getClass().cast(instance);
        } catch (VirtualMachineError e) {
            throw e;
        } catch (Throwable unusable) {
            vector = false;
            return scalar;
        }
    }

    /**
     * Returns a handle to the caller's static method of this name: one vector loop, with no helper that takes or returns a
     * vector. Keep the handle in an instance field, which the JIT compiler takes for no constant, so that the loop is
     * compiled on its own. Inlined deep in a caller or beside other loops, Java 17 may turn its vectors into objects, and
     * it then runs several times slower than scalar code.
     */
    public static MethodHandle loop(MethodHandles.Lookup caller, String name) {
        try {
            for (Method method : caller.lookupClass().getDeclaredMethods()) {
                if (method.getName().equals(name) && Modifier.isStatic(method.getModifiers())) {
                    return caller.unreflect(method);
                }
            }
            throw new NoSuchMethodException(name);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(caller.lookupClass().getName() + " has no loop " + name, e);
        }
    }

    /** Returns what a {@link #loop} threw, to be thrown on. Errors it throws itself. */
    public static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException exception ? exception : new IllegalStateException(thrown);
    }

    /** Returns the width of the vectors that are worth using, or 0. */
    private static int vectorBits() {
        if (VECTOR_MODULE.isEmpty() || "scalar".equals(System.getProperty("tamis.kernel")) || !Compilers.vectorize()) {
            return 0;
        }
        try {
            Class<?> shapes = Class.forName("jdk.incubator.vector.VectorShape");
            Object preferred = shapes.getMethod("preferredShape").invoke(null);
            return (Integer) shapes.getMethod("vectorBitSize").invoke(preferred);
        } catch (ReflectiveOperationException | LinkageError unusable) {
            return 0;
        }
    }
}
