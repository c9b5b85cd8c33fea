package io.tamis.cuckoo;

import io.tamis.spi.FilterStats;
import io.tamis.spi.internal.table.FrozenFilter;
import io.tamis.spi.internal.table.PackedBits;
import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.FilterTable;
import io.tamis.spi.provider.Scratch;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Buckets and stash of one size, written for one thread. Each copy of a key is one entry, in one of the key's two
 * buckets or in the stash. Where it lies changes no answer.
 */
final class CuckooTable extends FilterTable implements FrozenFilter.Source {
    private final CuckooShape shape;
    private final Addressing addressing;
    private final BucketTable buckets;
    private final Stash stash;
    private final long capacity;
    private final long growthThreshold;
    private final @Nullable DirectLookup usual;
    private long count;

    /** The usual lookup while the stash is empty. Whatever changes the stash calls {@link #chooseLookup}. */
    private @Nullable DirectLookup direct;

    CuckooTable(CuckooShape shape) {
        this(shape, BucketTable.empty(shape.geometry()), new Stash(), 0);
    }

    private CuckooTable(CuckooShape shape, BucketTable buckets, Stash stash, long count) {
        this.shape = shape;
        this.addressing = shape.geometry().addressing();
        this.buckets = buckets;
        this.stash = stash;
        this.capacity = shape.geometry().capacity();
        this.growthThreshold = shape.reservedDoublings() > 0 ? capacity : Long.MAX_VALUE;
        this.usual = DirectLookup.of(shape.geometry(), buckets.bits);
        this.count = count;
        chooseLookup();
    }

    private void chooseLookup() {
        direct = stash.size() == 0 ? usual : null;
    }

    /** The quickest way to the answer of {@link #contains}, or null if there is no other. A write may change it. */
    @Nullable
    DirectLookup direct() {
        return direct;
    }

    @Override
    public FrozenFilter frozen(boolean sharesEntries) {
        return direct == null ? new FrozenFilter(this, sharesEntries) : new CuckooView(this, sharesEntries, direct);
    }

    /** Reads what {@link #payload} gave. Impossible contents are an {@link IllegalArgumentException}. */
    static CuckooTable read(CuckooShape shape, FilterInput input) throws IOException {
        Geometry geometry = shape.geometry();
        long count = input.readLong();
        Words stashWords = input.readWords(Stash.WORDS);
        int length = (int) geometry.bucketWords();
        PackedBits bits =
                geometry.suitsBytes() ? PackedBits.read(input, length) : PackedBits.of(input.readWords(length));

        long usedBits = geometry.buckets() * geometry.bucketBits() % Long.SIZE;
        if (usedBits != 0 && bits.words().get(length - 1) >>> usedBits != 0) {
            throw new IllegalArgumentException("bits are set beyond its last bucket.");
        }
        Stash stash = Stash.fromWords(stashWords, geometry.addressing());
        CuckooTable table = new CuckooTable(shape, BucketTable.of(bits, geometry), stash, count);
        long entries = table.buckets.countEntries();
        if (entries == BucketTable.DAMAGED) {
            throw new IllegalArgumentException("a bucket has impossible contents.");
        }
        if (entries + table.stash.size() != count) {
            throw new IllegalArgumentException(
                    "it claims " + count + " keys but holds " + (entries + table.stash.size()) + ".");
        }
        return table;
    }

    @Override
    public List<Words> payload() {
        return List.of(Words.of(count), stash.toWords(), buckets.bits.words());
    }

    @Override
    public CuckooShape shape() {
        return shape;
    }

    @Override
    public FilterStats stats() {
        double fpr = shape.fprAt(count);
        boolean missesTarget = count > shape.maxKeys() && fpr > shape.spec().targetFpr() && !shape.outgrewSpec();
        return FilterStats.of(shape.bits(), count, capacity, fpr, count > capacity || missesTarget);
    }

    void clear() {
        buckets.bits.clear();
        while (stash.size() > 0) {
            unstash(0);
        }
        count = 0;
    }

    long count() {
        return count;
    }

    /** How many more keys go in before the filter doubles by itself. Huge if it never will. */
    long roomBeforeGrowth() {
        return growthThreshold - count;
    }

