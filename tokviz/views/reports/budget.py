"""What a vocabulary's entries went to, as a bar."""

from html import escape

from tokviz.training.runs.run import Run
from tokviz.views.markup import COLOURS, GREY, PALE_GREY, budget_bar, framed, named
from tokviz.wording import _, counted


def budget_html(run: Run) -> str:
    specials, asked = len(run.settings.special_tokens), run.settings.vocab_size
    old = run.pipeline.pretrained_size
    alphabet, learned = run.base_size - specials - old, len(run.tokens) - run.base_size
    added = len(run.vocab) - len(run.tokens)
    # The colours are those of the chart of the vocabulary's size.
    parts: dict[str, tuple[int, str]] = {
        _("{n:,} special", n=specials): (specials, GREY),
        _("{n:,} pretrained", n=old): (old, PALE_GREY),
        _("{n:,} alphabet", n=alphabet): (alphabet, COLOURS[2]),
        _("{n:,} from merges", n=learned): (learned, COLOURS[1]),
        _("{n:,} added", n=added): (added, COLOURS[3]),
    }
    scale = max(len(run.vocab), asked or 1)
    terms, bar = budget_bar(parts, scale)
    mark = "" if asked is None else f'<u style="left:{100 * asked / scale:.3f}%"></u>'
    total = f"<b>{counted(len(run.vocab), 'entry')}</b>"
    if asked is not None:
        total = _("{entries} ({asked:,} asked for)", entries=total, asked=asked)
    words = f'{total} = {terms}. <span class="tv-quiet">{escape(str(run.stop_reason))}</span>'
    return framed(f'<div class="tv-budget"{named("budget")}><p>{words}</p><div>{bar}{mark}</div></div>')
