package io.tamis.journal;

import io.tamis.journal.internal.Store.Position;
import java.nio.LongBuffer;
import java.util.HashSet;
import java.util.Set;

/**
 * What an instance tells the others during a {@link Healing}.
 *
 * @param visit counts the healings that the instance has entered. It may leave one for another server's, and come back
 * @param waited for how many nanoseconds the healing has gone on at least
 * @param survivor whether the instance is on the list of its own copy. One that has only just opened is not
 * @param leaving whether the instance is being closed, so that this post is its last
 * @param lastWrite the latest write that its copy has
 * @param position where its copy stands
 * @param seen the {@linkplain #id() ids} of the posts that it has read in this visit
 * @param hasher tells the hashers of different journals apart
 * @param commits the commits under way that it knows of
 */
record Post(
        long writer,
        long visit,
        long waited,
        boolean survivor,
        boolean leaving,
        Position lastWrite,
        Position position,
        Set<Long> seen,
        long hasher,
        Commits commits) {
    long id() {
        return writer + visit;
    }

    byte[] toBytes() {
        Longs out = new Longs()
                .put(writer, visit, waited, survivor ? 1 : 0, leaving ? 1 : 0)
                .put(lastWrite)
                .put(position)
                .putList(seen)
                .put(hasher);
        commits.writeTo(out);
        return out.toBytes();
    }

    static Post of(byte[] bytes) {
        LongBuffer in = Longs.reading(bytes);
        return new Post(
                in.get(),
                in.get(),
                in.get(),
                in.get() == 1,
                in.get() == 1,
                Longs.position(in),
                Longs.position(in),
                Longs.list(in, new HashSet<>()),
                in.get(),
                new Commits().readFrom(in));
    }
}
