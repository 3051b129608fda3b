// Messages and numbers in the reader's language. The catalogue and the placeholders are those of tokviz/wording/.
// Babel misses a message that is nested in another, or in or around a template literal. A test looks for such.

/** @import { Catalogue } from "./types.js" */

/** @typedef {Record<string, string | number | Node>} Values */

/**
 * A message is a string, unless it has an element among its values.
 * @template {Values} V
 * @typedef {V extends Record<string, string | number> ? string : DocumentFragment} Said
 */

const PLACEHOLDER = /(\{\{|\}\}|\{\w+(?::,)?\})/;
const PLURAL_ORDER = ["zero", "one", "two", "few", "many", "other"]; // as gettext numbers a language's forms

let reading = readingOf();

/** @param {Catalogue | null} [catalogue] With none, English. */
export function useCatalogue(catalogue) {
  reading = readingOf(catalogue ?? undefined);
}

/** @param {Catalogue} catalogue */
function readingOf({ language, forms } = { language: "en", forms: {} }) {
  /** @param {Intl.NumberFormatOptions} options */
  const numbers = (options) => new Intl.NumberFormat(language, { numberingSystem: "latn", ...options });
  const plurals = new Intl.PluralRules(language);
  /** @type {string[]} */
  const categories = plurals.resolvedOptions().pluralCategories;
  return {
    forms: new Map(Object.entries(forms)),
    plurals,
    categories: PLURAL_ORDER.filter((category) => categories.includes(category)),
    ordinals: new Intl.PluralRules(language, { type: "ordinal" }),
    plain: numbers({}),
    small: numbers({ maximumSignificantDigits: 3 }),
    large: numbers({ minimumFractionDigits: 2, maximumFractionDigits: 2 }),
  };
}

/**
 * @template {Values} [V={}]
 * @param {string} english
 * @param {V} [values]
 */
export function _(english, values) {
  const text = reading.forms.get(english)?.[0] ?? english;
  return /** @type {Said<V>} */ (values ? withValues(text, values) : text);
}

/**
 * @template {Values} [V={}]
 * @param {string} one
 * @param {string} several
 * @param {number} n
 * @param {V} [values]
 */
export function ngettext(one, several, n, values) {
  const forms = reading.forms.get(one);
  const form = reading.categories.indexOf(reading.plurals.select(n));
  const text = forms?.[Math.min(form, forms.length - 1)] ?? (n === 1 ? one : several);
  return /** @type {Said<V>} */ (withValues(text, { n, ...values }));
}

/**
 * @param {string} text
 * @param {Values} values
 */
function withValues(text, values) {
  const parts = text.split(PLACEHOLDER).map((part, at) => {
    if (at % 2 === 0) return part;
    if (part === "{{" || part === "}}") return part[0];
    const [name, grouped] = part.slice(1, -1).split(":");
    const value = values[name];
    return value instanceof Node ? value : grouped ? figure(Number(value)) : String(value);
  });
  if (parts.every((part) => typeof part === "string")) return parts.join("");
  const fragment = new DocumentFragment();
  fragment.append(...parts);
  return fragment;
}

/** @param {number} value */
export function figure(value) {
  return reading.plain.format(value);
}

/** @param {string} typed A whole number, perhaps as `figure` writes it. */
export function fromFigure(typed) {
  const separator = reading.plain.formatToParts(1e6)[1].value;
  return Number.parseInt(typed.replaceAll(separator, "").replace(/\s/g, ""), 10);
}

/**
 * @param {number} value
 * @param {number} largest Of the values shown with it, which should all be written alike.
 */
export function decimal(value, largest = value) {
  const size = Math.abs(largest);
  const isOutsized = (size > 0 && size < 1e-3) || size > 1e12;
  const format = size > 1 ? reading.large : reading.small;
  return (isOutsized ? value.toExponential(2) : format.format(value)).replace(/^-/, "−");
}

/** @param {number} n */
export function times(n) {
  return [_("once"), _("twice")][n - 1] ?? ngettext("{n:,} time", "{n:,} times", n);
}

/** @param {number} n */
export function ordinal(n) {
  /** @type {Record<string, string>} */
  const special = {
    // Translators: st, nd, rd and th are the ordinals of the categories one, two, few and other. Korean uses only th.
    one: _("{n:,}st", { n }),
    two: _("{n:,}nd", { n }),
    few: _("{n:,}rd", { n }),
  };
  return special[reading.ordinals.select(n)] ?? _("{n:,}th", { n });
}
