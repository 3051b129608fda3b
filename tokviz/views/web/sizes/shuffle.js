// The order of Python's `random.Random(0).shuffle`, so that the site holds out the same texts as the app.

const [STATE_WORDS, TWIST_DISTANCE] = [624, 397];

/** The Mersenne Twister, seeded with the array [0]. */
function* randomWords() {
  const state = new Uint32Array(STATE_WORDS);
  const mixed = (/** @type {number} */ at, /** @type {number} */ by) =>
    Math.imul(state[at - 1] ^ (state[at - 1] >>> 30), by);
  state[0] = 19650218;
  for (let at = 1; at < STATE_WORDS; at++) state[at] = mixed(at, 1812433253) + at;
  for (let turn = 0; turn < 2 * STATE_WORDS - 1; turn++) {
    const at = (turn % (STATE_WORDS - 1)) + 1;
    state[at] =
      turn < STATE_WORDS ? state[at] ^ mixed(at, 1664525) : (state[at] ^ mixed(at, 1566083941)) - at;
    if (at === STATE_WORDS - 1) state[0] = state[at];
  }
  state[0] = 0x80000000;

  for (let at = 0; ; at = (at + 1) % STATE_WORDS) {
    const joined = (state[at] & 0x80000000) | (state[(at + 1) % STATE_WORDS] & 0x7fffffff);
    state[at] = state[(at + TWIST_DISTANCE) % STATE_WORDS] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
    let word = state[at] ^ (state[at] >>> 11);
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    yield word ^ (word >>> 18);
  }
}

/**
 * @template Item
 * @param {Iterable<Item>} given
 */
export function shuffled(given) {
  const [items, words] = [[...given], randomWords()];
  for (let last = items.length - 1; last > 0; last--) {
    let other = Infinity;
    while (other > last) other = Number(words.next().value) >>> Math.clz32(last + 1);
    [items[last], items[other]] = [items[other], items[last]];
  }
  return items;
}
