"""A card's Markdown. Its HTML stays text, and it loads nothing from elsewhere."""

import re
from collections.abc import Callable, Mapping, Sequence
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from tokviz.courses.addresses import app_address
from tokviz.errors import TokvizError

BOLD_BEFORE_A_PARTICLE = re.compile(r"(?<!\S)\*\*(?!\s)([^*`$\[\n]+[)”’])\*\*(?=[가-힣])")
NOT_MATHEMATICS = ("href", "style", "class", "id")  # attributes that LaTeX can ask for


def mathml(latex: str, is_block: bool = False) -> str:
    try:
        latex = latex.replace("{aligned}", "{align*}")  # it knows only this name
        formula = convert_to_element(latex, display="block" if is_block else "inline")
    except Exception as error:  # its exceptions share no class
        raise TokvizError(
            "This formula cannot be read as LaTeX. Check its braces, or write a dollar sign as \\$."
        ) from error
    for element in formula.iter():
        element.text = element.text and unescape(element.text)  # it writes its signs as entities
        if element.tag == "mi" and re.fullmatch(r"\\\w+", element.text or ""):
            raise TokvizError(
                "tokviz does not know {command} in a formula. Check its spelling.", command=element.text
            )
        element.attrib = {
            name: unescape(value) for name, value in element.items() if name not in NOT_MATHEMATICS
        }
    return tostring(formula, encoding="unicode")


def _image(self: RendererHTML, tokens: Sequence[Token], at: int, _options: Any, env: Any) -> str:
    """One that is not the course's own is a link."""
    source, words = str(tokens[at].attrs["src"]), escape(tokens[at].content)
    if source in env["images"]:
        return f'<img src="{escape(env["images"][source])}" alt="{words}">'
    return f'<a href="{escape(source)}">{words or escape(source)}</a>'


def _link(self: RendererHTML, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    if address := app_address(str(tokens[at].attrs["href"])):
        tokens[at].attrSet("data-link", env["number_of"](address))
    return self.renderToken(tokens, at, options, env)


def _dollar_after_a_letter(state: StateInline, is_silent: bool) -> bool:
    """It opens no formula: textbooks mark the end of a word so, as in low$."""
    if not re.fullmatch(r"[A-Za-z]\$", state.src[max(state.pos - 1, 0) : state.pos + 1]):
        return False
    state.pending += "" if is_silent else "$"
    state.pos += 1
    return True


def _bold_before_a_particle(state: StateInline, is_silent: bool) -> bool:
    """CommonMark ends no emphasis between a bracket and a letter. Korean writes so: **토큰(token)**이란."""
    if not (found := BOLD_BEFORE_A_PARTICLE.match(state.src, state.pos, state.posMax)):
        return False
    if not is_silent:
        state.push("strong_open", "strong", 1)
        state.push("text", "", 0).content = found[1]
        state.push("strong_close", "strong", -1)
    state.pos = found.end()
    return True


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    # As in Pandoc, so that "$5 or $10" is no formula.
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        allow_blank_lines=False,
        double_inline=True,
        renderer=lambda latex, options: mathml(latex, options["display_mode"]),
    )
    parser.inline.ruler.before("math_inline", "word_end", _dollar_after_a_letter)
    parser.inline.ruler.before("emphasis", "particle", _bold_before_a_particle)
    parser.add_render_rule("image", _image)
    parser.add_render_rule("link_open", _link)
    return parser


CARD_PARSER = _parser()
FRONT_MATTER_PARSER = _parser().use(front_matter_plugin)


def tree_of(markdown: str) -> SyntaxTreeNode:
    """A file may also open with a rule, which is no front matter."""
    parser = FRONT_MATTER_PARSER if re.match(r"---\s+[\w-]+ *:", markdown) else CARD_PARSER
    return SyntaxTreeNode(parser.parse(markdown))


def html_of(
    markdown: str, images: Mapping[str, str], number_of: Callable[[str], int], inline: bool = False
) -> str:
    """`images` has an address for each of its own. A link to a page of tokviz gets its number."""
    render = CARD_PARSER.renderInline if inline else CARD_PARSER.render
    return str(render(markdown, {"images": images, "number_of": number_of}))
