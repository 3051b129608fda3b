"""How to read a token, and the words that tokviz uses."""

from html import escape

from tokviz.training.pipeline.vocabulary import Notation
from tokviz.views.tokens.faces import face_of, literal_face
from tokviz.wording import N_, _

TERMS = (
    (N_("Token"), N_("A piece of text that a language model reads as one unit.")),
    (N_("Id"), N_("A token's number. The model receives only these numbers.")),
    (N_("Tokenizer"), N_("A program that turns text into tokens (encoding), and back (decoding).")),
    (N_("Vocabulary"), N_("The list of all tokens that a tokenizer has. Each is one entry.")),
    (N_("Corpus"), N_("The example text from which a tokenizer learns its vocabulary.")),
    (N_("Symbol"), N_("One of the smallest tokens, from which training starts: a character or a byte.")),
    (N_("Pair"), N_("Two tokens that stand next to each other in a word.")),
    (N_("Merge"), N_("One step of training. It joins a pair into a new token.")),
    (N_("Candidate"), N_("A pair that could be merged next. Candidates with the same score tie.")),
    (N_("Frequency"), N_("A score: how many times the pair appears in the corpus.")),
    (N_("Likelihood"), N_("A score: the pair's count, divided by the counts of its two tokens.")),
    (N_("Gain"), N_("A score: how much more probable the corpus becomes if the pair is merged.")),
    (N_("BPE"), N_("Byte pair encoding. It encodes a word by repeating its merges in order.")),
    (N_("WordPiece"), N_("BERT's tokenizer. It encodes a word by taking the longest token that matches.")),
    (
        N_("Unigram"),
        N_("T5's tokenizer. Each piece has a probability, and a word gets its most probable split."),
    ),
    (N_("Loss"), N_("A number that training tries to keep low. It is low when the text is probable.")),
    (N_("Chat template"), N_("A chat model's rule for writing a conversation as one text.")),
    (N_("Normalizer"), N_("The stage that cleans the text, for example by removing capitals.")),
    (N_("Pre-tokenizer"), N_("The stage that splits the text into words. No token crosses two words.")),
    (N_("Special token"), N_("A signal for the model, such as [CLS] or [PAD]. It is not part of the text.")),
    (N_("Byte"), N_("One of the 256 units in which a computer stores text. A Korean syllable has three.")),
    (N_("Jamo"), N_("The letters from which a Korean syllable is built: 한 is ㅎ, ㅏ and ㄴ.")),
    (N_("Held-out text"), N_("Text that is kept out of training, to test the tokenizer on.")),
)


def glossary_html() -> str:
    terms: list[tuple[str, str]] = [(escape(str(term)), meaning) for term, meaning in TERMS]
    return _section(_("How to read a token"), _legend()) + _section(_("Terms"), terms)


def _legend() -> list[tuple[str, str]]:
    """Drawn by the code that draws all tokens, so that it cannot come to differ from them."""

    def chips(*tokens: str, byte_level: bool = False) -> str:
        notation = Notation(prefix="##", suffix="</w>", byte_level=byte_level)
        return " ".join(face_of(token, notation).html() for token in tokens)

    return [
        (chips("a", "t"), _("Grey: a single symbol, or a special token.")),
        (chips("at", "the"), _("Coloured: made by merging. A token has the same colour everywhere.")),
        (chips("##ing"), _("## marks a token that continues a word.")),
        (chips("ing</w>"), _("</w> marks a token that ends a word.")),
        (chips("▁the", " the"), _("Both marks stand for a space. Byte-level files write it as Ġ.")),
        (chips("\n", "\t", "\u200b"), _("A line break, a tab, and another invisible character.")),
        (chips("ìķ", "Ī", byte_level=True), _("Bytes that are only a part of a character: here, of 안.")),
        (
            chips("ᄂ", "ᆫ"),
            _("A jamo at the start of a syllable, and at its end. They are different symbols."),
        ),
        (
            literal_face("[UNK]").html("tv-is-unknown"),
            _("The unknown token. The text that it replaces is lost."),
        ),
        (literal_face("ø").html("tv-is-dropped"), _("A dropped character. It gets no token at all.")),
    ]


def _section(title: str, rows: list[tuple[str, str]]) -> str:
    items = "".join(f"<dt>{name}</dt><dd>{escape(str(meaning))}</dd>" for name, meaning in rows)
    return f"<section><h3>{title}</h3><dl>{items}</dl></section>"
