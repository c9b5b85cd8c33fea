// Reads Tamis `ribbon` files and their updates, in a browser or in Node. It follows docs/format.md and
// docs/format/ribbon.md, and depends on nothing.
//
//   let blocked = Ribbon.open(await response.arrayBuffer());
//   blocked = blocked.patch(update);
//   blocked.mightContain('tracker.example');

const FILE_MAGIC = 0x0a0d53494d415489n;
const UPDATE_MAGIC = 0x0a0d50554d415489n;
const MAX_UPDATES = 64;

/** A filter, which never changes. */
export class Ribbon {
  #state;

  /** Use Ribbon.open. */
  constructor(state) {
    this.#state = state;
  }

  /** Opens the bytes of a filter file, an ArrayBuffer or a view of one. Throws if they are not a whole, valid filter. */
  static open(file) {
    const { header, payload } = readEnvelope(bytesOf(file).slice());
    const { form, spec, hash, layout } = readHeader(header);
    const words = new Reader(payload);
    const hasSteps = layout.has('updates');
    const base = hasSteps
      ? readSeparator(words)
      : readTable(words, layout.get('blocks'), layout.get('fingerprint-bits'), layout.get('narrow-blocks'));
    const updates = hasSteps ? inRange(layout.get('updates'), 0, MAX_UPDATES) : 0;
    const steps = Array.from({ length: updates }, () => readStep(words));
    words.requireEnd();
    const checksum = crc32c(spec.subarray(2), [(form.ignoresCase ? 1 : 0) + (form.nfc ? 2 : 0)], payload);
    return new Ribbon({ form, hash, base, steps, checksum });
  }

  /** The number of updates that this filter has had. The next one has this number plus one. */
  get updates() {
    return this.#state.steps.length;
  }

  /** Returns the filter that an update makes of this one. Throws if it is damaged, or is not this filter's next. */
  patch(update) {
    const bytes = bytesOf(update).slice();
    requireMagic(bytes, UPDATE_MAGIC, 'update');
    const body = bytes.subarray(0, -4);
    requireChecksum(bytes, body);
    const input = new Reader(body.subarray(8));
    requireVersion(input.u32(), 1);
    const [number, madeFor, checksum] = [input.u32(), input.u32(), input.u32()];
    const state = this.#state;
    if (checksum === state.checksum) throw new Error('this update has been applied already');
    if (number !== this.updates + 1) {
      throw new Error(`this is update ${number}, and the filter needs update ${this.updates + 1} next`);
    }
    if (madeFor !== state.checksum) throw new Error('the update was made for another filter');
    input.take(16); // the number of keys and the mark of exceptions, which lookups don't need
    const step = readStep(input);
    input.requireEnd();
    return new Ribbon({ ...state, steps: [...state.steps, step], checksum });
  }

  /**
   * Returns false if the key is certainly absent. A key is a string, a Uint8Array, or a whole number. A number is Java's
   * long, or its int if the file holds ints; a bigint is always a long. A key of the wrong kind throws a TypeError.
   */
  mightContain(key) {
    const { form, hash, base, steps } = this.#state;
    const reports = (hashed) =>
      steps.reduce((before, { adding, removing }) => (before && !removing(hashed)) || adding(hashed), base(hashed));
    return encodings(key, form).map(hash).some(reports);
  }
}

// The file

function bytesOf(data) {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  throw new TypeError('expected an ArrayBuffer or a Uint8Array, such as `await response.arrayBuffer()`');
}

const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const damaged = (reason) => new Error(`the file is damaged: ${reason}`);

function inRange(value, min, max) {
  if (!(value >= min && value <= max)) throw damaged('a field is out of range');
  return Number(value);
}

function requireMagic(bytes, magic, what) {
  if (bytes.length < 16 || viewOf(bytes).getBigUint64(0, true) !== magic) throw new Error(`this is not a Tamis ${what}`);
}

/** The checksum is the last four of the bytes. */
function requireChecksum(bytes, ...covered) {
  if (viewOf(bytes).getUint32(bytes.length - 4, true) !== crc32c(...covered)) throw damaged('its checksum does not match');
}

function requireVersion(version, newest) {
  if (inRange(version, 1, Infinity) > newest) throw new Error('the file is from a newer Tamis: upgrade this reader');
}

/** Reads little-endian fields one after the other. */
class Reader {
  constructor(bytes) {
    this.rest = bytes;
  }

