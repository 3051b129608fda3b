// Numbers as they read in a sentence.

const numbers = new Intl.NumberFormat("en");
const small = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const large = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });

/** @param {number} value */
export function figure(value) {
  return numbers.format(value);
}

/**
 * @param {number} value
 * @param {number} largest Of the values shown with it, which should all be written alike.
 */
export function decimal(value, largest = value) {
  const size = Math.abs(largest);
  const isOutsized = (size > 0 && size < 1e-3) || size > 1e12;
  return (isOutsized ? value.toExponential(2) : (size > 1 ? large : small).format(value)).replace(/^-/, "−");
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

/** @param {number} rank */
export function ordinal(rank) {
  const suffix = rank % 100 >= 11 && rank % 100 <= 13 ? "th" : (["th", "st", "nd", "rd"][rank % 10] ?? "th");
  return figure(rank) + suffix;
}
