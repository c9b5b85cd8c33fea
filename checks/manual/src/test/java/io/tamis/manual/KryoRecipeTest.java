package io.tamis.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyEncoder;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.LiveFilterProvider;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.TypedFilter;
import io.tamis.spi.TypedView;
import java.io.IOException;
import java.io.NotSerializableException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the Kryo recipe in {@code docs/files.md} to every variant, in every form. */
class KryoRecipeTest {
    private static final long[] KEYS = LongStream.range(0, 1000).toArray();
    private static final FilterSpec SPEC = FilterSpec.of(KEYS.length, 0.01).withHasher(KeyHasher.fast());

    static Stream<Named<FilterProvider>> variants() {
        return Filters.providers().stream().map(provider -> Named.of(provider.name(), provider));
    }

    @ParameterizedTest
    @MethodSource("variants")
    void everyFormComesBackWithItsAnswers(FilterProvider provider, @TempDir Path folder) throws IOException {
        FilterBuilder builder = provider.builder(SPEC).assumeDistinct();
        builder.addAll(KEYS);
        FilterView built = builder.build();
        Path file = folder.resolve("keys.tamis");
        FilterFiles.save(built, file);
        List<FilterView> forms = new ArrayList<>(List.of(
                built,
                FilterFiles.load(file),
                FilterFiles.map(file),
                FilterFiles.wrap(ByteBuffer.wrap(FilterFiles.toBytes(built)))));
        if (provider instanceof LiveFilterProvider live) {
            MembershipFilter filter = live.create(SPEC);
            filter.addAll(KEYS);
            forms.add(filter);
        }

        List<FilterView> copies = roundTrip(forms);

        assertThat(copies).zipSatisfy(forms, (copy, form) -> {
            // A mapped or wrapped view comes back on the heap, where a variant may have a class of its own for it.
            assertThat(copy).isNotSameAs(form).hasSameClassAs(form instanceof MembershipFilter ? form : built);
            assertThat(LongStream.range(0, 5000)).allMatch(key -> copy.mightContain(key) == form.mightContain(key));
            if (copy instanceof MembershipFilter live) {
                live.add("later");
                assertThat(live.mightContain("later")).isTrue();
            }
        });
    }

    @Test
    void specsAndTypedFiltersComeBackToo() {
        FilterSpec spec = FilterSpec.of(10, 0.01);
        TypedFilter<String> names =
                TypedFilter.of(Filters.create("bloom", spec), KeyEncoder.fields((name, out) -> out.putString(name)));
        names.add("ada");

        assertThat(roundTrip(spec)).isEqualTo(spec);
        assertThat(roundTrip(names).mightContain("ada")).isTrue();
    }

    @Test
    void aHashSecretIsNeverWritten() {
        MembershipFilter keyed = Filters.create("bloom", SPEC.withHasher(KeyHasher.keyed(new byte[16])));

        assertThatThrownBy(() -> roundTrip(keyed)).hasRootCauseInstanceOf(NotSerializableException.class);
    }

    @SuppressWarnings("unchecked")
    private static <T> T roundTrip(T value) {
        Output out = new Output(1024, -1);
        recipe().writeClassAndObject(out, value);
        return (T) recipe().readClassAndObject(new Input(out.toBytes()));
    }

    private static Kryo recipe() {
        Kryo kryo = new Kryo();
        kryo.setRegistrationRequired(false);
        for (Class<?> type : List.of(FilterView.class, TypedView.class, FilterSpec.class)) {
            kryo.addDefaultSerializer(type, JavaSerializer.class);
        }
        return kryo;
    }
}
