// Reads numbers as the command line does, and writes them as the report does. A reader returns the number, or throws an
// Error whose message is for the user.
const Numbers = (() => {
  const GROUP_MARKS = /[_'\u2019 \u00a0\u202f]/g;
  const SHAPE = /^([+-]?)([.,]?\d(?:[\d.,_'\u2019 \u00a0\u202f]*\d)?)([eE][+-]?\d{1,3})?\s*(\D*)$/;
  const ONE_GROUP = /^[1-9]\d{0,2}[.,]\d{3}$/;
  const COMMA_GROUPS = /^[1-9]\d{0,2}(,\d{2}){0,8}(,\d{3})+(\.\d+)?$/;
  const DOT_GROUPS = /^[1-9]\d{0,2}((\.\d{3}){2,}|(\.\d{3})+,\d+)$/;
  const MAX_LENGTH = 80;
  const units = table => new Map(Object.entries(table).flatMap(([names, value]) => names.split(",").map(name => [name, value])));
  const MAGNITUDES = units({ "": 1, "k,thousand": 1e3, "m,million": 1e6, "g,b,bn,billion": 1e9, "t,trillion": 1e12 });
  const SHARES = units({ "": 1, "%": 1e-2, ppm: 1e-6 });
  const SECONDS = units({
    ns: 1e-9, "us,\u00b5s,\u03bcs": 1e-6, ms: 1e-3, "s,sec,second,seconds": 1,
    "min,minute,minutes": 60, "h,hour,hours": 3600, "d,day,days": 86400,
  });

  function fail(message) {
    throw new Error(message);
  }
  const ambiguous = (one, other) => fail(`This is ambiguous: write ${one} or ${other}.`);

  function spelling(text, expected) {
    const [, sign, grouped, exponent = "", unit] = (text.length <= MAX_LENGTH && SHAPE.exec(text.trim())) || fail(`Give ${expected}.`);
    const digits = grouped.replace(GROUP_MARKS, "");
    if (ONE_GROUP.test(digits) && digits.includes(",") && exponent + unit) {
      ambiguous(digits.replace(",", "") + exponent + unit, digits.replace(",", ".") + exponent + unit);
    }
    const plain = COMMA_GROUPS.test(digits) ? digits.replaceAll(",", "") : (DOT_GROUPS.test(digits) ? digits.replaceAll(".", "") : digits).replace(",", ".");
    const value = Number(sign + plain + exponent);
    if (!(value >= 0 && value < Infinity)) fail(`Give ${expected}.`);
    // Rounding removes what the multiplication adds to a decimal fraction.
    const times = table => Number((value * (table.get(unit.toLowerCase()) ?? fail(`Give ${expected}.`))).toPrecision(15));
    return { digits: digits + exponent, value, unit, times };
  }

  function count(text) {
    const { digits, value, unit, times } = spelling(text, "a count such as 1M, 1e6 or 1,000,000");
    if (!unit && digits.includes(".") && ONE_GROUP.test(digits)) ambiguous(digits.replace(".", ""), Math.floor(value));
    if (!unit && !Number.isInteger(value)) fail("Give a whole number.");
    return Math.floor(times(MAGNITUDES));
  }

  const amount = text => spelling(text, "a number such as 2.5, 50k or 1e6").times(MAGNITUDES);

  function rate(text, expected = "a rate above 0 and below 1, such as 1%, 0.01 or 1e-2") {
    const odds = /^(.+?)(?:\/| in )(.+)$/.exec(text);
    const number = odds ? null : spelling(text, expected);
    if (number && !number.unit && number.value >= 1 && number.value < 100) ambiguous(`${number.digits}%`, Number((number.value / 100).toPrecision(15)));
    const value = number ? number.times(SHARES) : count(odds[1]) / count(odds[2]);
    return value > 0 && value < 1 ? value : fail(`Give ${expected}.`);
  }

  function share(text) {
    if (/^0([.,]0+)?\s*%?$/.test(text)) return 0;
    return /^100([.,]0+)?\s*%$/.test(text) ? 1 : rate(text, "a share from 0% to 100%, such as 10% or 0.1");
  }

  function seconds(text) {
    const { digits, unit, times } = spelling(text, "a time such as 50us, 2ms or 1.5s");
    if (/^m?$/i.test(unit)) ambiguous(`${digits}ms`, digits + (unit ? "min" : "s"));
    return times(SECONDS);
  }

  /** Three digits, or all those before the point. */
  function number(value) {
    if (value > 0 && value < 1e-3) return Number(value.toPrecision(3)).toExponential();
    return value.toLocaleString("en-US", value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
  }

  function scaled(value, step, names) {
    let unit = 0;
    for (; value >= step - 0.5 && unit < names.length - 1; unit++) value /= step;
    return `${number(value)} ${names[unit]}`;
  }

  return {
    read: { count, amount, rate, share, seconds },
    number,
    rate: value => value < 0.9995e-4 ? number(value) : `${number(100 * value)}%`,
    size: bits => scaled(bits / 8, 1024, ["B", "KiB", "MiB", "GiB", "TiB"]),
    time: value => scaled(value * 1e9, 1000, ["ns", "µs", "ms", "s"]),
  };
})();
