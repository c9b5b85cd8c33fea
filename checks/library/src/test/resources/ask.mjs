// ask.mjs MODULE_URL: runs the calls in calls.txt on the reader for browsers, and prints one result for each.
import { readFileSync } from 'node:fs';

const { Ribbon } = await import(process.argv[2]);
let filter;

const calls = {
  open: (file) => (filter = Ribbon.open(readFileSync(file))).updates,
  patch: (file) => (filter = filter.patch(new Uint8Array(readFileSync(file)).buffer)).updates,
  string: (hex) => filter.mightContain(Buffer.from(hex, 'hex').toString('utf16le')),
  bytes: (hex) => filter.mightContain(Buffer.from(hex, 'hex')),
  bigint: (digits) => filter.mightContain(BigInt(digits)),
  number: (digits) => filter.mightContain(Number(digits)),
};

const results = readFileSync('calls.txt', 'utf8').split(/\r?\n/).slice(0, -1).map((line) => {
  const [name, argument] = line.split(' ');
  try {
    return calls[name](argument);
  } catch (error) {
    return `refused: ${error.message}`;
  }
});
console.log(results.join('\n'));
