// The Vocabulary page of a run that the browser trained.

import { birth, findTokens, winnerOf } from "../player/run.js";
import { scoreOf } from "../player/scores.js";
import { chipOf, pairOf } from "../shared/chips.js";
import { make, span, table } from "../shared/dom.js";
import { faceText } from "../shared/faces.js";
import { _, figure, ngettext } from "../shared/wording.js";

/** @import { Run } from "../shared/types.js" */

const CHART_COLOURS = ["#5b6ee1", "#12a594", "#e8793a"];
const DRAWN_ROWS = 200;

/** @param {Run} run */
export function budgetOf({ sizes, specials, stopReason }) {
  const [base, size] = [sizes[0], sizes[sizes.length - 1]];
  const terms = [
    specials ? _("{n:,} special", { n: specials }) : "",
    _("{n:,} alphabet", { n: base - specials }),
    _("{n:,} from merges", { n: size - base }),
  ];
  const total = make("b", {}, ngettext("{n:,} entry", "{n:,} entries", size));
  return make(
    "p",
    { "data-part": "budget" },
    total,
    ` = ${terms.filter(Boolean).join(" + ")}. `,
    span("tv-quiet", stopReason),
  );
}

/**
 * As plotly's figures, each after its title.
 * @param {Run} run
 */
export function growthCharts(run) {
  const score = run.score === "frequency" ? _("count") : run.scoreName;
  const scores = run.made.map((_made, at) => scoreOf(run, run.starts[at]));
  const isWide = Math.min(...scores) < Math.max(...scores) / 50;
  const made = [
    "",
    ...run.made.map((id) => faceText(run.faces[id]).replaceAll("&", "&amp;").replaceAll("<", "&lt;")),
  ];
  /** @type {[string, (number | null)[]][]} */
  const curves = [
    [_("Vocabulary size"), run.sizes],
    [_("Corpus length in tokens"), run.totals],
    [_("Winning {score}", { score }), [null, ...scores]],
  ];
  return curves.map(([title, y], at) => {
    const line = {
      y,
      customdata: made,
      line: { color: CHART_COLOURS[at] },
      hovertemplate: "%{x:,} %{customdata}<br>%{y:,.6~r}<extra></extra>",
    };
    const yaxis =
      at === 2 && isWide
        ? { type: "log", dtick: 1, title: { text: _("Log scale") } }
        : { rangemode: "tozero" };
    const layout = {
      height: 210,
      margin: { l: 0, r: 12, t: 8, b: 0 },
      dragmode: false,
      xaxis: { title: { text: _("Merges") } },
      yaxis,
    };
    return [title, { data: [line], layout }];
  });
}

/**
 * @param {Run & {tokenCounts: number[]}} run
 * @param {string} query
 */
export function entriesOf(run, query) {
  const search = make("input", { type: "search", value: query, "aria-label": _("Search the vocabulary") });
  const [rows, view] = [make("div"), { step: 0, spelled: false }];
  const headings = [_("Id"), _("Token"), _("Made from"), _("Merge"), _("Uses")];

  /** @param {number} id */
  function rowOf(id) {
    const step = birth(run, id);
    const parts = winnerOf(run, step);
    const origin = step ? pairOf(run, parts, view) : id < run.specials ? _("special token") : _("alphabet");
    return [`${id}`, chipOf(run, id, view), origin, figure(step), figure(run.tokenCounts[id] ?? 0)];
  }

  function draw() {
    const learned = [...run.faces.keys()].slice(run.made.length ? run.sizes[0] : 0);
    const byId = run.faces[Number(search.value)] && search.value.trim() ? [Number(search.value)] : [];
    const found = search.value ? [...new Set([...byId, ...findTokens(run, search.value)])] : learned;
    const count = _("{found:,} of {all:,}", {
      found: Math.min(found.length, DRAWN_ROWS),
      all: run.faces.length,
    });
    rows.replaceChildren(
      table(headings, found.slice(0, DRAWN_ROWS).map(rowOf), "entries"),
      span("tv-quiet", count),
    );
  }

  search.placeholder = _("Search the vocabulary");
  search.oninput = draw;
  draw();
  return make("div", { class: "tv-comparison" }, make("div", { class: "tv-typing" }, search), rows);
}
