package io.tamis.spi.internal.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CollectingBuilderTest {
    private static final FilterSpec SPEC = FilterSpec.of(10, 0.01);
    private static final int MEBI = 1 << 20;

    /** Notes the hashes that it was asked to solve. */
    private static final class Noting extends CollectingBuilder {
        long[] solved;
        Consumer<Noting> duringSolve = builder -> {};

        Noting(FilterSpec spec) {
            super("noting", spec);
        }

        @Override
        protected FilterView solve() {
            duringSolve.accept(this);
            solved = hashes.bySegment(1, 0).hashes;
            return Filters.builder("list", SPEC).build();
        }

        int held() {
            return hashes.size();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyHashReachesTheSolverOnceAndIsThenFreed(boolean singleThreaded) {
        Noting builder = new Noting(singleThreaded ? SPEC.singleThreaded() : SPEC);
        builder.addHash(1);
        builder.addHashes(new long[] {9, 2, 3, 9}, 1, 3);
        builder.add("key");
        assertThatIndexOutOfBoundsException().isThrownBy(() -> builder.addHashes(new long[1], 1, 0));

        FilterView built = builder.build();

        assertThat(builder.build()).isNotNull().isSameAs(built);
        assertThat(builder.solved).containsExactly(1, 2, 3, SPEC.hasher().hash("key"));
        assertThat(builder.held()).isZero();
        assertThatIllegalStateException()
                .isThrownBy(() -> builder.addHash(4))
                .withMessage("noting: the filter was built and takes no more keys.");
        assertThatIllegalStateException().isThrownBy(() -> builder.addHashes(new long[0], 0, 0));
    }

    @Test
    void repeatsTakeBoundedMemoryAndNoKeyIsLostWithThem() {
        long[] hashes =
                LongStream.range(0, MEBI + 5).map(i -> i < MEBI ? i % 3 : i).toArray();
        Noting builder = new Noting(SPEC);
        builder.addHash(-1);

        builder.addHashes(hashes, 0, hashes.length);

        assertThat(builder.held()).isEqualTo(1 + 3 + 1 + 5);
        builder.build();
        assertThat(LongStream.of(builder.solved).distinct())
                .containsExactlyInAnyOrder(-1L, 0L, 1L, 2L, MEBI + 0L, MEBI + 1L, MEBI + 2L, MEBI + 3L, MEBI + 4L);
    }

    @Test
    void repeatsAreNotLookedForUntilTwiceThePlannedKeysHaveCome() {
        Noting builder = new Noting(SPEC.withKeys(600_000));

        builder.addHashes(new long[1_200_000], 0, 1_200_000);
        assertThat(builder.held()).isEqualTo(1_200_000);

        builder.addHash(0);
        assertThat(builder.held()).isEqualTo(2);
    }

    @Test
    void aFailedBuildCanBeRepeatedUnlessItHadFreedTheHashes() {
        Noting builder = new Noting(SPEC);
        builder.addHash(1);
        builder.duringSolve = solving -> {
            throw new OutOfMemoryError("first");
        };
        assertThatThrownBy(builder::build).hasMessage("first");
        assertThat(builder.held()).isOne();

        builder.duringSolve = solving -> {
            solving.release();
            throw new OutOfMemoryError("second");
        };
        assertThatThrownBy(builder::build).hasMessage("second");

        assertThatIllegalStateException().isThrownBy(builder::build).withMessageContaining("an earlier build failed");
    }
}
