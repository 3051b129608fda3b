// The shapes of what Python sends: see packing.py, word_sample.py and faces.py.

/** @typedef {{language: string, forms: Record<string, string[]>}} Catalogue Each message's plural forms, by its English. */

/**
 * @typedef {object} Words What is said of a run. It comes beside the packed run, which serves every language.
 * @property {string} scoreName
 * @property {string} tieRule
 * @property {string} stopReason
 * @property {string} whatIf Empty for a real run.
 */

/** @typedef {Words & {packed: string}} PackedRun */

/** @typedef {Words & Training} Run */

/**
 * @typedef {object} Face
 * @property {[style: string, text: string][]} parts
 * @property {number | null} hue
 * @property {string | null} spelling
 */

/**
 * @typedef {object} SampledWord
 * @property {number} count
 * @property {number[]} symbols Token ids.
 * @property {number[]} joins The step that joins each symbol to the one before it, or 0 for none.
 * @property {number} [step] An excerpt of a long word is true only at this step.
 * @property {boolean} [cutLeft]
 * @property {boolean} [cutRight]
 */

/**
 * Merge n is entry n - 1 of `made`, `tied` and `touched`, and has the candidates from `starts[n - 1]`
 * up to `starts[n]`. `sizes` and `totals` begin at step 0.
 * @typedef {object} Training
 * @property {"frequency" | "likelihood" | "gain" | "own"} score
 * @property {number[]} forced The merges that the viewer chose.
 * @property {string} ties
 * @property {number} minFrequency
 * @property {number} specials
 * @property {boolean} isExtended It starts from a pretrained vocabulary.
 * @property {Face[]} faces By token id.
 * @property {number[]} sizes Of the vocabulary.
 * @property {number[]} totals Tokens in the corpus.
 * @property {number[]} made
 * @property {number[]} tied
 * @property {number[]} starts
 * @property {number[]} left
 * @property {number[]} right
 * @property {number[]} count
 * @property {number[]} leftCount Empty where the score does not use it.
 * @property {number[]} rightCount
 * @property {number[]} scores Empty where the counts give them.
 * @property {number[]} logLikelihoods From step 0; only for gain.
 * @property {Record<string, {count: number, score: number, best: boolean}>[] | null} everyPair
 * @property {{distinct: number, touched: number[], whole: SampledWord[], excerpts: SampledWord[]}} words
 */

/**
 * A token or a dropped character: see encoding/pieces.py.
 * @typedef {object} Piece
 * @property {number | null} id
 * @property {string} [token] As the library spells it.
 * @property {number[] | null} [earlier] Of an added token: the last ids of those that were added before it.
 * @property {Face | null} face Where it is not the face of `id`.
 * @property {"token" | "added" | "unknown" | "dropped"} fate
 * @property {string} [reason]
 * @property {string[]} [unseen]
 * @property {string} [over] The text that an unknown token stands for.
 * @property {number} start
 * @property {number} end
 * @property {number} [lead]
 * @property {number} [trail]
 * @property {boolean} spaced It begins with whitespace.
 */

/** @typedef {Piece & {born: number, gone: number}} Life It is in the sentence from step `born` up to step `gone`. */

/** @typedef {{pieces: (Piece & {born: number})[], next: number, problem?: string}} Moment `next` is its next change. */
/** @typedef {{tokens: string, count: string, lattices: string[], problem?: string}} RoundHtml */

/**
 * @typedef {object} Sentence
 * @property {string} text
 * @property {number | null} drawn
 * @property {Life[]} lives
 * @property {string} [problem]
 * @property {string} [packed] Unigram's has a `RoundHtml` for each round, and no lives.
 * @property {(step: number) => Moment} [atStep] One that the browser encodes has these two in place of both.
 * @property {(step: number) => RoundHtml} [atRound]
 */

/**
 * @typedef {object} View What the viewer has chosen to see.
 * @property {number} step
 * @property {boolean} spelled
 * @property {boolean} [predicting]
 * @property {boolean} [asking] While predicting: the next merge is the question, and must stay hidden.
 * @property {number[]} [counted] The token or the pair to mark in the words, if not the pair of this merge.
 */

/** @typedef {{step: number, predict?: boolean, spelled?: boolean}} Opening How a player is to be set. */

/** @typedef {{element: HTMLElement, draw: (view: View) => void}} Panel */

/**
 * @typedef {object} Host What the page around the player remembers, and what it wants to be told.
 * @property {number} step
 * @property {number} [speed]
 * @property {(step: number) => void} onStep
 * @property {(speed: number) => void} [onSpeed]
 * @property {boolean} [predict]
 * @property {boolean} [spelled]
 * @property {(name: "predict" | "spelled", on: boolean) => void} [onSwitch]
 * @property {number} [word] Of the sentence, whose splits Unigram shows.
 * @property {(word: number) => void} [onWord]
 * @property {HTMLElement} [screen] The ancestor that the host puts in full screen, with a button of its own.
 * @property {string[]} [choices] Sentences to choose from.
 * @property {boolean} [hasOnlyChoices] There is no field to type in.
 * @property {(text: string) => void} onSentence
 * @property {(step: number, candidate: number) => void} [onWhatIf] If the host can train again.
 * @property {() => void} [onRealRun]
 */

/**
 * @typedef {object} Standing Where the other side's winner stands: see analysis/race.py.
 * @property {number} count
 * @property {number} candidates
 * @property {number | null} rank
 * @property {number} tied
 * @property {number | null} score
 * @property {number} leftCount
 * @property {number} rightCount
 * @property {number[]} ids Of its two tokens, on this side.
 */

/** @typedef {{firstDisagreement: number | null, standings: [Standing, Standing][]}} Race */

export {};
