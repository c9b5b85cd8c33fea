package io.tamis.bench.lab.goals;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.contender.ProviderContender;
import io.tamis.bench.compare.peers.Peers;
import io.tamis.bench.compare.run.Contenders;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.compare.run.Settings;
import io.tamis.bench.compare.timing.Entry;
import io.tamis.bench.compare.timing.Heat;
import io.tamis.bench.compare.timing.Jdk;
import io.tamis.bench.compare.timing.Operation;
import io.tamis.bench.compare.timing.Setup;
import io.tamis.bench.plan.Capability;
import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The speed goals of our variants, with the heats that measure them. Lookups have half their keys present. */
final class Goals {
    static final double TARGET = 0.01;

    private static final double STRICT = 1e-4;
    private static final int IN_CACHE = 1_000_000;
    private static final int OUT_OF_CACHE_FACTOR = 30;
    private static final int FORKS = 3;

    /** With the Serial and Parallel collectors, a goal has to hold within a fifth. */
    private static final double OTHER_COLLECTORS = 0.8;

    /** The share of their speed that lookups must keep in a real program. */
    private static final double REAL_PROGRAM = 0.85;

    private static final Operation LOOKUP = Operation.single(Setting.HALF);
    private static final Operation LOOKUPS = Operation.batch(Setting.HALF);
    private static final Operation ADD = Operation.single(Setting.ADD);
    private static final Operation ADDS = Operation.batch(Setting.ADD);

    /** Goals against FastFilter, one key at a time and in batches, in cache and out of it. */
    private record Match(
            String ours,
            String rival,
            double target,
            double single,
            double singleLarge,
            double batch,
            double batchLarge) {}

    private static final Match PATTERN = new Match("pattern", Peers.FASTFILTER_BLOCKED, TARGET, 1.5, 1.25, 1.7, 3);
    private static final Match CUCKOO = new Match("cuckoo", Peers.FASTFILTER_CUCKOO8, TARGET, 1.25, 0.95, 1.4, 1.75);
    private static final Match FUSE_OF_BYTES =
            new Match("fuse:fingerprint-bits=8", Peers.FASTFILTER_FUSE, TARGET, 1.05, 1, 1.1, 1.5);

    /** These are judged again with other collectors and on a second JDK. */
    private static final List<Match> MATCHES = List.of(
            PATTERN,
            new Match("pattern", Peers.FASTFILTER_BLOOM, STRICT, 1.5, 2, 2, 4),
            CUCKOO,
            FUSE_OF_BYTES,
            new Match("bloom", Peers.FASTFILTER_BLOOM, TARGET, 1, 1, 1.5, 1.75));

    private static final Match STRICT_CUCKOO = new Match("cuckoo", Peers.FASTFILTER_CUCKOO16, STRICT, 1, 0.8, 1.1, 1.5);
    private static final Match FUSE = new Match("fuse", Peers.FASTFILTER_FUSE, TARGET, 0.83, 0.77, 0.95, 1.4);
    private static final Match RIBBON = new Match("ribbon", Peers.FASTFILTER_FUSE, TARGET, 0.35, 0.4, 0.45, 0.9);

    private final Contenders installed;
    private final Predicate<Entry> wanted;
    private final long seed;
    private final long keys;
    private final Map<String, Contender> contenders = new HashMap<>();
    private final List<Goal> all = new ArrayList<>();

    /** The goals of the variants that are in a run. A run on under 1M keys scales every size down. */
    Goals(Settings settings, List<Contender> chosen, Optional<Jdk> secondJdk) {
        Set<String> providers = chosen.stream().map(Contender::name).collect(Collectors.toSet());
        this.installed = Contenders.installed(List.of());
        this.wanted = entry -> entry.contender() instanceof ProviderContender ours
                && providers.contains(ours.provider().name());
        this.seed = settings.seed();
        this.keys = Math.min(IN_CACHE, settings.keys().count());

        Heat small = heat(keys, Setup.STANDARD);
        Heat large = heat(keys * OUT_OF_CACHE_FACTOR, Setup.STANDARD);
        MATCHES.forEach(match -> inCache(small, match, 1));
        MATCHES.forEach(match -> outOfCache(large, match, 1));
        for (Match match : List.of(STRICT_CUCKOO, FUSE, RIBBON)) {
            inCache(small, match, 1);
            outOfCache(large, match, 1);
        }
        pattern(small, large);
        cuckoo(small, large);
        ribbon(small);
        others(small, large);
        realProgram(small);
        collector(Setup.withFlags("serial", "-XX:+UseSerialGC"));
        collector(Setup.withFlags("parallel", "-XX:+UseParallelGC"));
        inCache(heat(keys, Setup.SCALAR), PATTERN, 1);
        secondJdk
                .map(jdk -> heat(keys, Setup.on(jdk)))
                .ifPresent(heat -> MATCHES.forEach(match -> inCache(heat, match, 1)));
        all.forEach(Goal::enter);
        all.stream()
                .findFirst()
                .ifPresent(first ->
                        first.heat().enter(first.ours().again(), first.heat().operations(first.ours())));
    }

    List<Goal> all() {
        return List.copyOf(all);
    }

    /** In the first heat, one entry is entered twice. */
    List<Heat> heats() {
        return all.stream().map(Goal::heat).distinct().toList();
    }

    private void inCache(Heat heat, Match match, double share) {
        lookups(
                heat,
                entry(match.ours, match.target, Setting.FASTEST),
                List.of(entry(match.rival, match.target, Setting.DEFAULTS)),
                share * match.single,
                share * match.batch);
    }