    @Override
    public boolean contains(long hash) {
        long position = addressing.position(hash);
        long core = addressing.core(hash);
        long alternate = addressing.alternate(position, core);
        if (stash.size() != 0 && stash.indexOf(position, alternate, core) >= 0) {
            return true;
        }
        // Both buckets are always read: which one holds a key is a coin toss, and the two cache misses overlap.
        return (matches(position, core) | matches(alternate, core)) != 0;
    }

    private long matches(long position, long core) {
        long bucket = addressing.bucket(position);
        long entry = addressing.entry(position, core);
        // The usual layout stays inlined in a program that uses all three.
        return buckets instanceof WordBuckets word ? word.matches(bucket, entry) : buckets.matches(bucket, entry);
    }

    @Override
    public int containsEach(long[] hashes, int from, int to, boolean[] answers) {
        int found;
        try (Scratch scratch = Scratch.open()) {
            BatchKernel.ACTIVE.locate(addressing, hashes, from, to - from, scratch);
            found = buckets.containsEach(scratch, to - from, answers, from);
        }
        for (int i = from; stash.size() != 0 && i < to; i++) {
            if (isStashed(hashes[i]) && !answers[i]) {
                answers[i] = true;
                found++;
            }
        }
        return found;
    }

    private boolean isStashed(long hash) {
        long position = addressing.position(hash);
        long core = addressing.core(hash);
        return stash.indexOf(position, addressing.alternate(position, core), core) >= 0;
    }

    boolean add(long hash) {
        return add(addressing.position(hash), addressing.core(hash));
    }

    private boolean add(long position, long core) {
        if (place(position, core) || putInStash(position, core)) {
            count++;
            return true;
        }
        return false;
    }

    /** Adds at most {@link Scratch#SIZE} hashes in order, up to the first that does not fit. Returns how many did. */
    int addEach(long[] hashes, int from, int to) {
        try (Scratch scratch = Scratch.open()) {
            BatchKernel.ACTIVE.locate(addressing, hashes, from, to - from, scratch);
            buckets.touchEach(scratch, to - from);
            long[] first = scratch.longs(BatchKernel.BUCKETS);
            long[] entries = scratch.longs(BatchKernel.ENTRIES);
            long[] second = scratch.longs(BatchKernel.OTHER_BUCKETS);
            long[] otherEntries = scratch.longs(BatchKernel.OTHER_ENTRIES);
            for (int i = 0; i < to - from; i++) {
                if (addToEither(first[i], entries[i], second[i], otherEntries[i])) {
                    count++;
                } else if (!add(hashes[from + i])) {
                    return i;
                }
            }
            return to - from;
        }
    }

    private boolean place(long position, long core) {
        long alternate = addressing.alternate(position, core);
        return addToEither(
                        addressing.bucket(position),
                        addressing.entry(position, core),
                        addressing.bucket(alternate),
                        addressing.entry(alternate, core))
                || EvictionSearch.insert(buckets, addressing, position, core);
    }

    private boolean addToEither(long bucket, long entry, long otherBucket, long otherEntry) {
        return buckets instanceof WordBuckets word
                ? word.addToEither(bucket, entry, otherBucket, otherEntry)
                : buckets.addToEither(bucket, entry, otherBucket, otherEntry);
    }

    private boolean putInStash(long position, long core) {
        // Removes may have made room for what was stashed. Beyond the plan, four more searches would only slow
        // refusals.
        for (int index = 0; stash.size() == Stash.CAPACITY && count < capacity && index < Stash.CAPACITY; index++) {
            if (place(stash.position(index), stash.core(index))) {
                unstash(index);
            }
        }
        boolean stashed = stash.add(position, addressing.alternate(position, core), core);
        chooseLookup();
        return stashed;
    }

    private void unstash(int index) {
        stash.remove(index);
        chooseLookup();
    }

    boolean remove(long hash) {
        long position = addressing.position(hash);
        long core = addressing.core(hash);
        long alternate = addressing.alternate(position, core);
        boolean removed = (stash.size() == 0 && buckets instanceof WordBuckets word)
                ? word.removeFromEither(
                        addressing.bucket(position),
                        addressing.entry(position, core),
                        addressing.bucket(alternate),
                        addressing.entry(alternate, core))
                : (removeStashed(position, alternate, core) || removeAt(position, core) || removeAt(alternate, core));
        if (removed) {
            count--;
        }
        return removed;
    }

