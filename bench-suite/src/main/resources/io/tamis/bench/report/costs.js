// Prices a workload from the tables of CalculatorData. It knows nothing of any variant: it interpolates sizes and
// times, adds up the three costs as Prices does, and orders the results as Ranking and Alternative do.
const Costs = (() => {
  const BITS_PER_GIB = 2 ** 33;
  /** Sizes are interpolated, so a filter that is this near the limit is split rather than refused. */
  const MARGIN = 1.005;
  const mix = (a, b, share) => a + share * (b - a);
  const same = value => value;

  /** Where a value lies among rising ones: the index before it, and the share of the way to the next. */
  function locate(list, value, scale, of = same) {
    let [low, high] = [0, list.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (of(list[middle]) <= value) low = middle;
      else high = middle;
    }
    const [from, to] = [scale(of(list[low])), scale(of(list[high]))];
    return [low, Math.min(1, Math.max(0, (scale(value) - from) / (to - from || 1)))];
  }

  /** Mixes what two neighbours give. If one that counts gives nothing, so does this. */
  function between([index, share], valuesAt) {
    const [a, b] = [share < 1 ? index : index + 1, share > 0 ? index + 1 : index].map(valuesAt);
    return a && b && a.map((value, i) => mix(value, b[i], share));
  }

  /** The bits and the logarithm of the rate; nothing where the variant refuses. */
  const along = (points, at, scale) => between(locate(points, at, scale, point => point[0]), i => {
    const [, bits, fpr] = points[i];
    return bits && [bits, Math.log(fpr)];
  });

  /** A column gives the size as a multiple of that at the usual target, or of the keys where that one is refused. */
  function size({ byKeys, columnKeys, columns }, keys, target, mostBits) {
    const usual = count => along(byKeys, keys, same) ? along(byKeys, count, same)?.[0] : count;
    const column = i => {
      const point = along(columns[i], target, Math.log);
      if (point) return [point[0] / usual(columnKeys[i]), point[1]];
      // A column that is refused only for its size says nothing against fewer keys.
      const before = i > 0 && column(i - 1);
      return before && MARGIN * before[0] * usual(columnKeys[i]) > mostBits && before;
    };
    const found = between(locate(columnKeys, keys, Math.log), column);
    return found && { bits: found[0] * usual(keys), fpr: Math.min(target, Math.exp(found[1])) };
  }

  /** One set in the fewest shards that will do, as Sizer splits it. */
  function sharded({ sizes, rules }, entry, keys, growth, target) {
    let shards = 1;
    while (keys / shards > entry.mostKeys) shards *= 2;
    for (; ; shards *= 2) {
      const one = size(sizes[entry.sizes], Math.ceil(keys / shards), target, rules.mostBits);
      if (one && MARGIN * one.bits <= rules.mostBits) return { bits: one.bits * shards, fpr: one.fpr, shards };
      if (keys * growth / shards < 2 * rules.leastShardKeys) return undefined;
    }
  }

  /** The model's nanoseconds for a kind of call, as a function of the target and the bytes. */
  function model({ times, textNanos, rules }, name, kind, { batch, present = 0.5, keyBytes }) {
    const mode = batch ? "batch" : "single";
    const [fixed, perByte] = textNanos[kind === "remove" ? "single" : mode];
    const shares = kind === "lookup" ? [0, 0.5, 1] : [0, 0];
    return (target, bytes) => (keyBytes ? fixed + perByte * keyBytes : 0)
      + between(locate(shares, present, same), i =>
        between(locate(rules.timeTargets, target, Math.log), j =>
          between(locate(rules.timeBytes, bytes, Math.log), k => [times[name][`${mode} ${kind} ${shares[i]}`][j][k]])))[0];
  }

  /** What the run measured, if it timed just this call. The name is that of Call.on. */
  function measured({ timed, plainKeyBytes }, name, kind, { batch, present = 0.5, keyBytes }, keys, target) {
    const mode = batch && kind !== "remove" ? "batch" : "single";
    return timed[[name, kind, kind === "lookup" ? present : 0, mode, "defaults", 1, keyBytes || plainKeyBytes, keys, target].join(" ")];
  }

  function prices({ lookups, adds = 0, present = 0, fallback = 0, gib, needs }, rules) {
    const calls = { lookup: lookups ?? (adds ? 0 : rules.usualLookups), add: adds, remove: needs.includes("delete") ? adds : 0 };
    return {
      kinds: Object.keys(calls).filter(kind => kind === "lookup" || calls[kind] > 0),
      memory: bits => bits / BITS_PER_GIB * (gib ?? rules.gibSeconds),
      time: nanosOf => Object.keys(calls).reduce((sum, kind) => sum + (calls[kind] && calls[kind] * nanosOf(kind) / 1e9), 0),
      fallbacks: fpr => fpr * calls.lookup * (1 - present) * fallback,
    };
  }

  const total = ({ memory, time, fallbacks }) => memory + time + fallbacks;

  /** A variant at the target where it costs least, or nothing if it refuses them all. */
  function candidate(data, entry, growth, workload, price) {
    const { rules } = data;
    const { keys, filters, target: given } = workload;
    const models = data.times[entry.name] && Object.fromEntries(price.kinds.map(kind => [kind, model(data, entry.name, kind, workload)]));
    let best;
    for (const target of given ? [given] : rules.ladder) {
      const sized = sharded(data, entry, keys, growth, target);
      if (!sized && best) break;
      if (!sized) continue;
      const bits = sized.bits * filters;
      const time = models ? price.time(kind => models[kind](target, bits / 8)) : 0;
      const next = { ...entry, ...sized, target, bits, memory: price.memory(bits), time, fallbacks: price.fallbacks(sized.fpr) };
      if (!best || total(next) < total(best)) best = next;
      if (next.memory >= total(best) || next.fallbacks < total(best) * rules.nothingLeft) break;
    }
    if (!best || !models) return best;
    const own = kind => filters * best.shards === 1 ? measured(data, entry.name, kind, workload, keys * growth, best.target) : undefined;
    const nanos = kind => own(kind) ?? models[kind](best.target, best.bits / 8);
    return { ...best, time: price.time(nanos), lookup: nanos("lookup"), estimated: !own("lookup") };
  }

  function alternative(data, best, keys, workload, price) {
    const { longTableBits, hashSetBits, trivialBits, mostBits, usualFpr, negligible } = data.rules;
    const { needs, filters, fallback, keyBytes = 0 } = workload;
    if (!best && needs.includes("expire")) return undefined;
    const nanos = Object.keys(data.times).map(name => model(data, name, "lookup", workload)(usualFpr, keys * longTableBits / 8));
    const cost = price.memory(keys * longTableBits) + price.time(() => nanos.length ? Math.min(...nanos) : 0);
    const hashSet = keys * (hashSetBits + 8 * keyBytes);
    const longs = keys * (needs.includes("frozen") ? 64 : longTableBits);
    const options = [];
    if (fallback && best && price.fallbacks(1) <= total(best)) options.push({ name: "no filter", cost: price.fallbacks(1) });
    if (hashSet <= trivialBits) {
      options.push({ name: "an exact set", what: "A HashSet", bits: hashSet, cost });
    } else if (longs / filters <= mostBits && (!best || longs <= best.bits || (fallback && cost * (1 + negligible) <= total(best)))) {
      options.push({ name: "an exact set", what: "A table of the keys or of their 64-bit hashes", bits: longs, cost });
    }
    return options.sort((a, b) => a.cost - b.cost)[0];
  }

  /** The variants that qualify, with the choice first; how many of them tie; and what beats them all, if anything. */
  function rank(data, workload) {
    const { negligible, leastDifference } = data.rules;
    const { growth, entries } = data.jobs[workload.needs.join(",")];
    const price = prices(workload, data.rules);
    const all = entries.map(entry => candidate(data, entry, growth, workload, price)).filter(Boolean);
    const times = all.filter(each => each.lookup).map(each => each.time).sort((a, b) => a - b);
    all.filter(each => !each.lookup).forEach(each => { each.time = times[times.length >> 1] ?? 0; });
    all.forEach(each => { each.cost = total(each); });
    const [cheapest] = all.sort((a, b) => a.cost - b.cost);
    const [choice] = all.filter(each => each.cost <= cheapest.cost * (1 + negligible)).sort((a, b) => (a.shards > 1) - (b.shards > 1) || a.mayRefuse - b.mayRefuse);
    return {
      growth,
      candidates: all.sort((a, b) => (b === choice) - (a === choice)),
      tied: all.filter(each => each.cost - cheapest.cost <= Math.max(negligible * cheapest.cost, leastDifference * cheapest.time)).length,
      alternative: alternative(data, choice, workload.keys * growth * workload.filters, workload, price),
    };
  }

  return { rank };
})();
