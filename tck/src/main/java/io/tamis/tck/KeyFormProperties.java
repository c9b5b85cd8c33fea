package io.tamis.tck;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyEncoder;
import io.tamis.spi.KeyForm;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.RefusedMergeException;
import io.tamis.spi.ResizableFilter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Example;

/** A filter knows its keys, wherever it goes. */
interface KeyFormProperties {

    @Example
    default void keyFormTravelsWithTheFilter(Subject subject) throws IOException {
        KeyForm form = KeyForm.of("string").ignoringCase().withNfc();
        FilterSpec spec = subject.spec(100).withKeyForm(form);
        FilterBuilder builder = subject.provider().builder(spec);
        IntStream.range(0, 100).forEach(i -> builder.add("Stra\u00dfe am Cafe\u0301 " + i));
        FilterView built = builder.build();
        Storage storage = subject.storage();
        byte[] savedTwice = storage.save(subject.reloaded(built));
        List<FilterView> views = new ArrayList<>(List.of(
                built,
                Filters.copy(built),
                storage.load(savedTwice),
                storage.wrap(savedTwice),
                storage.map(savedTwice)));
        if (storage.load(savedTwice) instanceof ResizableFilter resized) {
            resized.resize(100);
            views.add(resized.freeze());
        }
        if (subject.has(Capability.MERGE)) {
            MergeableFilter merged = subject.create(built.spec(), MergeableFilter.class);
            merged.merge(built);
            views.add(merged);
        }

        String[] asked = IntStream.range(0, 100)
                .mapToObj(i -> "STRASSE AM CAF\u00c9 " + i)
                .toArray(String[]::new);
        for (FilterView view : views) {
            assertThat(view.spec().keyForm()).isEqualTo(form);
            assertThat(view.mightContainEach(asked, new boolean[asked.length])).isEqualTo(asked.length);
            assertThat(asked)
                    .allMatch(view::mightContain)
                    .allMatch(key -> view.mightContain(key.getBytes(UTF_8)))
                    .allMatch(key -> view.mightContain(UTF_8.encode(key).asReadOnlyBuffer()));
            assertThatIllegalArgumentException().isThrownBy(() -> view.mightContain(42));
        }
    }

    @Example
    default void keyOfTheWrongKindIsRefusedAtTheFirstCall(Subject subject) throws IOException {
        FilterSpec spec = subject.spec(100).withKeyForm(KeyForm.of("int"));
        FilterBuilder builder = subject.provider().builder(spec);
        assertThatIllegalArgumentException().isThrownBy(() -> builder.add(42));
        builder.add(42, KeyEncoder.ints());
        builder.add(ByteBuffer.wrap(new byte[] {7, 0, 0, 0}));
        FilterView built = builder.build();

        for (FilterView view : List.of(built, subject.reloaded(built))) {
            assertThat(List.of(42, 7)).allMatch(view.asPredicate(KeyEncoder.ints()));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> view.mightContain(42))
                    .withMessageContaining("KeyEncoder.ints()");
            assertThatIllegalArgumentException().isThrownBy(() -> view.mightContain("42"));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> view.mightContainEach(new long[] {42}, new boolean[1]));
        }
    }

    @Example
    @Needs(Capability.MERGE)
    default void mergeNeedsEqualNormalizationsAndTypesThatFit(Subject subject) {
        FilterSpec untyped = subject.spec(100);
        MergeableFilter text = subject.create(untyped.withKeyForm(KeyForm.of("string")), MergeableFilter.class);
        MembershipFilter plain = subject.create(untyped);
        plain.add("Key");

        text.merge(plain);

        assertThat(text.mightContain("Key")).isTrue();
        for (KeyForm other : List.of(KeyForm.of("long"), KeyForm.of("string").ignoringCase(), KeyForm.NONE.withNfc())) {
            assertThatExceptionOfType(RefusedMergeException.class)
                    .isThrownBy(() -> text.merge(subject.create(untyped.withKeyForm(other))))
                    .withMessageContaining(other.toString());
        }
    }
}
