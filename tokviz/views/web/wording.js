// Numbers as they read in a sentence.

const numbers = new Intl.NumberFormat("en");
const decimals = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number} value */
export function figure(value) {
  return numbers.format(value);
}

/**
 * @param {number} value
 * @param {number} largest Of the values shown with it, which should all be written alike.
 */
export function decimal(value, largest = value) {
  return largest < 1e-3 ? value.toExponential(2) : decimals.format(value);
}

/**
 * @param {number} value
 * @param {string} noun
 */
export function counted(value, noun) {
  return `${figure(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** @param {number} value */
export function times(value) {
  return ["once", "twice"][value - 1] ?? `${figure(value)} times`;
}
