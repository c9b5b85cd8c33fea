package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tamis.spi.DamagedFilterException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.KeySink;
import io.tamis.spi.MembershipFilter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Example;

/** Arrays, buffers, parts of files, Java serialization and copies all give the filter that they were made from. */
interface BytesProperties {
    @Example
    default void bytesAreTheFileAndTheirSizeIsKnownBeforehand(Subject subject) throws IOException {
        Storage storage = subject.storage();
        long[] keys = Hashes.random(1, 700);
        FilterView filter = subject.holding(subject.spec(keys.length), keys);
        byte[] bytes = storage.writer().toBytes(filter);
        assertThat(bytes).isEqualTo(storage.save(filter)).hasSize((int)
                storage.writer().sizeOf(filter));
        FilterView live = storage.reader().fromBytes(bytes, subject.provider().filterType());
        FilterView frozen = storage.reader().frozen().fromBytes(bytes);
        assertThatExceptionOfType(DamagedFilterException.class)
                .isThrownBy(() -> storage.reader().fromBytes(Arrays.copyOf(bytes, bytes.length + 1)));
        Arrays.fill(bytes, (byte) 0);
        assertThat(frozen).isNotInstanceOf(KeySink.class);
        new Snapshot(filter, keys).assertMatches(live, "after fromBytes");
        new Snapshot(filter, keys).assertMatches(frozen, "in a filter that was loaded frozen");
    }

    @Example
    default void filterIsReadInPlaceFromAnyBufferOrFileAtAnyOffset(Subject subject) throws IOException {
        Storage storage = subject.storage();
        long[] keys = Hashes.random(1, 700);
        FilterView filter = subject.holding(subject.spec(keys.length), keys);
        Snapshot saved = new Snapshot(filter, keys);
        byte[] file = storage.save(filter);
        for (int offset : new int[] {0, 3, 4_101}) {
            ByteBuffer heap = ByteBuffer.allocate(offset + file.length + 5).put(offset, file);
            ByteBuffer direct = ByteBuffer.allocateDirect(heap.capacity()).put(offset, file);
            List<FilterView> views = new ArrayList<>();
            for (ByteBuffer buffer : List.of(heap, direct, heap.asReadOnlyBuffer(), direct.asReadOnlyBuffer())) {
                for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
                    views.add(storage.reader()
                            .wrap(buffer.clear().position(offset).order(order)));
                    assertThat(List.of(buffer.position(), buffer.order())).containsExactly(offset, order);
                    buffer.limit(0);
                }
            }
            views.add(storage.reader().map(Files.write(Storage.temporaryFile(), heap.array()), offset));
            for (FilterView view : views) {
                assertThat(view).isNotInstanceOf(KeySink.class);
                saved.assertMatches(view, "when read in place");
                Hashes.assertAllFound(view, keys);
                assertThat(storage.save(view)).as("the file, saved again").isEqualTo(file);
            }
        }
    }

    @Example
    default void copyIsAlikeAndIndependent(Subject subject) throws IOException {
        FilterSpec spec = subject.has(Capability.GROW) ? subject.spec(200).withMaxKeys(4_000) : subject.spec(4_000);
        long[] keys = Hashes.random(1, 1_500);
        FilterView filter = subject.holding(spec, keys);
        byte[] file = subject.storage().save(filter);
        Snapshot before = new Snapshot(filter, keys);
        for (FilterView original : List.of(filter, subject.storage().wrap(file))) {
            FilterView copy = Filters.copy(original);
            // The copy of a view in a buffer lies on the heap, where a variant may have a quicker class.
            FilterView onHeap = original == filter
                    ? filter
                    : subject.storage().reader().frozen().fromBytes(file);
            assertThat(copy).isNotSameAs(original).hasSameClassAs(onHeap);
            assertThat(copy.spec()).isEqualTo(original.spec());
            assertThat(subject.storage().save(copy)).as("the copy's file").isEqualTo(file);
            if (copy instanceof MembershipFilter live) {
                Hashes.offer(live, Hashes.random(2, 2_000));
            } else if (original != filter) {
                Arrays.fill(file, (byte) 0);
                before.assertMatches(copy, "in the copy of a view whose buffer is gone");
            }
        }
        before.assertMatches(filter, "after writes to its copy");
    }

    @Example
    @Needs({Capability.SERIALIZE, Capability.INSTALLED})
    default void serializedFilterComesBackAsItWas(Subject subject) throws IOException, ClassNotFoundException {
        FilterSpec spec = subject.spec(700).withHasher(KeyHasher.fast()).withClock(InstantSource.system());
        long[] keys = Hashes.random(1, 700);
        for (FilterView filter : List.of(subject.holding(spec.singleThreaded(), keys), subject.built(spec, keys))) {
            byte[] bytes = serialize(filter);
            FilterView back = (FilterView) new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
            assertThat(back).hasSameClassAs(filter);
            assertThat(back.spec()).isEqualTo(filter.spec());
            new Snapshot(filter, keys).assertMatches(back, "after Java serialization");
            bytes[bytes.length - 9] ^= 1;
            assertThatIOException()
                    .isThrownBy(() -> new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject());
        }
    }

    @Example
    @Needs(Capability.SERIALIZE)
    default void hashSecretIsNeverSerialized(Subject subject) {
        FilterView filter = subject.holding(subject.spec(10), new long[0]);
        for (Object secret : List.of(filter, filter.spec())) {
            assertThatExceptionOfType(NotSerializableException.class)
                    .isThrownBy(() -> serialize(secret))
                    .withMessageContaining("never written");
        }
    }

    @Example
    default void failureOfTheStreamIsNotCalledDamage(Subject subject) throws IOException {
        byte[] file = subject.storage().save(subject.holding(subject.spec(700), Hashes.random(1, 700)));
        IOException reset = new IOException("connection reset");
        UncheckedIOException unchecked = new UncheckedIOException(reset);
        for (Exception failure : List.of(reset, unchecked)) {
            InputStream broken = new InputStream() {
                @Override
                public int read() throws IOException {
                    if (failure == reset) {
                        throw reset;
                    }
                    throw unchecked;
                }

                @Override
                public int read(byte[] bytes, int offset, int length) throws IOException {
                    return read();
                }
            };
            InputStream in = new SequenceInputStream(new ByteArrayInputStream(file, 0, file.length - 20), broken);
            assertThatThrownBy(() -> subject.storage().reader().load(in)).isSameAs(failure);
        }
    }

    private static byte[] serialize(Object object) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        }
        return bytes.toByteArray();
    }
}
