"""An evaluation for each file of the corpus, as HTML."""

from collections import defaultdict
from html import escape
from pathlib import PurePosixPath

from tokviz.analysis.evaluation import Evaluation
from tokviz.analysis.sums import Sums
from tokviz.views.markup import named, table
from tokviz.wording import _, counted, shortened

DRAWN = 6  # files
GROUPS = 30

BySource = dict[str, dict[str, Sums]]  # and then by tokenizer


def sources_html(evaluation: Evaluation) -> str:
    files = {it: {name: each.sums[it] for name, each in evaluation.items()} for it in evaluation.sources}
    if len(files) < 2:
        return ""
    if len(files) <= DRAWN:
        return _table(_("Each file"), files, evaluation)
    most = _(
        "The {n} of {files} on which the tokenizers differ most", n=DRAWN, files=counted(len(files), "file")
    )
    html = ""
    if groups := _grouped(files):
        html = _table(_("Groups of files, with the largest differences first"), groups, evaluation, GROUPS)
    return html + _table(most, files, evaluation)


def _grouped(files: BySource) -> BySource:
    """By folder and ending. Nothing, if that puts them all together."""
    members = defaultdict(list)
    for source, sums in files.items():
        path = PurePosixPath(source.replace("\\", "/"))
        members[str(PurePosixPath(*path.parent.parts[:2], f"*{path.suffix}"))].append(sums)
    return {
        f"{group} ({counted(len(its), 'file')})": {
            name: Sums.of(each[name] for each in its) for name in its[0]
        }
        for group, its in members.items()
        if len(members) > 1
    }


def _spread(sums: dict[str, Sums]) -> float:
    tokens = [each.tokens for each in sums.values()]
    return max(tokens) / max(min(tokens), 1)


def _table(title: str, sources: BySource, evaluation: Evaluation, most: int = DRAWN) -> str:
    """The largest differences come first, and the fewest tokens of each source are in bold."""
    rows = []
    for source in sorted(sources, key=lambda each: -_spread(sources[each]))[:most]:
        fewest = min(each.tokens for each in sources[source].values())
        for at, (name, sums) in enumerate(sources[source].items()):
            figures, used = sums.figures, evaluation[name].ids_used.get(source)
            rows.append(
                [
                    "" if at else f'<span dir="auto">{escape(shortened(source, 60))}</span>',
                    escape(str(name)),
                    f"<b>{sums.tokens:,}</b>" if sums.tokens == fewest else f"{sums.tokens:,}",
                    *(f"{figures[column]:.2f}" for column in ("tokens_per_word", "bytes_per_token")),
                    f"{figures['unknown_rate']:.2%}",
                    f"{figures['round_trip_rate']:.1%}",
                    "—" if used is None else f"{used / evaluation[name].vocab_size:.1%}",
                    f"{figures['over_context']:.1%}",
                ]
            )
    headings = [
        *(_("Source"), _("Tokenizer"), _("Tokens"), _("Tokens per word"), _("Bytes per token"), _("Unknown")),
        *(_("Texts that decode unchanged"), _("Vocabulary used"), _("Texts over the limit")),
    ]
    return f"<h2>{title}</h2>{table(headings, rows, named('sources', title))}"
