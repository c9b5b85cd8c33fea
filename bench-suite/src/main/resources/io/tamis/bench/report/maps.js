// Draws the maps of winners: one panel for each job, side by side where there is room and otherwise one under another.
const Maps = (() => {
  const { text, line, paragraph, widthOf, shortened, INK } = Charts;
  const LEFT = 52;
  const GAP = 18;
  const HEIGHT = 250;
  const LEAST_PANEL = 190;
  const SHARD = "shard it";

  const rect = (x, y, width, height, fill, z = 0) => ({ type: "rect", silent: true, z, shape: { x, y, width, height }, style: { fill } });
  const dot = (cx, cy, r, style, z) => ({ type: "circle", silent: true, z, shape: { cx, cy, r }, style });
  const ring = (x, y) => [dot(x, y, 6, { fill: "none", stroke: "#fff", lineWidth: 5 }, 6), dot(x, y, 6, { fill: "none", stroke: INK, lineWidth: 2.5 }, 7)];
  const stripe = (x, y, width, height) => ({ ...line(x, y + height, x + width, y, "#ffffff90", 1), style: { stroke: "#ffffff80", lineWidth: 1 } });
  const dashes = (x, top, bottom) => ({ ...line(x, top, x, bottom, INK, 2), style: { stroke: INK, lineDash: [3, 3] } });
  const within = (steps, value) => Math.min(Math.max(value, steps[0]), steps[steps.length - 1]);
  const isDark = color => [0.3, 0.59, 0.11].reduce((sum, weight, i) => sum + weight * parseInt(color.substr(1 + 2 * i, 2), 16), 0) < 140;

  /** Maps a value onto pixels, so that each of the steps has a cell of the same size. */
  function axis(steps, from, length) {
    const [first, last] = [Math.log10(steps[0]), Math.log10(steps[steps.length - 1])];
    const half = (last - first) / (steps.length - 1) / 2;
    const powers = [];
    for (let power = Math.ceil(first - half); power <= last + half; power++) powers.push(10 ** power);
    return { powers, at: value => from + length * (Math.log10(value) - first + half) / (last - first + 2 * half) };
  }

  /** The stretches of like cells along each row. */
  const stretches = rows => rows.flatMap((cells, row) => cells.reduce((found, cell, start) => {
    const last = found[found.length - 1];
    if (last && last.winner === cell.winner && last.sharded === cell.sharded) last.length++;
    else found.push({ ...cell, row, start, length: 1 });
    return found;
  }, []));

  /** The place for a label: the middle one of the longest stretches. */
  function place(runs) {
    const longest = Math.max(0, ...runs.map(run => run.length));
    const best = runs.filter(run => run.length === longest);
    return best[Math.floor(best.length / 2)];
  }

  function panel(drawing, map, { job, title, rows }, left, top, across, withFallbacks) {
    const [width, height] = [across / map.keys.length, HEIGHT / map.fallbacks.length];
    const colors = new Map(map.winners.map(({ name, color }) => [name, color]));
    drawing.push(text(left, top + 8, title, { size: 13, bold: true, fill: INK }));
    top += 22;
    const bottom = top + HEIGHT;
    const runs = stretches(rows);
    for (const { winner, sharded, row, start, length } of runs) {
      const [x, y] = [left + start * width, bottom - (row + 1) * height];
      // A little too large, so that no seam shows between cells.
      drawing.push(rect(x, y - 0.5, length * width + 0.5, height + 0.5, colors.get(winner)));
      for (let i = 0; sharded && i < length; i++) drawing.push(stripe(x + i * width, y, width, height));
    }

    const [x, y] = [axis(map.keys, left, across), axis(map.fallbacks, bottom, -HEIGHT)];
    let free = left - 14;
    for (const power of x.powers) {
      const label = Scales.format(power, "count").replace("G", "B");
      const half = widthOf(label, 11) / 2;
      drawing.push(line(x.at(power), bottom, x.at(power), bottom + 4, INK));
      if (x.at(power) - half < free || x.at(power) + half > left + across + 6) continue;
      drawing.push(text(x.at(power), bottom + 13, label, { size: 11, align: "center" }));
      free = x.at(power) + half + 4;
    }
    drawing.push(text(left + across / 2, bottom + 30, "Keys", { align: "center" }));
    const stride = Math.ceil(y.powers.length / 14);
    y.powers.filter((_, i) => i % stride === 0).forEach(power => {
      drawing.push(line(left - 4, y.at(power), left, y.at(power), INK));
      if (withFallbacks) drawing.push(text(left - 7, y.at(power), Scales.format(Number((power * 1e9).toPrecision(1)), "ns"), { size: 11, align: "right" }));
    });
    let marked = -1;
    if (map.mark?.job === job) {
      // A workload beyond the map is shown at its edge.
      const [at, level] = [x.at(within(map.keys, map.mark.keys)), y.at(within(map.fallbacks, map.mark.fallback))];
      if (map.mark.fallback) marked = Math.floor((bottom - level) / height);
      drawing.push(...(map.mark.fallback ? ring(at, level) : [dashes(at, top, bottom)]));
    }
    const unlabelled = runs.filter(({ row }) => row !== marked);
    const labels = map.winners.map(({ name }) => [name, unlabelled.filter(run => run.winner === name && !run.sharded)]);
    for (const [name, own] of [...labels, [SHARD, unlabelled.filter(run => run.sharded)]]) {
      const run = place(own);
      const half = widthOf(name, 11, true) / 2;
      if (!run || 2 * half + 2 > run.length * width) continue;
      const [middle, level, color] = [left + (run.start + run.length / 2) * width, bottom - (run.row + 0.5) * height, colors.get(run.winner)];
      drawing.push(rect(middle - half - 1, level - height / 2, 2 * half + 2, height - 0.5, color, 3));
      drawing.push(text(middle, level, name, { size: 11, bold: true, align: "center", fill: isDark(color) ? "#fff" : INK }));
    }
    return bottom + 42;
  }

  function legend(drawing, map, width, top) {
    const entries = map.winners.map(({ name, color }) => [name, (x, y) => [{ ...rect(x, y - 6, 14, 12, color), style: { fill: color, stroke: "#c5ccd5" } }]]);
    if (map.panels.some(({ rows }) => rows.flat().some(cell => cell.sharded))) {
      entries.push([`${SHARD}: too large for one filter or one build`, (x, y) => [rect(x, y - 6, 14, 12, "#5a6472"), stripe(x, y - 6, 14, 12)]]);
    }
    if (map.panels.some(({ job }) => job === map.mark?.job)) {
      entries.push([map.mark.label ?? "the run's workload", (x, y) => map.mark.fallback ? ring(x + 7, y) : [dashes(x + 7, y - 7, y + 7)]]);
    }
    let [x, y] = [2, top + 9];
    for (const [name, swatch] of entries) {
      const words = shortened(name, width - 26, 12);
      const room = 20 + widthOf(words, 12);
      if (x > 2 && x + room > width) [x, y] = [2, y + 20];
      drawing.push(...swatch(x, y), text(x + 20, y, words, { fill: INK }));
      x += room + 16;
    }
    return y + 12;
  }

  function draw(map, width) {
    const drawing = [];
    let top = paragraph(drawing, 2, map.title, width, { size: 15, bold: true, fill: INK });
    top = paragraph(drawing, top, `${map.subtitle} Up the side is the cost of one fallback, such as a database read.`, width, { size: 12 }) + 8;
    const count = map.panels.length;
    const shared = (width - LEFT - 8 - GAP * (count - 1)) / count;
    let bottom = top;
    map.panels.forEach((each, i) => {
      bottom = shared >= LEAST_PANEL
        ? panel(drawing, map, each, LEFT + i * (shared + GAP), top, shared, i === 0)
        : panel(drawing, map, each, LEFT, bottom, width - LEFT - 8, true);
    });
    return { height: legend(drawing, map, width, bottom), option: { graphic: drawing } };
  }

  return { draw };
})();