  take(length) {
    if (length > this.rest.length) throw damaged('it is cut off');
    const taken = this.rest.subarray(0, length);
    this.rest = this.rest.subarray(length);
    return taken;
  }

  u16 = () => viewOf(this.take(2)).getUint16(0, true);
  u32 = () => viewOf(this.take(4)).getUint32(0, true);
  word = () => viewOf(this.take(8)).getBigUint64(0, true);
  text = () => new TextDecoder('utf-8', { ignoreBOM: true }).decode(this.take(this.u16()));
  map = (readValue) => new Map(Array.from({ length: this.u16() }, () => [this.text(), readValue()]));

  requireEnd() {
    if (this.rest.length > 0) throw damaged('bytes follow its end');
  }
}

function readEnvelope(bytes) {
  requireMagic(bytes, FILE_MAGIC, 'filter file');
  const file = new Reader(bytes);
  const header = file.take(inRange(viewOf(bytes).getUint32(12, true), 64, 65536));
  const covered = header.subarray(0, -4);
  requireChecksum(header, covered);
  requireVersion(viewOf(header).getUint32(8, true), 1);
  const payload = file.take(Number(viewOf(header).getBigUint64(16, true)));
  requireChecksum(file.take(4), covered, payload);
  file.requireEnd();
  return { header, payload };
}

function readHeader(bytes) {
  const header = new Reader(bytes.subarray(24));
  const [layoutVersion, , variant, , type] = [header.u32(), header.u32(), header.text(), header.text(), header.text()];
  if (variant !== 'ribbon') throw new Error(`the file holds a ${variant} filter: build it with --variant ribbon`);
  requireVersion(layoutVersion, 2);
  const labels = header.map(header.text);
  const spec = header.take(header.u16());

  const fields = new Reader(spec);
  requireVersion(fields.take(34)[0], 1);
  if (fields.take(1)[0] !== 0) throw new Error('this reader has only the default hasher: build the file with that');
  const [k0, k1] = [fields.word(), fields.word()];
  fields.map(fields.text); // options
  fields.text(); // the variant again
  return { form: keyForm(type, labels), spec, hash: (key) => sipHash13(k0, k1, key), layout: fields.map(fields.word) };
}

// Tables and separators. Each is read as a function from a hash to its answer.

function readStep(words) {
  return { adding: readSeparator(words), removing: readSeparator(words) };
}

function readSeparator(words) {
  const flags = inRange(words.word(), 0, 7);
  const stages = [1, 2].filter((bit) => flags & bit).map(() => readTable(words, words.word(), words.word(), words.word()));
  const inverted = (flags & 4) !== 0;
  return (hash) => stages.every((passes) => passes(hash)) !== inverted;
}

function readTable(words, blocksField, widthField, narrowField) {
  const blocks = inRange(blocksField, 1, 2 ** 25);
  const width = inRange(widthField, 1, 32);
  const narrow = inRange(narrowField, 0, width === 1 ? 0 : blocks - 1);
  const seed = words.word();
  const keys = inRange(words.word(), 0, 64 * blocks);
  const layers = [];
  for (let left = inRange(words.word(), 1, 12), first = 0; left > 0; left--) {
    const size = left === 1 ? blocks - first : 2 * inRange(words.word(), 1, (blocks - first - 1) / 2);
    layers.push({ firstRow: 64 * first, starts: BigInt(64 * size - 63) });
    first += size;
  }
  const thresholds = words.take(8 * Math.ceil(blocks / 64));
  const rows = viewOf(words.take(8 * (blocks * width - narrow)));

  const bumps = (start) => start % 128 < [0, 17, 38, 128][(thresholds[start >> 9] >> (2 * ((start >> 7) & 3))) & 3];

  // The rows that a key's mask picks lie in three 32-bit halves of words.
  const half = (index, bit) => {
    const block = index >> 1;
    return rows.getInt32(8 * (block * width - Math.min(block, narrow) + bit) + 4 * (index & 1), true);
  };

  function matches(x, start) {
    const mask = (u64(x * 0xd1342543de82ef95n) | 1n) << BigInt(start & 31);
    const [low, middle, high] = [mask, mask >> 32n, mask >> 64n].map((part) => Number(BigInt.asIntN(32, part)));
    const fingerprint = Number(u64(x * 0x9e3779b97f4a7c15n) >> 32n);
    const first = start >> 5;
    for (let bit = 0; bit < (start >> 6 < narrow ? width - 1 : width); bit++) {
      const picked = (half(first, bit) & low) ^ (half(first + 1, bit) & middle) ^ (high && half(first + 2, bit) & high);
      if (parity(picked) !== ((fingerprint >>> bit) & 1)) return false;
    }
    return true;
  }

  return (hash) => {
    let x = remix(hash + seed);
    for (const { firstRow, starts } of layers) {
      const start = firstRow + Number(((x >> 1n) * starts) >> 63n);
      if (!bumps(start)) return keys > 0 && matches(x, start);
      x = remix(x + 0x9e3779b97f4a7c15n);
    }
    throw damaged('its last layer bumps keys');
  };
}

