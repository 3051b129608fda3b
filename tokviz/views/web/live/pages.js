// The pages that the browser can fill by itself. Each gives the blocks that its namesake in screens/pages/ gives.

import { stepFor } from "../encoder/sources.js";
import { make, notice } from "../shared/dom.js";
import { _, ngettext } from "../shared/wording.js";
import { KIND_ROWS } from "./address.js";
import { budgetOf, entriesOf, growthCharts } from "./growth.js";
import { sizeView } from "./size_view.js";
import { NoTextYet, OURS, TRAINED_HERE } from "./supplies.js";

/** @import { Supplies } from "./supplies.js" */
/** @import { Trained } from "./trainings.js" */
/** @import { Values } from "./live_types.js" */

/**
 * @typedef {object} Filled
 * @property {string[]} details Under the heading.
 * @property {any[]} blocks
 * @property {Trained} [trained] It can be downloaded.
 * @property {boolean} [isWaiting] For a text.
 */

export const MOST_SIDES = 3;

/** @type {Record<string, (supplies: Supplies, change: (values: Values) => void) => Promise<Filled>>} By view. */
export const LIVE_VIEWS = {
  async "merges steps"(supplies, change) {
    const [trained] = (await supplies.train(supplies.request())).runs;
    const forks = supplies.get("what_if");
    const forking = {
      /** @type {(step: number, candidate: number) => void} */
      onWhatIf: (step, candidate) =>
        change({
          step,
          what_if: [...forks.filter((/** @type {number[]} */ it) => it[0] < step), [step, candidate]],
        }),
      onRealRun: () => change({ what_if: undefined }),
    };
    return {
      details: detailsOf(trained, supplies),
      blocks: [{ ...playerOf([trained], supplies), ...forking }],
      trained,
    };
  },

  async "scores steps"(supplies) {
    const scores = ["left_score", "right_score"].map(supplies.get);
    const { runs, race } = await supplies.train({ ...supplies.request(), scores, forks: [] });
    const block = playerOf(runs, supplies);
    const details = [supplies.corpus().name, runs[0].title, _("two scores on the same words")];
    return { details, blocks: [{ ...block, player: { ...block.player, race } }] };
  },

  async "vocabulary growth"(supplies) {
    const [trained] = (await supplies.train(supplies.request())).runs;
    const run = /** @type {any} */ (trained.run);
    const blocks = [budgetOf(run), { charts: growthCharts(run) }, entriesOf(run, supplies.get("query"))];
    return { details: detailsOf(trained, supplies), blocks, trained };
  },

  "vocabulary size": sizeView,

  async "pipeline stages"(supplies) {
    const { name, label, encoder, lastMerge } = await supplies.tokenizer(supplies.get("explained"));
    const trained = await ownTraining([{ name }], supplies);
    const typed = {
      names: [label],
      steps: [lastMerge ?? 0],
      encoders: [encoder],
      inStages: true,
      ...lookOf(supplies),
    };
    return { details: trained ? detailsOf(trained, supplies) : [label], blocks: [{ typed }], trained };
  },

  async "compare sentence"(supplies) {
    const { live, get } = supplies;
    const { rows, failures } = await rowsOf([...get("rows"), ...get("also")], supplies);
    const sized = rows.filter(
      ({ name, lastMerge }) => lastMerge && (KIND_ROWS.includes(name) || !get("rows").length),
    );
    const most = Math.max(0, ...sized.map((row) => row.lastMerge ?? 0));
    const isAsked = get("rows").length || get("stop_at") === "merges";
    const usual = most
      ? Math.min(supplies.given("compared_size") ?? (isAsked ? get("merges") : most), most)
      : 0;
    const typed = {
      ...{
        names: rows.map((row) => row.label),
        encoders: rows.map((row) => row.encoder),
        ...lookOf(supplies),
      },
      steps: rows.map((row) => stepFor(row.encoder, usual)),
      merges: most ? { usual, most } : null,
    };
    const heading = make("h2", { class: "tv-subheading" }, _("How the four kinds differ"));
    const kinds = get("rows")[1]
      ? [heading, live.kindsHtml[`${supplies.usualRequest("wordpiece", 0).stripsAccents}`]]
      : [];
    const details = needsCorpus("compare sentence", supplies) ? [supplies.corpus().name] : [];
    return {
      details,
      trained: await ownTraining(rows, supplies),
      blocks: [...(rows.length ? [{ typed }] : []), ...failures, ...kinds],
    };
  },

  async "compare document"(supplies) {
    const { live, values, given } = supplies;
    const names = chosenNames("compare document", supplies);
    const { rows, failures } = await rowsOf(names, supplies);
    const hasKinds = names.some((name) => KIND_ROWS.includes(name));
    const document = {
      text: values.sentence ?? given("document") ?? live.firstDocument,
      sides: rows.map((row) => ({ ...row, step: null })),
      merges: given("compared_size") ?? (hasKinds ? supplies.get("merges") : null),
      idsOnly: Boolean(given("ids_only")),
      longest: live.limits.characters,
    };
    const details = needsCorpus("compare document", supplies) ? [supplies.corpus().name] : [];
    return { details, trained: await ownTraining(rows, supplies), blocks: [...failures, { document }] };
  },
};

