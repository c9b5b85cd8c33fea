package io.tamis.spi.provider;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ScratchTest {
    @Test
    void nestedUsesGetTheirOwnArraysAndLaterOnesGetThemAgain() {
        long[] first;
        try (Scratch outer = Scratch.open();
                Scratch inner = Scratch.open()) {
            first = outer.longs(0);
            assertThat(first).hasSize(Scratch.SIZE).isNotSameAs(inner.longs(0)).isNotSameAs(outer.longs(1));
            assertThat(outer.ints(5)).hasSize(Scratch.SIZE).isSameAs(outer.ints(5));
        }
        try (Scratch again = Scratch.open()) {
            assertThat(again.longs(0)).isSameAs(first);
        }
    }
}
