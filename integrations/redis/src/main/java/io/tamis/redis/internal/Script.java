package io.tamis.redis.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tamis.journal.internal.Store.Position;
import io.tamis.spi.NewerFormatException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Runs the steps of journal.lua on one journal's keys. The script is a constant: a name reaches it only within a key. */
final class Script {
    /** A word that says how a step ended, and the values that follow it from index 1. */
    record Reply(String status, List<?> values) {
        boolean isOk() {
            return status.equals("OK");
        }

        byte[] bytes(int index) {
            return (byte[]) Objects.requireNonNull(values.get(index), "the journal's keys were edited");
        }

        String text(int index) {
            return new String(bytes(index), UTF_8);
        }

        long number(int index) {
            return values.get(index) instanceof Long number ? number : Long.parseLong(text(index));
        }

        Position position() {
            return new Position(number(1), number(2), number(3));
        }
    }

    /** The script under a first line that declares its flags. Either line makes a replica or a cut-off primary refuse it. */
    private static final class Variant {
        final byte[] source;
        final byte[] sha;

        Variant(String firstLine) {
            try (InputStream in = Objects.requireNonNull(Script.class.getResourceAsStream("journal.lua"))) {
                source = (firstLine + "\n" + new String(in.readAllBytes(), UTF_8)).getBytes(UTF_8);
                sha = HexFormat.of()
                        .formatHex(MessageDigest.getInstance("SHA-1").digest(source))
                        .getBytes(UTF_8);
            } catch (IOException cause) {
                throw new UncheckedIOException(cause);
            } catch (NoSuchAlgorithmException impossible) {
                throw new AssertionError("every Java has SHA-1", impossible);
            }
        }
    }

    private static final Variant NEEDS_MEMORY = new Variant("#!lua");
    private static final Variant WITHOUT_MEMORY = new Variant("#!lua flags=allow-oom");
    private static final Set<String> STEPS_THAT_NEED_MEMORY = Set.of("append", "store");

    /** A cluster asks for patience while only some of the keys have moved to another node. */
    private static final int ATTEMPTS = 40;

    private static final long PAUSE_MILLIS = 25;

    private static final long MIN_LOG_BYTES = 4 << 20;

    private final Client client;
    private final String name;
    private final List<byte[]> keys;
    private final Durability durability;

    /** The size of the latest snapshot, for the message that names the memory that is needed. */
    volatile long snapshotBytes;

    Script(Client client, String name, boolean durable) {
        this.client = client;
        this.name = name;
        // A cluster places a key by the text from its first { to the next }. With the prefix that is never empty, and
        // the same for all three, whatever the name holds.
        this.keys = Stream.of("meta", "log", "snapshot")
                .map(part -> ("{tamis:" + name + "}:" + part).getBytes(UTF_8))
                .toList();
        this.durability = new Durability(client, keys.get(0), durable);
    }

    /** Runs a step. An argument is bytes, a position, or anything else as its text. */
    Reply run(String step, Object... arguments) throws IOException {
        List<?> values = retrying(step, arguments);
        Reply reply = new Reply(new String((byte[]) values.get(0), UTF_8), values);
        if (reply.status.equals("NEWER")) {
            throw new NewerFormatException(this + " has a newer format. Upgrade io.tamis:tamis-redis.");
        }
        return reply;
    }

    private List<?> retrying(String step, Object[] arguments) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                return evaluate(step, arguments);
            } catch (RuntimeException failure) {
                if (attempt == ATTEMPTS || !hasError(failure, "TRYAGAIN")) {
                    throw new IOException(this + ": " + explain(failure), failure);
                }
            }
            try {
                Thread.sleep(PAUSE_MILLIS);
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException(this + ": interrupted while its keys moved to another node.");
            }
        }
    }

    private List<?> evaluate(String step, Object[] arguments) {
        List<byte[]> encoded = new ArrayList<>();
        encode(step, encoded);
        encode(durability.keeps(), encoded);
        for (Object argument : arguments) {
            encode(argument, encoded);
        }
        Variant script = STEPS_THAT_NEED_MEMORY.contains(step) ? NEEDS_MEMORY : WITHOUT_MEMORY;
        try {
            return client.evalSha(script.sha, keys, encoded);
        } catch (RuntimeException failure) {
            if (!hasError(failure, "NOSCRIPT")) {
                throw failure;
            }
            return client.eval(script.source, keys, encoded);
        }
    }

    private static void encode(Object argument, List<byte[]> encoded) {
        if (argument instanceof Position at) {
            encode(at.term(), encoded);
            encode(at.number(), encoded);
            encode(at.time(), encoded);
        } else {
            encoded.add(
                    argument instanceof byte[] bytes
                            ? bytes
                            : argument.toString().getBytes(UTF_8));
        }
    }

    /** Tells whether the server answered with an error that starts like this. Clients wrap such an error in their own. */
    static boolean hasError(Throwable failure, String start) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause -> String.valueOf(cause.getMessage()).startsWith(start));
    }

    private String explain(RuntimeException failure) {
        if (hasError(failure, "OOM")) {
            long peak = 2 * snapshotBytes + 2 * Math.max(MIN_LOG_BYTES, snapshotBytes);
            long mebibytes = ((peak + peak / 8) >> 20) + 1;
            return "Redis is out of memory. This journal needs up to " + mebibytes + " MiB, for two snapshots and its"
                    + " log, beside all else that the server holds. Raise maxmemory.";
        }
        if (hasError(failure, "ERR Error compiling script")) {
            return "the server is older than Redis 7, which tamis-redis needs.";
        }
        if (hasError(failure, "NOPERM")
                || hasError(failure, "ERR The user executing")
                || hasError(failure, "ERR ACL")) {
            return "the Redis user lacks one of the rights ~{tamis:* +@scripting +@read +@write +@connection +time"
                    + " -@dangerous +info +cluster|slots.";
        }
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return Objects.equals(root.getMessage(), failure.getMessage())
                ? String.valueOf(failure.getMessage())
                : failure.getMessage() + " (" + root + ")";
    }

    @Override
    public String toString() {
        return "the journal \"" + name + "\" in Redis";
    }
}