/**
 * The tokenizers that a view shows. For a document, see `side_by_side` in compare_document.py.
 * @param {string} view
 * @param {Supplies} supplies
 * @returns {string[]}
 */
export function chosenNames(view, { given }) {
  const [rows, also] = [given("rows"), given("also")];
  if (view === "pipeline stages") return [given("explained")];
  if (view === "compare sentence") return [...rows, ...also];
  if (view !== "compare document") return [OURS];
  if (rows.length === KIND_ROWS.length)
    return also.length ? also.slice(-MOST_SIDES) : TRAINED_HERE.slice(0, 2);
  return [...rows.slice(0, Math.max(MOST_SIDES - also.length, 0)), ...also.slice(-MOST_SIDES)];
}

/**
 * @param {string} view
 * @param {Supplies} supplies
 */
export function needsCorpus(view, supplies) {
  return chosenNames(view, supplies).some((name) => name === OURS || KIND_ROWS.includes(name));
}

/**
 * A tokenizer that fails does not stop the rest.
 * @param {string[]} names
 * @param {Supplies} supplies
 */
async function rowsOf(names, supplies) {
  const rows = [];
  const failures = [];
  if (!names.length) throw new NoTextYet(_("There is no tokenizer to compare. Choose one."));
  for (const name of names) {
    try {
      rows.push(await supplies.tokenizer(name));
    } catch (error) {
      if (
        !(error instanceof Error) ||
        name === OURS ||
        KIND_ROWS.includes(name) ||
        error.name === "AbortError"
      )
        throw error;
      failures.push(notice(error.message, "tv-problem"));
    }
  }
  return { rows, failures };
}

/**
 * @param {{name: string}[]} rows
 * @param {Supplies} supplies
 */
async function ownTraining(rows, { train, request }) {
  return rows.some((row) => row.name === OURS) ? (await train(request())).runs[0] : undefined;
}

/** @param {Supplies} supplies */
function lookOf({ get, given }) {
  return {
    text: get("sentence"),
    spelled: given("spelled"),
    idsOnly: given("ids_only"),
    picked: given("picked"),
  };
}

/**
 * @param {Trained} trained
 * @param {Supplies} supplies
 */
function detailsOf({ title, run }, { corpus }) {
  const merges = ngettext("{n:,} merge", "{n:,} merges", run.made.length);
  return [
    corpus().name,
    title,
    _("by {score}", { score: run.scoreName }),
    run.stop === "MERGES" ? merges : run.stopReason,
    run.whatIf,
  ].filter(Boolean);
}

/**
 * @param {Trained[]} sides
 * @param {Supplies} supplies
 */
function playerOf(sides, { get, given }) {
  const [runs, encoders] = [sides.map((side) => side.run), sides.map((side) => side.encoder)];
  const player = { runs, encoders, sentences: [[{ text: get("sentence") }]] };
  return { player, predict: given("predict"), spelled: given("spelled") };
}
