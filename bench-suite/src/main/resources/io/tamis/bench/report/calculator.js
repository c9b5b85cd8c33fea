// The form at the top of the page. Its fields are named after the options of `tamis plan`, and are kept in the query of
// the page's address. Whatever it shows is written as text, never as markup.
const Calculator = (() => {
  const { read, number, rate, size, time } = Numbers;
  const MOST_KEYS = 1e12;
  const MOST_KEY_BYTES = 10000;
  /** For each field: its name in a workload, its reader, and the range that the tables cover. */
  const FIELDS = {
    count: ["keys", read.count, 1, MOST_KEYS, "Give from 1 to a trillion keys."],
    fpr: ["target", read.rate, 1e-15, 0.5, "This page takes targets from 1e-15 to 50%."],
    filters: ["filters", read.count, 1, 1e9, "Give from 1 to a billion filters."],
    "key-bytes": ["keyBytes", text => /^\d+$/.test(text) ? Number(text) : NaN, 1, MOST_KEY_BYTES, "Give a length from 1 to 10000."],
    "lookups-per-second": ["lookups", read.amount, 1e-9, 1e15, "Give a number above 0 and up to 1e15."],
    present: ["present", read.share, 0, 1],
    "adds-per-second": ["adds", read.amount, 1e-9, 1e15, "Give a number above 0 and up to 1e15."],
    "fallback-cost": ["fallback", read.seconds, 1e-9, 1e9, "Give a time from 1ns to some years."],
    "gib-worth": ["gib", read.seconds, 1e-9, 1e9, "Give a time from 1ns to some years."],
  };

  function element(tag, content, className = "") {
    const node = Object.assign(document.createElement(tag), { className });
    node.append(...[content].flat());
    return node;
  }

  const list = names => new Intl.ListFormat("en-GB").format(names);
  const rounded = value => number(Number(value.toPrecision(2)));

  /** The fields that are filled in, by name, as an address or a command line has them. */
  function entries(form) {
    const data = new FormData(form);
    return [...new Set(data.keys())].map(name => [name, data.getAll(name).join(",").trim()]).filter(([, text]) => text);
  }

  function fill(form, valueOf) {
    for (const input of form.querySelectorAll("input")) {
      const text = valueOf(input.name) ?? "";
      if (input.type === "checkbox") input.checked = text.split(",").includes(input.value);
      else input.value = text;
    }
  }

  /** The workload, and a message for each field that is wrong by itself or beside the others. */
  function parse(given, jobs) {
    const workload = { filters: 1, batch: given.has("batch"), needs: [...(given.get("need")?.split(",") ?? []), ...(given.has("frozen") ? ["frozen"] : [])] };
    const problems = new Map();
    for (const [name, [property, reader, least, most, range]] of Object.entries(FIELDS).filter(([field]) => given.has(field))) {
      try {
        workload[property] = reader(given.get(name));
        if (!(workload[property] >= least && workload[property] <= most)) problems.set(name, range);
      } catch (wrong) {
        problems.set(name, wrong.message);
      }
    }
    // A key of up to eight bytes fits a long.
    if (workload.keyBytes <= 8) delete workload.keyBytes;
    const refuse = (wrong, name, message) => wrong && !problems.has(name) && problems.set(name, message);
    refuse(!given.has("count"), "count", "Give the number of keys.");
    refuse(workload.keys * workload.filters > MOST_KEYS, "filters", "Give at most a trillion keys in all.");
    refuse(!given.has("fpr") && !given.has("fallback-cost"), "fpr", "Give a target, or the lookups per second and the time of a fallback.");
    refuse(given.has("fallback-cost") && !given.has("lookups-per-second"), "lookups-per-second", "The time of a fallback needs the lookups per second too.");
    refuse(given.has("fallback-cost") && workload.present === 1, "present", "If no key is absent, a filter saves no fallback.");
    refuse(!jobs[workload.needs.join(",")], "frozen", "Such a filter never changes, so it can't delete, grow or forget.");
    refuse(given.has("frozen") && given.has("adds-per-second"), "adds-per-second", "If all keys are known in advance, there are no adds.");
    return { workload, problems };
  }

  function complain(form, problems) {
    form.querySelectorAll("small").forEach(message => message.remove());
    for (const input of form.querySelectorAll("input")) {
      input.setAttribute("aria-invalid", problems.has(input.name));
      if (problems.has(input.name)) input.parentElement.append(element("small", problems.get(input.name), "bad"));
    }
  }

  /** The smallest variant, if only a load that was assumed speaks against it. */
  function smaller({ lookups, adds }, candidates, rules) {
    const [smallest] = [...candidates].sort((a, b) => a.bits - b.bits);
    return !lookups && !adds && smallest.bits * (1 + rules.negligible) < candidates[0].bits && smallest;
  }

  function headline(workload, { candidates, tied, alternative }, rules) {
    const [best] = candidates;
    const instead = alternative ? `Use ${alternative.name}. ` : "";
    if (!best) return `${instead}No variant qualifies.`;
    const smallest = smaller(workload, candidates, rules);
    return `${instead}${alternative ? "If it must be a filter, use" : "Use"} ${best.shards > 1 ? `${number(best.shards)} shards of ` : ""}`
      + `${best.name} at a target false-positive rate of ${rate(best.target)}.`
      + (tied > 1 ? ` It ties with ${list(candidates.slice(1, tied).map(each => each.name))}.` : "")
      + (smallest ? ` The smallest is ${smallest.name}.` : "");
  }

  function reads({ lookups, present }, best, rules) {
    const left = lookups * ((present ?? 0) + best.fpr * (1 - (present ?? 0)));
    return `The fallback gets ${number(lookups)} reads${present === undefined ? " of absent keys" : ""} per second without a filter, and about ${number(Number(left.toPrecision(3)))} with this one.`
      + (1 - left / lookups < rules.fewReads ? " So a filter saves almost none: it can't spare the read of a key that is present." : "");
  }

  function facts(workload, { candidates: [best], alternative, growth }, rules) {
    const { keys, filters, lookups, adds, fallback } = workload;
    const why = alternative && (alternative.what ? `${alternative.what} takes about ${size(alternative.bits)}, and is never wrong.` : `Falling back for every absent key costs only ${time(alternative.cost)} per second.`);
    const parts = best && [`${time(best.memory)} for memory`, best.time && `${time(best.time)} in the filter`, fallback && `${time(best.fallbacks)} in wasted fallbacks`].filter(Boolean);
    return [
      ["Instead", why],
      ["Reads", best && lookups && reads(workload, best, rules)],
      ["Load", best && !lookups && !adds && `None was given, so this assumes ${number(rules.usualLookups)} lookups per second.`],
      ["Growth", best && growth > 1 && `No variant that qualifies grows without a limit, so this plans for ${growth} times the keys.`],
      ["Size", best && `It takes ${size(best.bits)}${filters * best.shards > 1 ? " in all" : ""} (${(best.bits / keys / filters / growth).toFixed(2)} bits per key)`
        + `${best.headroom ? `, with room for ${rate(best.headroom)} more keys` : ""}. About one in ${rounded(1 / best.fpr)} lookups of absent keys is a false positive.`],
      ["Cost", best && `${time(best.cost)} of work per second: ${list(parts)}.`],
    ].filter(([, text]) => text).map(([label, text]) => element("div", [element("dt", label), element("dd", text)]));
  }

  function table({ candidates, growth }) {
    const columns = [
      ["Variant", each => each.name + (each.shards > 1 ? `, ${number(each.shards)} shards` : "")],
      ["Target", each => rate(each.target)],
      [growth > 1 ? "Grown size" : "Size", each => size(each.bits)],
      ["FPR", each => each.target >= 1e-4 ? `${number(100 * each.fpr)}%` : rate(each.fpr)],
      ["Lookup", each => each.lookup ? time(each.lookup / 1e9) + (each.estimated ? "*" : "") : "not timed"],
      ["Cost per second", each => time(each.cost)],
    ];
    const row = (tag, textOf) => element("tr", columns.map((column, i) => element(tag, textOf(column), i > 0 ? "right" : "")));
    const rows = candidates.map(each => {
      const line = row("td", ([, cell]) => cell(each));
      Object.assign(line.dataset, { name: each.name, target: each.target, bytes: Math.ceil(each.bits / 8) });
      return line;
    });
    return rows.length ? [element("thead", row("th", ([label]) => label)), element("tbody", rows)] : [];
  }

  function java({ keys, keyBytes }, best, growth, data) {
    const planned = count => {
      const shard = Math.ceil(count / best.shards);
      const room = shard + Math.round(shard * best.headroom);
      return room.toLocaleString("en-US").replaceAll(",", "_") + (room >= 2 ** 31 ? "L" : "");
    };
    const text = keyBytes || data.plainKeyBytes;
    const blanks = {
      size: `of(${planned(keys)}, ${best.target})${growth > 1 ? `.withMaxKeys(${planned(keys * growth)})` : ""}`,
      type: text ? "string" : "long",
      key: text ? '"key"' : "42L",
      sharding: best.shards > 1 ? data.sharding.replaceAll("{shards}", best.shards) : "",
    };
    return best.java.replace(/\{(size|type|key|sharding)\}/g, (_, name) => blanks[name]);
  }

  /** Quoted for a POSIX shell. */
  function command(given, options) {
    const words = [...given].flatMap(([name, text]) => name === "frozen" || name === "batch" ? [`--${name}`] : [`--${name}`, text]);
    return ["tamis", "plan", ...words, ...options].map(word => /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`).join(" ");
  }

  /** Shows the calculator, and calls `marked` with the place of each workload on the map. */
  function start(section, marked) {
    const data = JSON.parse(section.querySelector("script").textContent);
    const form = section.querySelector("form");
    const answer = section.querySelector("#answer");
    const show = (selector, content) => answer.querySelector(selector).replaceChildren(...[content].flat());

    function update() {
      const given = new Map(entries(form));
      const { workload, problems } = parse(given, data.jobs);
      complain(form, problems);
      answer.classList.toggle("waiting", problems.size > 0);
      if (problems.size > 0) {
        show(".lead", "Correct the marked field to get an answer.");
        marked(null);
        return;
      }
      const ranking = Costs.rank(data, workload);
      const [best] = ranking.candidates;
      show(".lead", headline(workload, ranking, data.rules));
      show(".facts", facts(workload, ranking, data.rules));
      show("table", table(ranking));
      show(".quiet", best ? `Sizes and false-positive rates (FPR) are the variants' models. ${data.source}` : "");
      show(".xml", best ? best.maven : "");
      show(".java", best ? java(workload, best, ranking.growth, data) : "");
      show(".command", command(given, data.options));
      const { needs, keys, filters, fallback } = workload;
      marked({ job: needs.includes("frozen") ? "BUILT_ONCE" : needs.includes("delete") ? "DELETES" : "ADDS", keys: keys * filters * ranking.growth, fallback, label: "your workload" });
    }

    const query = new URLSearchParams(location.search);
    const linked = [...query.keys()].some(name => Object.hasOwn(FIELDS, name));
    fill(form, name => linked ? query.get(name) : data.form[name]);
    form.addEventListener("submit", event => event.preventDefault());
    form.addEventListener("input", () => {
      update();
      // Other parts of the query may be what a server needs to show this page.
      const foreign = location.search.slice(1).split("&").filter(part => part && !form.elements.namedItem(part.split("=")[0]));
      history.replaceState(null, "", `?${[...foreign, new URLSearchParams(entries(form))].join("&")}${location.hash}`);
    });
    section.hidden = false;
    update();
  }

  return { start };
})();