function parity(bits) {
  bits ^= bits >>> 16;
  bits ^= bits >>> 8;
  return (0x6996 >>> ((bits ^ (bits >>> 4)) & 15)) & 1;
}

// Keys

function keyForm(type, labels) {
  const isLong = ['long', 'timestamp', 'timestamp_ntz'].includes(type);
  const isInt = ['int', 'date'].includes(type);
  const takesText = !isLong && !isInt;
  const ignoresCase = takesText && labels.get('tamis.ignore-case') === 'true';
  const nfc = takesText && labels.get('tamis.nfc') === 'true';
  const takesLongs = !isInt && !['string', 'char', 'decimal', 'binary'].includes(type);
  const normalizes = ignoresCase || nfc || type === 'char' || type === 'decimal';
  return { type, isInt, takesText, takesLongs, ignoresCase, nfc, normalizes };
}

/** Returns the bytes that Java hashes for a key, once for each of its spellings. */
function encodings(key, form) {
  if (typeof key === 'string' && form.takesText) {
    return spellings(key, form).map((text) => new TextEncoder().encode(text.replace(/\p{Surrogate}/gu, '?')));
  }
  if (key instanceof Uint8Array) {
    const text = form.normalizes ? textOf(key) : null;
    return text === null ? [key] : encodings(text, form);
  }
  const isLong = typeof key === 'bigint' ? key === BigInt.asIntN(64, key) : Number.isSafeInteger(key);
  if (form.isInt ? typeof key === 'number' && key === (key | 0) : form.takesLongs && isLong) {
    const bytes = new Uint8Array(8);
    viewOf(bytes).setBigInt64(0, BigInt(key), true);
    return [bytes.subarray(0, form.isInt ? 4 : 8)];
  }
  const kinds = [form.takesText && 'a string', form.takesLongs && 'a bigint of 64 bits', form.isInt && 'a number of 32 bits'];
  throw new TypeError(
    `the filter's key type is "${form.type}", so this ${typeof key} would never be found. ` +
      `Pass ${kinds.filter(Boolean).join(' or ')}.`,
  );
}

/** Returns null for bytes that are not UTF-8, which are hashed as they are. */
function textOf(bytes) {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return null;
  }
}

// Capital letters that are newer than Java 17's Unicode. Whether the file's builder folded them is not known.
const NEW_CAPITALS = /([\u1c89\u2c2f\ua7c0\ua7cb-\ua7dc\u{10570}-\u{10595}\u{10d50}-\u{10d65}\u{16ea0}-\u{16eb8}])/u;

/** Returns the texts that Java may have made of a key: nearly always one. */
function spellings(key, { type, ignoresCase, nfc }) {
  const text = type === 'char' ? key.replace(/(?<! ) +$/, '') : type === 'decimal' ? shortestNumber(key) : key;
  const texts = [ignoresCase ? fold(text) : text];
  if (ignoresCase && NEW_CAPITALS.test(text)) {
    texts.push(text.split(NEW_CAPITALS).map((part, i) => (i % 2 ? part : fold(part))).join(''));
  }
  return nfc ? texts.map((folded) => folded.normalize('NFC')) : texts;
}

