"""A token's family tree, with the token at the top."""

from tokviz.encoding.family import Family
from tokviz.training.pipeline.vocabulary import Notation
from tokviz.views.tokens.faces import face_of
from tokviz.wording import _


def family_html(family: Family, notation: Notation, spelled: bool = False, link: bool = True) -> str:
    origin: str
    if step := family.step:
        origin = _(
            "Made by merge {number:,}, when its pair was seen {count:,}× and scored {score:,.6g}.",
            number=step.number,
            count=step.count,
            score=float(step.score),
        )
        if link:
            label = _("See that merge")
            origin += f' <button type="button" class="tv-link" data-step="{step.number}">{label}</button>'
    elif family.is_pretrained:
        origin = _("The pretrained tokenizer already had this token.")
    elif family.ranks_tokens and family.rank:
        origin = _(
            "Rank {number:,} in the vocabulary. This file does not record training, so the tree shows how encoding "
            "builds the token.",
            number=family.rank,
        )
    elif family.ranks_tokens:
        origin = _("No merge builds this token. It is a single symbol, or it is only taken whole.")
    elif family.rank:
        origin = _("Made by merge {number:,}.", number=family.rank)
    else:
        origin = _("A symbol of the alphabet: no merge made it.")
    return f'<p class="tv-quiet">{origin}</p><div class="tv-tree">{_branch(family, notation, spelled)}</div>'


def _branch(family: Family, notation: Notation, spelled: bool) -> str:
    rank = f"<small>{family.rank:,}</small>" if family.rank else ""
    parents = "".join(_branch(parent, notation, spelled) for parent in family.parents)
    below = f'<div class="tv-parents">{parents}</div>' if parents else ""
    return f'<div class="tv-branch">{face_of(family.token, notation).html("", spelled)}{rank}{below}</div>'
