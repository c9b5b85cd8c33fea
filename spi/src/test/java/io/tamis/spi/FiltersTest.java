package io.tamis.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import org.junit.jupiter.api.Test;

/** The one variant installed here is {@code list}, which is exact. */
class FiltersTest {
    private static final FilterSpec SPEC = FilterSpec.of(10, 0.01);

    @Test
    void aVariantIsFoundByName() {
        MergeableFilter filter = Filters.create("list", SPEC, MergeableFilter.class);

        assertThat(Filters.providers()).containsExactly(filter.filterProvider());
        assertThat(Filters.plan("list", SPEC).bits()).isEqualTo(filter.stats().bits());
    }

    @Test
    void aCopyIsIndependentAndKeepsTheMarkOfSharedEntries() {
        MembershipFilter original = Filters.create("list", SPEC);
        original.add(1L);
        MembershipFilter copy = Filters.copy(original);
        copy.add(2L);

        assertThat(copy.mightContain(1L)).isTrue();
        assertThat(original.mightContain(2L)).isFalse();

        original.addIfAbsent(1L);
        assertThat(copy.sharesEntries()).isFalse();
        assertThat(Filters.copy(original).sharesEntries()).isTrue();
        assertThat(Filters.copy(original.freeze()).sharesEntries()).isTrue();
    }

    @Test
    void aRefusedMergeGivesItsVariantAndItsReasonApart() {
        MergeableFilter filter = Filters.create("list", SPEC, MergeableFilter.class);
        FilterView larger = Filters.create("list", SPEC.withKeys(11));

        assertThatExceptionOfType(RefusedMergeException.class)
                .isThrownBy(() -> filter.merge(larger))
                .extracting(RefusedMergeException::variant, RefusedMergeException::reason)
                .containsExactly("list", filter.whyCannotMerge(larger).orElseThrow());
        assertThat(new OneProbeProvider().create(SPEC).whyCannotMerge(larger))
                .hasValue("the variant one-probe does not merge.");
    }
}