// Java writes a final sigma where Σ is the last of several cased letters in a word. JavaScript has another rule, so
// "ΟΔΟΣ-Α" would become another key. These patterns find words as java.text.BreakIterator does.
const CJK = '\\u3005\\u3041-\\u3094\\u3099-\\u309e\\u30a1-\\u30fe\\u4e00-\\u9fa5\\uf900-\\ufa2d';
const UNSEEN = '(?:(?!\\xad)\\p{Cf})';
const LETTER = `(?:(?![${CJK}])[\\p{L}\\p{Mc}](?:[\\p{Mn}\\p{Me}]|${UNSEEN})*)`;
const DIGIT = `(?:\\p{N}(?:[\\p{Mn}\\p{Me}]|${UNSEEN})*)`;
const LETTERS = `(?:${LETTER}+(?:[\\p{Pd}\\p{Pc}\\xad\\u2027"'.]${UNSEEN}*${LETTER}+)*(?:[\\u0964\\u0965]${UNSEEN}*)?)`;
const DIGITS = `(?:${DIGIT}+(?:["',\\u066b.]${UNSEEN}*${DIGIT}+)*)`;
const WORD = new RegExp(`(?:${LETTERS}?${DIGITS})+${LETTERS}?|${LETTERS}`, 'gu');
const CASED = /[\p{LC}\u0295\u02b0-\u02b8\u02c0\u02c1\u02e0-\u02e4\u0345\u037a\u1d2c-\u1d61\u2160-\u217f\u24b6-\u24e9]/gu;

function fold(text) {
  const upper = text.toLowerCase().toUpperCase();
  if (!upper.includes('Σ')) return upper.toLowerCase();
  // Java also ends a word after each character beyond U+FFFF, unless that starts the text.
  const parts = (word, at) => word.split(at === 0 ? /(?<=.[^\0-\uffff])/u : /(?<=[^\0-\uffff])/u);
  const withFinals = upper.replace(WORD, (word, at) => parts(word, at).map(withFinalSigma).join(''));
  return withFinals.replaceAll('Σ', 'σ').toLowerCase();
}

function withFinalSigma(word) {
  const cased = [...word.matchAll(CASED)];
  const last = cased.at(-1);
  return cased.length > 1 && last[0] === 'Σ' ? `${word.slice(0, last.index)}ς${word.slice(last.index + 1)}` : word;
}

/** Writes a decimal number with no exponent, and with no zero that it can do without. */
function shortestNumber(text) {
  const [, sign, whole = '', fraction = '', exponent = 0] =
    (text.length <= 1000 && /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text.trim())) || [];
  const all = whole + fraction;
  const kept = all.replace(/0+$/, '');
  const scale = kept === '' ? 0 : kept.length - whole.length - Number(exponent);
  if (all === '' || Math.abs(scale) > 1000) {
    throw new TypeError('the filter\'s key type is "decimal", and the key is not a number such as 12.5');
  }
  const digits = kept.replace(/^0+/, '').padStart(Math.max(0, scale) + 1, '0');
  const number = scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits + '0'.repeat(-scale);
  return sign === '-' && kept !== '' ? `-${number}` : number;
}

// Hashes

const u64 = (x) => BigInt.asUintN(64, x);

function remix(x) {
  x = u64(x);
  x = u64((x ^ (x >> 30n)) * 0xbf58476d1ce4e5b9n);
  x = u64((x ^ (x >> 27n)) * 0x94d049bb133111ebn);
  return x ^ (x >> 31n);
}

function sipHash13(k0, k1, key) {
  let [v0, v1] = [k0 ^ 0x736f6d6570736575n, k1 ^ 0x646f72616e646f6dn];
  let [v2, v3] = [k0 ^ 0x6c7967656e657261n, k1 ^ 0x7465646279746573n];
  const rotate = (x, bits) => u64(x << bits) | (x >> (64n - bits));
  const round = () => {
    v0 = u64(v0 + v1);
    v2 = u64(v2 + v3);
    v1 = rotate(v1, 13n) ^ v0;
    v3 = rotate(v3, 16n) ^ v2;
    v0 = u64(rotate(v0, 32n) + v3);
    v2 = u64(v2 + v1);
    v1 = rotate(v1, 17n) ^ v2;
    v3 = rotate(v3, 21n) ^ v0;
    v2 = rotate(v2, 32n);
  };
  const padded = new Uint8Array(8 * (key.length >> 3) + 8);
  padded.set(key);
  padded[padded.length - 1] = key.length;
  const message = viewOf(padded);
  for (let at = 0; at < padded.length; at += 8) {
    const word = message.getBigUint64(at, true);
    v3 ^= word;
    round();
    v0 ^= word;
  }
  v2 ^= 0xffn;
  round();
  round();
  round();
  return v0 ^ v1 ^ v2 ^ v3;
}

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0x82f63b78 : 0);
  return crc;
});

function crc32c(...parts) {
  let crc = -1;
  for (const part of parts) {
    for (const byte of part) crc = (crc >>> 8) ^ CRC_TABLE[(crc ^ byte) & 0xff];
  }
  return ~crc >>> 0;
}
