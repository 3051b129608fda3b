// The counting model: see models/kneser_ney.py. A few tokens in a row are kept as the digits of one number.

const [MODEL_CONTEXT, DISCOUNT] = [2, 0.75];

/**
 * The bits that the texts of `rest` cost, after the model has counted those of `training`.
 * @param {number[][]} training
 * @param {number[][]} rest
 * @param {number} size Of the vocabulary. The token `size` stands before the start of a text.
 */
export function bitsOf(training, rest, size) {
  const base = size + 1;
  const tables = Array.from({ length: MODEL_CONTEXT + 1 }, (_table, length) => ({
    modulus: base ** (length + 1),
    /** @type {Map<number, number>} By a history of this length, with its next token. */
    counts: new Map(),
    /** @type {Map<number, {total: number, kinds: number}>} */
    histories: new Map(),
  }));

  /** @param {number[][]} texts Each token, with those before it. */
  function* windowsOf(texts) {
    const { modulus } = tables[MODEL_CONTEXT - 1];
    for (const ids of texts) {
      let window = modulus - 1;
      for (const id of ids) {
        window = (window % modulus) * base + id;
        yield window;
      }
    }
  }

  for (const window of windowsOf(training)) {
    for (let length = MODEL_CONTEXT; length >= 0; length--) {
      const { modulus, counts, histories } = tables[length];
      const pair = window % modulus;
      const [before, key] = [counts.get(pair) ?? 0, Math.floor(pair / base)];
      const history = histories.get(key) ?? { total: 0, kinds: 0 };
      counts.set(pair, before + 1);
      histories.set(key, history);
      history.total++;
      if (before) break; // for the shorter history, each pair counts only once
      history.kinds++;
    }
  }

  let bits = 0;
  for (const window of windowsOf(rest)) {
    let probability = 1 / size;
    for (const { modulus, counts, histories } of tables) {
      const history = histories.get(Math.floor((window % modulus) / base));
      if (!history) break;
      const kept = (counts.get(window % modulus) ?? DISCOUNT) - DISCOUNT;
      probability = (kept + DISCOUNT * history.kinds * probability) / history.total;
    }
    bits -= Math.log2(probability);
  }
  return bits;
}
