package io.tamis.bench.compare.peers;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.peers.FastFilterCuckooPeer.Calls;
import io.tamis.bench.plan.Capability;
import java.util.List;
import java.util.Optional;
import org.fastfilter.bloom.BlockedBloom;
import org.fastfilter.bloom.Bloom;
import org.fastfilter.bloom.count.CountingBloom;
import org.fastfilter.bloom.count.SuccinctCountingBlockedBloom;
import org.fastfilter.bloom.count.SuccinctCountingBloom;
import org.fastfilter.cuckoo.Cuckoo16;
import org.fastfilter.cuckoo.Cuckoo8;
import org.fastfilter.cuckoo.CuckooPlus16;
import org.fastfilter.cuckoo.CuckooPlus8;
import org.fastfilter.xor.Xor8;
import org.fastfilter.xor.XorFuse8;
import org.fastfilter.xorplus.XorPlus8;

/** The other libraries in the comparison. */
public final class Peers {
    public static final String GUAVA = "guava";
    public static final String DATASKETCHES = "datasketches";
    public static final String CUCKOOFILTER4J = "cuckoofilter4j";
    public static final String SUX4J = "sux4j";
    public static final String HASH_SET = "hashset";
    public static final String FASTFILTER_BLOOM = "fastfilter-bloom";
    public static final String FASTFILTER_BLOCKED = "fastfilter-blocked";
    public static final String FASTFILTER_COUNTING = "fastfilter-counting";
    public static final String FASTFILTER_SUCCINCT_BLOCKED = "fastfilter-succinct-blocked";
    public static final String FASTFILTER_CUCKOO8 = "fastfilter-cuckoo8";
    public static final String FASTFILTER_CUCKOO16 = "fastfilter-cuckoo16";
    public static final String FASTFILTER_XOR = "fastfilter-xor8";
    public static final String FASTFILTER_FUSE = "fastfilter-fuse8";

    private static final List<Contender> ALL = List.of(
            new GuavaPeer(),
            new FastFilterBloomPeer(
                    FASTFILTER_BLOOM,
                    "Bloom, at the textbook size.",
                    (keys, spec) -> Bloom.construct(keys, Peer.bloomBitsPerKey(spec)),
                    true,
                    Capability.ADD),
            new FastFilterBloomPeer(
                    FASTFILTER_BLOCKED,
                    "BlockedBloom, at 11 bits per key (about 1%) whatever the target.",
                    (keys, spec) -> BlockedBloom.construct(keys, FastFilterBloomPeer.BLOCKED_BITS_PER_KEY),
                    false,
                    Capability.ADD),
            new FastFilterBloomPeer(
                    FASTFILTER_COUNTING,
                    "CountingBloom: 4-bit counters, at the textbook size.",
                    (keys, spec) -> CountingBloom.construct(keys, Peer.bloomBitsPerKey(spec)),
                    true,
                    Capability.ADD,
                    Capability.DELETE),
            new FastFilterBloomPeer(
                    "fastfilter-succinct",
                    "SuccinctCountingBloom: a Bloom filter at the textbook size, with its counters apart.",
                    (keys, spec) -> SuccinctCountingBloom.construct(keys, Peer.bloomBitsPerKey(spec)),
                    true,
                    Capability.ADD,
                    Capability.DELETE),
            new FastFilterBloomPeer(
                    FASTFILTER_SUCCINCT_BLOCKED,
                    "SuccinctCountingBlockedBloom: about 1% whatever the target, with its counters apart.",
                    (keys, spec) ->
                            SuccinctCountingBlockedBloom.construct(keys, FastFilterBloomPeer.BLOCKED_BITS_PER_KEY),
                    false,
                    Capability.ADD,
                    Capability.DELETE),
            new FastFilterCuckooPeer<>(
                    FASTFILTER_CUCKOO8,
                    "Cuckoo8: about 3% whatever the target.",
                    new Calls<>(Cuckoo8::construct, Cuckoo8::new, Cuckoo8::insert, 0.95)),
            new FastFilterCuckooPeer<>(
                    FASTFILTER_CUCKOO16,
                    "Cuckoo16: about 0.012% whatever the target.",
                    new Calls<>(Cuckoo16::construct, Cuckoo16::new, Cuckoo16::insert, 0.95)),
            new FastFilterCuckooPeer<>(
                    "fastfilter-cuckoo-plus8",
                    "CuckooPlus8, whose buckets overlap: about 1.5% whatever the target.",
                    new Calls<>(CuckooPlus8::construct, CuckooPlus8::new, CuckooPlus8::insert, 0.94)),
            new FastFilterCuckooPeer<>(
                    "fastfilter-cuckoo-plus16",
                    "CuckooPlus16, whose buckets overlap: about 0.006% whatever the target.",
                    new Calls<>(CuckooPlus16::construct, CuckooPlus16::new, CuckooPlus16::insert, 0.94)),
            new FastFilterPeer(
                    "fastfilter-xor-plus8",
                    "XorPlus8, which leaves out empty slots: about 0.39% whatever the target.",
                    (keys, spec) -> XorPlus8.construct(keys)),
            new FastFilterPeer(
                    FASTFILTER_XOR, "Xor8: about 0.39% whatever the target.", (keys, spec) -> Xor8.construct(keys)),
            new FastFilterPeer(
                    FASTFILTER_FUSE,
                    "XorFuse8: about 0.39% whatever the target.",
                    (keys, spec) -> XorFuse8.construct(keys)),
            new CuckooFilter4jPeer(),
            new Sux4jPeer(),
            new CommonsPeer(),
            new CommonsCountingPeer(),
            new DataSketchesPeer(),
            new ParquetPeer(),
            new SparkPeer(),
            new HivePeer(),
            new HashSetPeer(),
            new FastutilPeer());

    private Peers() {}

    public static List<Contender> all() {
        return ALL;
    }

    public static Optional<Contender> find(String name) {
        return ALL.stream().filter(peer -> peer.name().equals(name)).findFirst();
    }

    /** Guava's Bloom filter and {@code java.util.HashSet}: what most programs use today. */
    public static List<Contender> defaults() {
        return ALL.stream()
                .filter(peer -> peer.name().equals(GUAVA) || peer.name().equals(HASH_SET))
                .toList();
    }
}
