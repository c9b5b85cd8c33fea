package io.tamis.fuzz;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterStats;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.ResizableFilter;
import io.tamis.spi.UpdatableProvider;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * The promise about any bytes at all: they are refused with an {@link IOException}, or they load as a filter that works.
 * It may be a filter of other keys, but it does not crash, hang, lose a new key or save a file that can't be loaded.
 */
final class ReaderCheck {
    private static final FilterFiles.Reader READER = FilterFiles.reader().clock(SampleFiles.CLOCK);

    private ReaderCheck() {}

    /** Tries the input as it is and as repaired, and tells whether any form of it loaded. */
    static boolean refusedOrWorks(byte[] input) {
        byte[] repaired = Repair.checksums(input);
        byte[] fitted = Repair.length(repaired);
        boolean loaded = tryFile(input);
        loaded |= !Arrays.equals(repaired, input) && tryFile(repaired);
        loaded |= !Arrays.equals(fitted, repaired) && tryFile(fitted);
        return loaded;
    }

    private static boolean tryFile(byte[] file) {
        Optional<FilterView> loaded = load(file);
        loaded.ifPresent(filter -> use(filter, file));
        Optional<FilterView> wrapped = open(
                file,
                reader -> reader.wrap(
                        ByteBuffer.allocateDirect(file.length + 3).put(3, file).position(3)));
        require(wrapped.isPresent() == loaded.isPresent(), "what loads can be wrapped, and nothing else");
        wrapped.ifPresent(view -> use(view, file));
        return loaded.isPresent();
    }

    private interface WayIn {
        FilterView open(FilterFiles.Reader reader) throws IOException;
    }

    private static FilterFiles.Reader readerOf(byte[] file) throws IOException {
        return READER.header(new ByteArrayInputStream(file)).needsSecret()
                ? READER.secret(SampleFiles.secret())
                : READER;
    }

    private static Optional<FilterView> load(byte[] file) {
        return open(file, reader -> reader.load(new ByteArrayInputStream(file)));
    }

    private static Optional<FilterView> open(byte[] file, WayIn way) {
        try {
            return Optional.of(way.open(readerOf(file)));
        } catch (IOException refused) {
            // The envelope also turns a provider's crash into an IOException. That is a net, not a check.
            if (refused.getCause() instanceof RuntimeException || refused.getCause() instanceof Error) {
                throw new AssertionError("a provider crashed", refused);
            }
            return Optional.empty();
        }
    }

    private static void use(FilterView filter, byte[] file) {
        long[] hashes = LongStream.range(0, 2 * SampleFiles.KEYS)
                .map(KeyHasher.fast()::hash)
                .toArray();
        checkReads(filter, hashes);
        if (filter instanceof MergeableFilter mergeable) {
            mayRefuse(() -> mergeable.merge(load(file).orElseThrow()));
        }
        if (filter instanceof DeletableFilter deletable) {
            Arrays.stream(hashes).forEach(deletable::removeHash);
        }
        if (filter instanceof MembershipFilter live) {
            for (long hash : hashes) {
                require(!live.tryAddHash(~hash) || live.mightContainHash(~hash), "an accepted key is found");
            }
        }
        if (filter instanceof ResizableFilter resizable) {
            mayRefuse(() -> resizable.resize(10 * SampleFiles.KEYS));
        }
        if (filter.filterProvider() instanceof UpdatableProvider
                && filter.hasher().equals(KeyHasher.fast())) {
            mayRefuse(() -> require(
                    UpdateCheck.applies(filter, SampleFiles.update(filter, 1)), "a filter takes its own update"));
        }
        checkReads(filter, hashes);
    }

    private static void checkReads(FilterView filter, long[] hashes) {
        FilterView copy;
        try {
            byte[] saved = SampleFiles.bytesOf(filter);
            copy = readerOf(saved).fromBytes(saved);
        } catch (IOException e) {
            throw new AssertionError("a loaded filter saves a file that does not load", e);
        }
        boolean[] answers = new boolean[hashes.length];
        copy.mightContainHashes(hashes, 0, hashes.length, answers);
        for (int i = 0; i < hashes.length; i++) {
            require(answers[i] == filter.mightContainHash(hashes[i]), "a batch on a saved copy answers alike");
        }
        FilterStats stats = filter.stats();
        require(stats.keys() >= 0 && stats.bits() >= 0 && stats.capacity() >= 0, "no count is negative");
        require(stats.expectedFpr() >= 0 && stats.expectedFpr() <= 1, "the expected rate is a probability");
    }

    private static void mayRefuse(Runnable change) {
        try {
            change.run();
        } catch (FilterFullException | IllegalArgumentException refused) {
            require(refused.getMessage() != null, "a refusal has a reason");
        }
    }

    /** Not AssertJ, whose cost would slow the fuzzer. */
    static void require(boolean holds, String promise) {
        if (!holds) {
            throw new AssertionError("broken promise: " + promise);
        }
    }
}