    private void outOfCache(Heat heat, Match match, double share) {
        lookups(
                heat,
                entry(match.ours, match.target, Setting.FASTEST),
                List.of(entry(match.rival, match.target, Setting.DEFAULTS)),
                share * match.singleLarge,
                share * match.batchLarge);
    }

    private void pattern(Heat small, Heat large) {
        Entry pattern = defaults("pattern");
        lookups(small, pattern, List.of(defaults(Peers.GUAVA)), 4, 10);
        lookups(large, pattern, List.of(defaults(Peers.GUAVA)), 2, 12);
        List<Entry> takeStrings = Peers.all().stream()
                .filter(peer -> peer.kind() == ContenderInfo.Kind.PEER && peer.can(Capability.STRINGS))
                .map(peer -> defaults(peer.name()))
                .toList();
        lookups(new Heat(Keys.urls(keys, seed), 0.5, Setup.STANDARD, forks()), pattern, takeStrings, 1.5, 2);
        for (Operation adds : List.of(ADD, ADDS)) {
            goal(small, fastest("pattern"), adds, defaults(Peers.FASTFILTER_BLOCKED), 1);
            goal(large, fastest("pattern"), adds, defaults(Peers.FASTFILTER_BLOCKED), 1);
            // A filter of its own, since one that two threads have written to may take another path from then on.
            add(new Goal(large, pattern.again(), adds.onThreads(2), List.of(pattern), adds, 1.3));
        }
    }

    private void cuckoo(Heat small, Heat large) {
        lookups(small, defaults("cuckoo"), List.of(defaults(Peers.GUAVA)), 3.3, 5);
        lookups(large, defaults("cuckoo"), List.of(defaults(Peers.GUAVA)), 1.9, 6);
        Entry rival = defaults(Peers.CUCKOOFILTER4J);
        goal(small, defaults("cuckoo"), ADD, rival, 2);
        goal(small, defaults("cuckoo"), ADDS, rival, 3);
        goal(small, defaults("cuckoo"), Operation.single(Setting.REMOVE), rival, 2);
    }

    private void ribbon(Heat heat) {
        goal(heat, defaults("ribbon"), ADDS, defaults("fuse"), 0.5);
        lookups(heat, defaults("ribbon"), List.of(defaults(Peers.SUX4J)), 1, 1);
    }

    private void others(Heat small, Heat large) {
        goal(large, fastest("blocked"), LOOKUPS, defaults(Peers.FASTFILTER_BLOCKED), 3);
        lookups(small, fastest("counting"), List.of(defaults(Peers.FASTFILTER_COUNTING)), 1, 2);
        lookups(small, defaults("quotient"), List.of(defaults("cuckoo")), 1 / 3.0, 1 / 3.0);
        goal(small, defaults("scalable").grown(100), Operation.single(Setting.ABSENT), defaults("bloom"), 1 / 6.0);
        goal(small, defaults("scalable").grown(100), Operation.batch(Setting.ABSENT), defaults("bloom"), 1 / 8.0);
    }

    private void realProgram(Heat heat) {
        List<Entry> entries = List.of(
                fastest(CUCKOO.ours),
                entry(STRICT_CUCKOO.ours, STRICT, Setting.FASTEST),
                defaults(CUCKOO.ours),
                fastest(FUSE_OF_BYTES.ours),
                fastest(FUSE.ours));
        for (Entry alone : entries) {
            lookups(heat, alone.withinRealProgram(), List.of(alone), REAL_PROGRAM, REAL_PROGRAM);
        }
    }

    /** Out of cache, where a collector's placing of arrays matters most, the tables that fill quickly stand for all. */
    private void collector(Setup setup) {
        Heat small = heat(keys, setup);
        MATCHES.stream()
                .filter(match -> match.target == TARGET)
                .forEach(match -> inCache(small, match, OTHER_COLLECTORS));
        Heat large = heat(keys * OUT_OF_CACHE_FACTOR, setup);
        outOfCache(large, PATTERN, OTHER_COLLECTORS);
        goal(large, fastest("blocked"), LOOKUPS, defaults(Peers.FASTFILTER_BLOCKED), 3 * OTHER_COLLECTORS);
    }

    private void lookups(Heat heat, Entry ours, List<Entry> rivals, double single, double batch) {
        add(new Goal(heat, ours, LOOKUP, rivals, LOOKUP, single));
        add(new Goal(heat, ours, LOOKUPS, rivals, LOOKUPS, batch));
    }

    private void goal(Heat heat, Entry ours, Operation operation, Entry rival, double factor) {
        add(new Goal(heat, ours, operation, List.of(rival), operation, factor));
    }

    private void add(Goal goal) {
        if (wanted.test(goal.ours())) {
            all.add(goal);
        }
    }

    private Heat heat(long count, Setup setup) {
        return new Heat(Keys.generated(count, seed), 0.5, setup, forks());
    }

    private int forks() {
        return Math.min(FORKS, Heat.usualForks(keys));
    }

    private Entry defaults(String name) {
        return entry(name, TARGET, Setting.DEFAULTS);
    }

    private Entry fastest(String name) {
        return entry(name, TARGET, Setting.FASTEST);
    }

    private Entry entry(String name, double target, Setting settings) {
        return Entry.of(contenders.computeIfAbsent(name, installed::named), target, settings);
    }
}