    private boolean removeStashed(long position, long alternate, long core) {
        int index = stash.indexOf(position, alternate, core);
        if (index >= 0) {
            unstash(index);
        }
        return index >= 0;
    }

    /** Removes an entry, and gives its slot to a stashed key if one can use it: an empty stash keeps lookups fast. */
    private boolean removeAt(long position, long core) {
        long bucket = addressing.bucket(position);
        if (!buckets.remove(bucket, addressing.entry(position, core))) {
            return false;
        }
        for (int index = 0; index < stash.size(); index++) {
            long waiting = stash.position(index);
            long itsCore = stash.core(index);
            if (addressing.bucket(waiting) != bucket) {
                waiting = addressing.alternate(waiting, itsCore);
            }
            if (addressing.bucket(waiting) == bucket) {
                buckets.add(bucket, addressing.entry(waiting, itsCore));
                unstash(index);
                break;
            }
        }
        return true;
    }

    /** Whether this key's own copies fill both its buckets, so that no larger table would have a slot for it either. */
    boolean isFullOfCopies(long hash) {
        long position = addressing.position(hash);
        long core = addressing.core(hash);
        return holdsOnly(position, core) && holdsOnly(addressing.alternate(position, core), core);
    }

    private boolean holdsOnly(long position, long core) {
        for (int slot = 0; slot < buckets.slots; slot++) {
            if (buckets.get(addressing.bucket(position), slot) != addressing.entry(position, core)) {
                return false;
            }
        }
        return true;
    }

    /** A new table with the same keys, doubled {@code times} times, in one pass. Zero times gives a copy. */
    CuckooTable doubled(int times) {
        CuckooTable larger;
        if (times == 0) {
            PackedBits copy = buckets.bits.copyOf(buckets.bits.words().length());
            larger = new CuckooTable(shape, BucketTable.of(copy, shape.geometry()), new Stash(), 0);
        } else {
            larger = new CuckooTable(shape.doubled(times));
            splitInto(larger);
        }
        larger.count = count - stash.size();
        for (int index = 0; index < stash.size(); index++) {
            // At worst it goes to the new stash, which has room for all of these.
            larger.add(stash.position(index), stash.core(index));
        }
        return larger;
    }

    /** Each new bucket takes its entries from one old bucket, so it cannot overflow. */
    private void splitInto(CuckooTable larger) {
        if (buckets instanceof WordBuckets word && larger.buckets.buckets == 2 * buckets.buckets) {
            word.splitInto(larger.buckets, addressing.tailBits);
            return;
        }
        long[] targets = new long[buckets.slots];
        for (long bucket = 0; bucket < buckets.buckets; bucket++) {
            for (int slot = 0; slot < targets.length; slot++) {
                long entry = buckets.get(bucket, slot);
                if (entry == 0) {
                    break;
                }
                long position = addressing.positionOf(bucket, entry);
                long target = larger.addressing.bucket(position);
                // Counting is quicker than asking the new bucket, whose last write is still on its way.
                long size = 0;
                for (int earlier = 0; earlier < slot; earlier++) {
                    size += ((targets[earlier] ^ target) - 1) >>> 63;
                }
                targets[slot] = target;
                larger.buckets.append(target, (int) size, larger.addressing.entry(position, addressing.coreOf(entry)));
            }
        }
    }

    /** Adds the keys of a table with the same positions and cores, of any size. If false, only some went in. */
    boolean addAll(CuckooTable other) {
        for (long bucket = 0; bucket < other.buckets.buckets; bucket++) {
            for (int slot = 0, size = other.buckets.size(bucket); slot < size; slot++) {
                long entry = other.buckets.get(bucket, slot);
                if (!add(other.addressing.positionOf(bucket, entry), other.addressing.coreOf(entry))) {
                    return false;
                }
            }
        }
        for (int index = 0; index < other.stash.size(); index++) {
            if (!add(other.stash.position(index), other.stash.core(index))) {
                return false;
            }
        }
        return true;
    }
}
