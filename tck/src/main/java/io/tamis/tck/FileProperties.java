package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.KeySink;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.ResizableFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** A loaded or mapped filter is the one that was saved. */
interface FileProperties {

    @Property(tries = 15, seed = "14")
    default void loadedAndMappedFiltersAnswerAsTheSavedOne(
            Subject subject, @ForAll @IntRange(max = 4_000) int count, @ForAll @IntRange(min = 1, max = 6) int digits)
            throws IOException {
        Storage storage = subject.storage();
        long[] keys = Hashes.random(count, count);
        FilterView filter = subject.holding(subject.spec(count, Math.pow(10, -digits)), keys);
        Snapshot saved = new Snapshot(filter, keys);
        Path path = Storage.temporaryFile();

        storage.writer().save(filter, path);

        byte[] file = Files.readAllBytes(path);
        FilterView loaded = storage.reader().load(path);
        FilterView mapped = storage.reader().map(path);
        assertThat(loaded).isInstanceOf(subject.provider().filterType());
        assertThat(mapped).isNotInstanceOf(KeySink.class);
        for (FilterView copy : List.of(filter, loaded, mapped, storage.load(file))) {
            saved.assertMatches(copy, "after saving and loading");
            Hashes.assertAllFound(copy, keys);
            assertThat(copy.spec()).isEqualTo(filter.spec());
            assertThat(storage.save(copy)).as("the file, saved again").isEqualTo(file);
        }
    }

    @Example
    default void fileWithARandomOrAPublicHashNeedsNothingElse(Subject subject) throws IOException {
        for (KeyHasher hasher : List.of(KeyHasher.random(), KeyHasher.fast(), KeyHasher.xxh64())) {
            long[] keys = {hasher.hash("saved")};
            Path path = Storage.temporaryFile();
            subject.storage().writer().save(subject.built(subject.spec(100).withHasher(hasher), keys), path);

            FilterView loaded = subject.storage().plainReader().load(path);

            assertThat(loaded.hasher()).isEqualTo(hasher);
            assertThat(loaded.mightContain("saved")).isTrue();
        }
    }

    @Property(tries = 12, seed = "15")
    @Needs(Capability.ADD)
    default void loadedFilterGoesOnAsTheSavedOneDoes(
            Subject subject, @ForAll @IntRange(max = 2_000) int offered, @ForAll boolean growing) throws IOException {
        FilterSpec spec = subject.spec(500, 0.003);
        MembershipFilter saved =
                subject.create(growing && subject.has(Capability.GROW) ? spec.withMaxKeys(8_000) : spec);
        long[] keys = Hashes.offer(saved, Hashes.random(1, offered));
        MembershipFilter loaded = (MembershipFilter) subject.reloaded(saved);
        long[] later = Hashes.random(2, 2_000);

        long[] acceptedBySaved = goOn(saved, keys, later);
        long[] acceptedByLoaded = goOn(loaded, keys, later);

        assertThat(Arrays.equals(acceptedByLoaded, acceptedBySaved))
                .as("the loaded filter accepts the same keys")
                .isTrue();
        new Snapshot(saved, Hashes.concat(keys, later)).assertMatches(loaded, "after the same writes to both");
    }

    @Example
    @Needs(Capability.RESIZE)
    default void resizedFilterIsSavedWithItsNewShape(Subject subject) throws IOException {
        long[] keys = Hashes.random(1, 1_000);
        ResizableFilter saved = (ResizableFilter) subject.filled(subject.spec(1_000, 1e-4), keys);
        saved.resize(3_000);
        ResizableFilter loaded = (ResizableFilter) subject.reloaded(saved);
        new Snapshot(saved, keys).assertMatches(loaded, "after loading a resized filter");
        assertThat(subject.create(saved.spec()).stats().bits())
                .as("the bits of a filter made from the resized one's spec()")
                .isEqualTo(saved.stats().bits());

        saved.resize(10_000);
        loaded.resize(10_000);

        new Snapshot(saved, keys).assertMatches(loaded, "after resizing both");
    }

    @Example
    @Needs(Capability.MERGE)
    default void reloadedFilterMergesWithOneFromTheOriginalSpec(Subject subject) throws IOException {
        Storage storage = subject.storage();
        FilterSpec spec = subject.spec(2_000);
        long[] stored = Hashes.random(1, 1_000);
        long[] fresh = Hashes.random(2, 1_000);
        byte[] file = storage.save(subject.filled(spec, stored));

        MergeableFilter loaded = (MergeableFilter) storage.load(file);
        loaded.merge(subject.filled(spec, fresh));
        MergeableFilter fromMapped = (MergeableFilter) subject.filled(spec, fresh);
        fromMapped.merge(storage.map(file));

        for (FilterView union : List.of(loaded, fromMapped, subject.reloaded(loaded))) {
            Hashes.assertAllFound(union, Hashes.concat(stored, fresh));
        }
    }

    @Example
    @Needs(Capability.DELETE)
    default void filterBuiltFromRepeatsCanRemoveEachKeyAfterALoad(Subject subject) throws IOException {
        long[] keys = Hashes.random(1, 4_000);
        FilterView built = subject.built(subject.spec(keys.length, 0.05), Hashes.concat(keys, keys));
        Path path = Storage.temporaryFile();
        subject.storage().writer().save(built, path);

        FilterView loaded = subject.storage().reader().load(path);

        Hashes.assertAllFound(loaded, keys);
        assertThat(loaded.sharesEntries()).isFalse();
        RemovingProperties.assertEachCanBeRemoved(loaded, keys);
    }

    @Example
    @Needs(Capability.ADD)
    default void saveDuringAddsHasEveryAddThatHadFinished(Subject subject) {
        long[] others = Hashes.random(2, 6_000);
        FilterSpec spec = subject.has(Capability.GROW) ? subject.spec(500).withMaxKeys(9_000) : subject.spec(9_000);
        ThreadProperties.assertSettledKeysSurvive(
                subject, spec, (round, filter) -> Arrays.stream(others).forEach(filter::addHash), (round, filter) -> {
                    for (int save = 0; save < 2; save++) {
                        Hashes.assertAllFound(subject.reloaded(filter), ThreadProperties.settledKeys());
                    }
                });
    }

    @Example
    @Needs(Capability.SAVED_FILE)
    default void savedFileStillOpensAndGivesTheSameAnswers(Subject subject) throws IOException {
        SavedFile file = new SavedFile(subject, subject.savedFile().orElseThrow());
        if (System.getProperty(SavedFile.WRITE_PROPERTY) != null) {
            file.writeIfMissing();
        }
        file.assertOpens();
    }

    /** Removes half the keys where the filter can, then offers more. Returns those that were accepted. */
    private static long[] goOn(MembershipFilter filter, long[] keys, long[] later) {
        if (filter instanceof DeletableFilter) {
            RemovingProperties.assertEachCanBeRemoved(filter, Arrays.copyOf(keys, keys.length / 2));
        }
        return Hashes.offer(filter, later);
    }
}
