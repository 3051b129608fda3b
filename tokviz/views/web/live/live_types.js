// What the site's pages are given: see site/workshop.py.

/** @import { KnownStages } from "../encoder/own_file.js" */

/** @typedef {{title: string, question: string}} ViewTitle */

/**
 * @typedef {object} Live
 * @property {Record<string, {title: string, views: Record<string, ViewTitle>}>} pages
 * @property {Record<string, string>} labels Of tokenizers, by the names that an address gives them.
 * @property {Record<string, string>} aliases From a name on the hub to one of those.
 * @property {Record<string, string>} vocabularies The part that holds each pretrained one.
 * @property {Record<string, string>} leftOut Why the others are not here.
 * @property {Record<"samples" | "kinds" | "scores" | "ties", Record<string, string>>} titles
 * @property {Record<string, string>} tieRules
 * @property {Record<string, string>} kindsHtml By WordPiece's `strip_accents`.
 * @property {Sizes} sizes
 * @property {string} firstSample
 * @property {string} firstDocument
 * @property {{bytes: number, merges: number, characters: number}} limits
 * @property {string} workshop The part that holds a `Workshop`.
 * @property {string} plotly
 */

/**
 * @typedef {object} Sizes For "How large?".
 * @property {[column: string, title: string, figure: {data: any[]}][]} figures
 * @property {Record<string, string>} titles Of the curves.
 * @property {Record<string, string>} losses Why a curve has no bits.
 * @property {string} aboutHeldOut
 * @property {string} aboutBits
 * @property {number} merges
 * @property {number} measured
 */

/**
 * @typedef {object} Workshop
 * @property {KnownStages} known
 * @property {Record<string, {tokenizer: any, specials: string[], alphabet: string[]}>} kinds
 * @property {Record<string, {texts: string[], suggested: Values}>} samples
 * @property {string} worker
 */

/** @typedef {Record<string, any>} Values By their names in an address. */
/** @typedef {{page: string, values: Values, ignored: string[]}} Scene */
/** @typedef {{name: string, texts: Map<string, number>, suggested: Values}} Corpus */

export {};
