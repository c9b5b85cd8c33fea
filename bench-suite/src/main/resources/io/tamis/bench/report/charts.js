// Turns a ChartData into an ECharts option of a given width. Title and legend are part of the drawing, so that an
// exported chart stands alone, and every label's room is measured, so that none overlaps another.
const Charts = (() => {
  const FONT = "Helvetica, Arial, sans-serif";
  const INK = "#1c2430";
  const QUIET = "#5a6472";
  const RULE = "#e3e7ec";
  const TRANSLUCENT = "90";
  const NARROW = 560;
  const SYMBOLS = {
    circle: "circle",
    square: "path://M1 1H9V9H1Z",
    triangle: "triangle",
    diamond: "diamond",
    plus: "path://M3.4 0H6.6V3.4H10V6.6H6.6V10H3.4V6.6H0V3.4H3.4Z",
    wedge: "path://M0 0H10L5 10Z",
    star: "path://M5 0L6.4 3.4L10 3.7L7.2 6.1L8.1 9.7L5 7.8L1.9 9.7L2.8 6.1L0 3.7L3.6 3.4Z",
    cross: "path://M2 0L5 3L8 0L10 2L7 5L10 8L8 10L5 7L2 10L0 8L3 5L0 2Z",
    hexagon: "path://M2.5 .7H7.5L10 5L7.5 9.3H2.5L0 5Z",
    none: "none",
  };

  const ruler = document.createElement("canvas").getContext("2d");
  const font = (size, bold) => `${bold ? "bold " : ""}${size}px ${FONT}`;
  function widthOf(words, size, bold) {
    ruler.font = font(size, bold);
    return ruler.measureText(words).width;
  }
  function shortened(words, room, size) {
    let kept = words.slice(0, 200);
    while (kept.length > 1 && widthOf(kept, size) > room) kept = kept.slice(0, -2) + "…";
    return kept;
  }
  function wrapped(words, room, size, bold) {
    const lines = [];
    for (const word of words.split(" ").filter(Boolean)) {
      const longer = lines.length ? `${lines[lines.length - 1]} ${word}` : "";
      if (longer && widthOf(longer, size, bold) <= room) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  }

  const text = (x, y, words, { size = 12, bold = false, fill = QUIET, align = "left" } = {}) =>
    ({ type: "text", silent: true, z: 5, x, y, style: { text: words, font: font(size, bold), fill, align, verticalAlign: "middle" } });
  const line = (x1, y1, x2, y2, stroke, z = 0) =>
    ({ type: "line", silent: true, z, shape: { x1, y1, x2, y2 }, style: { stroke, lineWidth: 1 } });

  /** Adds wrapped text to the drawing, and returns the y below it. */
  function paragraph(drawing, top, words, width, style) {
    const leading = style.size + 5;
    const lines = wrapped(words, width - 4, style.size, style.bold);
    lines.forEach((each, i) => drawing.push(text(style.x || 1, top + leading * (i + 0.5), each, style)));
    return top + leading * lines.length;
  }

  function heading(drawing, chart, width, hints) {
    const top = paragraph(drawing, 2, chart.title, width, { size: 15, bold: true, fill: INK });
    return paragraph(drawing, top, [axisName(chart.y), ...hints].filter(Boolean).join(". "), width, { size: 12 }) + 10;
  }

  const axisName = axis => axis.label + (axis.log ? " (log scale)" : "");
  const pointsOf = chart => chart.series.flatMap(series => [...series.measured, ...series.model]);
  const strength = look => look.dimmed ? 0.4 : 1;
  const symbolStyle = look => ({ color: look.hollow ? "#fff" : look.color, borderColor: look.color, borderWidth: look.hollow ? 1.4 : 0.5, opacity: strength(look) });

  /** The values that an axis must cover. One wild interval must not flatten the rest, so whiskers may be cut. */
  function extent(points) {
    return points.flatMap(({ y, low, high }) => [y, low == null ? y : Math.max(low, y / 2), high == null ? y : Math.min(high, y * 2)]);
  }

  /** Grid lines with labels under them. A label that would touch its neighbour or the edge is left out. */
  function ticksAlong(drawing, ticks, px, top, bottom, width) {
    let free = 0;
    for (const [at, label] of ticks.map(tick => [px(tick.at), tick.label]).sort((a, b) => a[0] - b[0])) {
      const half = widthOf(label, 12) / 2;
      drawing.push(line(at, top, at, bottom + 4, RULE));
      if (at - half < free || at + half > width) continue;
      drawing.push(text(at, bottom + 15, label, { align: "center" }));
      free = at + half + 6;
    }
  }

  /** The plotting area of a chart with two numeric axes, with its grid and ticks. */
  function frame(drawing, chart, width, top, tickAtValues) {
    const points = pointsOf(chart);
    const height = (width < NARROW ? 250 : 330) + (chart.kind === "curves" ? 70 : 0);
    const y = Scales.of(chart.y, extent(points), 8, { fromZero: true });
    const left = 10 + Math.max(0, ...y.ticks.map(tick => widthOf(tick.label, 12)));
    const across = width - left - 16;
    const x = Scales.of(chart.x, points.map(point => point.x), Math.max(3, Math.floor(across / 58)), { tickAtValues, padding: 26 / across });
    const share = at => (at - x.min) / (x.max - x.min);
    const px = at => left + across * (chart.x.reversed ? 1 - share(at) : share(at));
    const py = at => top + height * (y.max - at) / (y.max - y.min);
    let lastLabel = Infinity;
    for (const tick of y.ticks.filter(({ at }) => at >= y.min && at <= y.max)) {
      drawing.push(line(left, py(tick.at), left + across, py(tick.at), RULE));
      if (lastLabel - py(tick.at) < 15) continue;
      lastLabel = py(tick.at);
      drawing.push(text(left - 7, lastLabel, tick.label, { align: "right" }));
    }
    ticksAlong(drawing, x.ticks, px, top, top + height, width);
    drawing.push(line(left, top + height, left + across, top + height, QUIET));
    const bottom = paragraph(drawing, top + height + 26, axisName(chart.x), across, { size: 12, align: "center", x: left + across / 2 });
    return {
      x, y, px, py, bottom,
      box: { left, top, right: left + across, bottom: top + height },
      option: {
        grid: { left, top, width: across, height },
        xAxis: { show: false, min: x.min, max: x.max, inverse: chart.x.reversed },
        yAxis: { show: false, min: y.min, max: y.max },
      },
    };
  }

  /** Built from nodes, so that names stay text. */
  function tooltip(chart) {
    return {
      confine: true,
      formatter: ({ seriesName, data }) => {
        const tip = document.createElement("div");
        tip.style.whiteSpace = "pre";
        tip.textContent = `${seriesName}${data.point.label && ` at a target of ${data.point.label}`}\n${chart.x.label}: ${Scales.format(data.point.x, chart.x.unit)}\n${chart.y.label}: ${data.point.text}`;
        return tip;
      },
    };
  }

  /**
   * Variants often give the same figure, and would hide each other. So points that coincide are moved apart sideways,
   * each with its model. Returns whether any was moved.
   */
  function spread(chart, { x, y, px, py, box }) {
    const unitsAPixel = (x.max - x.min) / (box.right - box.left);
    const settings = [...new Set(pointsOf(chart).map(point => point.x))].sort((a, b) => a - b);
    let moved = false;
    settings.forEach((setting, i) => {
      const gapTo = other => other === undefined ? Infinity : Math.abs(px(x.at(other)) - px(x.at(setting)));
      const room = Math.min(48, 0.45 * Math.min(gapTo(settings[i - 1]), gapTo(settings[i + 1])));
      const here = chart.series
        .map((series, order) => ({ series, order, point: series.measured.find(point => point.x === setting) }))
        .filter(({ point }) => point)
        .map(each => ({ ...each, level: py(y.at(each.point.y)) }))
        .sort((a, b) => a.level - b.level);
      const piles = [];
      here.forEach((each, j) => (j > 0 && each.level - here[j - 1].level < 4 ? piles[piles.length - 1].push(each) : piles.push([each])));
      for (const pile of piles.filter(({ length }) => length > 1 && room >= 12)) {
        const step = Math.min(8, room / (pile.length - 1));
        pile.sort((a, b) => a.order - b.order).forEach(({ series }, j) => {
          const shift = (j - (pile.length - 1) / 2) * step * unitsAPixel;
          [...series.measured, ...series.model].filter(point => point.x === setting).forEach(point => { point.shift = shift; });
        });
        moved = true;
      }
    });
    return moved;
  }

  const placeOf = (point, x) => x.at(point.x) + (point.shift || 0);

  function whiskers(series, { x, y }) {
    const spans = series.measured.filter(point => point.low != null && point.high != null);
    return {
      type: "custom", name: series.name, silent: true, z: 2,
      data: spans.map(point => [placeOf(point, x), y.at(point.low), y.at(point.high)]),
      renderItem: (_, api) => {
        const [at, low] = api.coord([api.value(0), api.value(1)]);
        const high = api.coord([api.value(0), api.value(2)])[1];
        const parts = [[at, low, at, high], [at - 3, low, at + 3, low], [at - 3, high, at + 3, high]];
        return { type: "group", children: low - high < 7 ? [] : parts.map(part => line(...part, series.look.color + TRANSLUCENT)) };
      },
    };
  }

  function marks(chart, series, points, { x, y }, { joined, symbols }) {
    const { look } = series;
    const size = chart.marked ? 6 : points.length > 24 ? 5 : 8;
    return {
      type: "line", name: series.name, z: look.dash.length ? 3 : 4, clip: false,
      symbol: SYMBOLS[look.symbol], symbolSize: size, symbolKeepAspect: true, showSymbol: symbols, showAllSymbol: true,
      itemStyle: symbolStyle(look),
      lineStyle: { color: look.color, width: look.dash.length ? 1.5 : 2, type: look.dash.length ? look.dash : "solid", opacity: joined ? strength(look) : 0 },
      emphasis: { focus: "series" },
      data: points.map(point => ({
        value: [placeOf(point, x), y.at(point.y)],
        point,
        ...(chart.marked && point.label === chart.marked && { symbolSize: 13 }),
        ...(point.bound && { symbol: "arrow", symbolRotate: 180, symbolSize: 10, itemStyle: symbolStyle({ ...look, hollow: true }) }),
      })),
    };
  }

  /** Lays the legend out in even columns, and returns its entries and the y below it. */
  function legend(chart, width, top) {
    const swatch = 28;
    const widest = Math.max(...chart.series.map(series => widthOf(series.name, 12)));
    const columns = Math.max(1, Math.floor(width / (widest + swatch + 20)));
    const column = Math.min(width / columns, widest + swatch + 36);
    const entries = chart.series.map((series, i) => ({
      data: [series.name], padding: 0, itemWidth: swatch, itemHeight: 11,
      left: 2 + column * (i % columns), top: top + 19 * Math.floor(i / columns),
      formatter: name => shortened(name, width - swatch - 12, 12),
      textStyle: { color: series.look.dimmed ? QUIET : INK, fontFamily: FONT, fontSize: 12 },
      lineStyle: { opacity: strength(series.look), width: 1.5 },
      itemStyle: { borderWidth: 1.2, opacity: series.measured.length ? strength(series.look) : 0 },
    }));
    return { entries, bottom: top + 19 * Math.ceil(chart.series.length / columns) };
  }

  function lines(chart, width) {
    const drawing = [];
    const modelled = chart.series.some(series => series.model.length && series.measured.length);
    const onlyModels = chart.series.every(series => !series.measured.length);
    const hints = [
      modelled && "Solid lines are models, symbols are measured",
      onlyModels && "Lines are models",
      pointsOf(chart).some(point => point.bound) && "An arrowhead is an upper bound",
    ];
    const plot = frame(drawing, chart, width, heading(drawing, chart, width, hints), chart.kind === "lines");
    const note = chart.kind === "lines" && spread(chart, plot) ? "Symbols that coincide are moved apart sideways." : chart.note;
    const key = legend(chart, width, plot.bottom + 10);
    const bottom = paragraph(drawing, key.bottom, note, width, { size: 11 });
    const series = chart.series.flatMap(each => [
      ...(each.measured.length ? [marks(chart, each, each.measured, plot, { joined: !each.model.length, symbols: true })] : []),
      ...(each.model.length ? [marks(chart, each, each.model, plot, { joined: true, symbols: false })] : []),
      whiskers(each, plot),
    ]);
    return { height: bottom + 4, option: { ...plot.option, series, legend: key.entries, graphic: drawing, tooltip: tooltip(chart) } };
  }

  /** Every bar carries its value and its label. On a logarithmic axis a length means nothing, so a dot stands in. */
  function bars(chart, width) {
    const drawing = [];
    const all = pointsOf(chart);
    // One slow contender would leave the others no visible bar.
    const times = chart.y.unit === "ns" ? all.map(point => point.y) : [];
    if (Math.min(...times) > 0 && Math.max(...times) > 40 * Math.min(...times)) chart.y.log = true;
    const caption = point => point.text + (point.label ? `  ${point.label}` : "");
    const nameRoom = 12 + Math.max(...chart.series.map(series => widthOf(series.name, 12)));
    const captionRoom = 12 + Math.max(...all.map(point => widthOf(caption(point), 11)));
    const namesAbove = width - nameRoom - captionRoom < 170;
    const left = namesAbove ? 8 : nameRoom;
    const across = Math.max(90, width - left - Math.max(24, captionRoom));
    const scale = Scales.of(chart.y, extent(all), Math.max(2, Math.floor(across / 70)), { fromZero: true });
    const px = value => left + across * (scale.at(value) - scale.min) / (scale.max - scale.min);
    const positions = 1 + Math.max(...all.map(point => point.x));
    const pitch = positions > 1 ? 14 : 18;
    const top = heading(drawing, chart, width, []);
    let y = top;
    for (const { name, look, measured } of chart.series) {
      if (namesAbove) y += 17;
      drawing.push(namesAbove
        ? text(left + 3, y - 8, shortened(name, width - 16, 12), { fill: INK })
        : text(left - 8, y + pitch * measured.length / 2, name, { fill: INK, align: "right" }));
      for (const point of measured) {
        const middle = y + pitch / 2;
        const style = { fill: look.color, opacity: chart.y.log ? 1 : 1 - 0.6 * point.x / Math.max(1, positions - 1) };
        if (chart.y.log && point.y > 0) {
          drawing.push(line(left, middle, px(point.y), middle, "#c5ccd5", 1), { type: "circle", silent: true, z: 2, style, shape: { cx: px(point.y), cy: middle, r: 5 } });
        } else {
          drawing.push({ type: "rect", silent: true, z: 2, style, shape: { x: px(0), y: y + 1.5, width: px(point.y) - px(0), height: pitch - 3 } });
        }
        const ranged = point.low != null && point.high != null;
        if (ranged) drawing.push(line(px(point.low), middle, px(point.high), middle, INK, 3));
        if (ranged && !chart.y.log) drawing.push(line(px(point.low), middle, px(point.y), middle, "#fff", 4));
        const end = 8 + Math.max(px(0), px(ranged ? point.high : point.y));
        drawing.push(text(end, middle, point.text, { size: 11, fill: INK }));
        const after = end + widthOf(point.text, 11) + 5;
        if (point.label) drawing.push(text(after, middle, shortened(point.label, width - after, 11), { size: 11 }));
        y += pitch;
      }
      y += positions > 1 ? 8 : 3;
    }
    ticksAlong(drawing, scale.ticks, at => left + across * (at - scale.min) / (scale.max - scale.min), top, y, width);
    return { height: y + 26, option: { graphic: drawing } };
  }

  function layout(chart, width) {
    const { height, option } = { lines, bars, curves: lines, map: Maps.draw }[chart.kind](chart, width);
    return { height: Math.ceil(height), option: { ...option, animation: false, backgroundColor: "#fff" } };
  }

  return { layout, text, line, paragraph, widthOf, shortened, INK, QUIET };
})();
