// SHA-256 (FIPS 180-4). A page served by plain HTTP on a LAN has no `crypto.subtle`.

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

/** The first 32 bits of a fraction. @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) >>> 0;
const INITIAL = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

/** @type {(word: number, by: number) => number} */
const rotate = (word, by) => (word >>> by) | (word << (32 - by));

/** @param {number[]} bytes @returns {number[]} */
export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set([...bytes, 0x80]);
  const message = new DataView(padded.buffer);
  message.setBigUint64(padded.length - 8, BigInt(bytes.length * 8));
  let state = INITIAL;
  for (let offset = 0; offset < padded.length; offset += 64)
    state = compress(state, schedule(message, offset));
  return state.flatMap(bigEndian);
}

/** @param {number} word */
export const bigEndian = (word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 255);

/** @param {DataView} message @param {number} offset */
function schedule(message, offset) {
  const words = new Uint32Array(64);
  for (let t = 0; t < 16; t++) words[t] = message.getUint32(offset + 4 * t);
  for (let t = 16; t < 64; t++) {
    const [early, late] = [words[t - 15], words[t - 2]];
    const sigma0 = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3);
    const sigma1 = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10);
    words[t] = words[t - 16] + sigma0 + words[t - 7] + sigma1;
  }
  return words;
}

/** @param {number[]} state @param {Uint32Array} words */
function compress(state, words) {
  let [a, b, c, d, e, f, g, h] = state;
  for (let t = 0; t < 64; t++) {
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const first =
      h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + ROUND_CONSTANTS[t] + words[t];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, index) => (word + state[index]) | 0);
}

/** @param {Iterable<number>} bytes */
export const toHex = (bytes) =>
  [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} hex */
export const fromHex = (hex) => (hex.match(/../g) ?? []).map((pair) => parseInt(pair, 16));
