// Axes. ECharts 5 ticks a logarithmic axis only at whole powers, which leaves a range such as 6 to 60 with one
// label. So its axes are linear and hidden, a scale maps values onto them, and the ticks are chosen here.
const Scales = (() => {
  const digits = value => String(Number(value.toPrecision(4)));
  const powerOfTen = value => Number(value.toPrecision(3)).toExponential().replace("e+", "e");

  function scaled(value, step, units) {
    let unit = 0;
    for (; Math.abs(value) >= step * 0.9999 && unit < units.length - 1; unit++) value /= step;
    return digits(value) + units[unit];
  }

  function format(value, unit) {
    if (value === 0) return "0";
    switch (unit) {
      case "ratio": return Math.abs(value) < 0.9995e-4 ? powerOfTen(value) : digits(value * 100) + "%";
      case "ns": return scaled(value, 1000, [" ns", " µs", " ms", " s"]);
      case "bytes": return scaled(value, 1000, [" B", " kB", " MB", " GB", " TB"]);
      case "times": return digits(value) + "×";
      default: return Math.abs(value) < 0.9995e-3 ? powerOfTen(value) : scaled(value, 1000, ["", "K", "M", "G", "T"]);
    }
  }

  function linearTicks(low, high, most) {
    const rough = (high - low) / most;
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * [1, 2, 5, 10].find(factor => factor * power >= rough);
    const ticks = [];
    for (let i = Math.ceil(low / step - 1e-9); i * step <= high + step * 1e-9; i++) ticks.push(i * step);
    return ticks;
  }

  function logTicks(low, high, most) {
    const within = (factors, stride) => {
      const ticks = [];
      for (let power = Math.floor(Math.log10(low)); power <= Math.log10(high) + 1e-9; power++) {
        if (power % stride === 0) ticks.push(...factors.map(factor => factor * 10 ** power));
      }
      return ticks.filter(tick => tick >= low * 0.9999 && tick <= high * 1.0001);
    };
    if (high / low < 5) return linearTicks(low, high, Math.max(2, most - 2));
    for (const factors of [[1, 1.5, 2, 3, 5, 7], [1, 2, 3, 5], [1, 2, 5], [1, 3]]) {
      if (within(factors, 1).length <= most) return within(factors, 1);
    }
    let stride = 1;
    while (within([1], stride).length > most) stride++;
    return within([1], stride);
  }

  /** The measured settings themselves make the best ticks, where they are few and far enough apart. */
  function ownTicks(values, place, span, most) {
    const own = [...new Set(values)].sort((a, b) => a - b);
    const apart = own.every((value, i) => i === 0 || place(value) - place(own[i - 1]) >= span / (most + 1));
    return apart && own.every(value => Number(value.toPrecision(3)) === value) ? own : null;
  }

  /** A scale that covers the values, with at most the given number of ticks. */
  function of(axis, allValues, most, { fromZero = false, tickAtValues = false, padding = 0.04 } = {}) {
    const place = axis.log ? Math.log10 : value => value;
    const valueAt = axis.log ? position => 10 ** position : position => position;
    const values = allValues.filter(value => value != null && (!axis.log || value > 0));
    if (values.length === 0) values.push(1);
    let min = place(values.reduce((a, b) => Math.min(a, b)));
    let max = place(values.reduce((a, b) => Math.max(a, b)));
    const startsAtZero = fromZero && !axis.log && min >= 0;
    if (startsAtZero) min = 0;
    const margin = max - min > 1e-9 * Math.abs(max) ? (max - min) * padding : axis.log ? 0.3 : Math.abs(max) * 0.1 || 1;
    if (!startsAtZero) min -= margin;
    max += margin;
    const ticks = (tickAtValues && ownTicks(values, place, max - min, most))
      || (axis.log ? logTicks : linearTicks)(valueAt(min), valueAt(max), most);
    return {
      min,
      max,
      at: value => Math.max(min, Math.min(max, axis.log && value <= 0 ? min : place(value))),
      ticks: ticks.map(value => ({ at: place(value), label: format(value, axis.unit) })),
    };
  }

  return { format, of };
})();
