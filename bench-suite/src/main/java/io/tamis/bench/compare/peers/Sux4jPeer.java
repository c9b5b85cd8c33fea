package io.tamis.bench.compare.peers;

import io.tamis.bench.compare.contender.Subject;
import io.tamis.spi.FilterSpec;
import it.unimi.dsi.bits.TransformationStrategies;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.sux4j.mph.GOV4Function;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;

/**
 * Sux4J's {@code GOV4Function} as an approximate dictionary, which its documentation gives as its most compact one. A
 * signature has whole bits, so it gets the fewest that meet the target.
 */
final class Sux4jPeer extends Peer {
    Sux4jPeer() {
        super(
                Peers.SUX4J,
                "it.unimi.dsi:sux4j",
                "Sux4J's GOV4Function as a dictionary: built once, through temporary files.");
    }

    @Override
    public Optional<String> refusal(FilterSpec spec) {
        return refuseBeyondInt(spec, 1);
    }

    @Override
    public Subject build(FilterSpec spec, long[] keys) {
        int signatureBits = (int) Math.ceil(-Math.log(spec.targetFpr()) / Math.log(2));
        try {
            return new Dictionary(new GOV4Function.Builder<Long>()
                    .keys(LongArrayList.wrap(keys))
                    .transform(TransformationStrategies.rawFixedLong())
                    .dictionary(Math.min(signatureBits, Long.SIZE - 1))
                    .build());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private record Dictionary(GOV4Function<Long> delegate) implements Subject {
        @Override
        public boolean mightContain(long key) {
            return delegate.getLong(key) == 1;
        }

        @Override
        public long bits() {
            return delegate.numBits();
        }
    }
}
