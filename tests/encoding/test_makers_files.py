"""SentencePiece's and tiktoken's files give the ids that those libraries give."""

import base64
import io
import random
import shutil

import pytest
import sentencepiece
import tiktoken
from tiktoken_ext import openai_public

import tokviz
from tests.strategies import AWKWARD, LETTERS, SPACES
from tokviz import TokvizError
from tokviz.encoding.loading.tiktoken_ranks import WELL_KNOWN
from tokviz.training.pipeline import patterns

PARTS = [*LETTERS, *SPACES, *AWKWARD, "<s>", "</s>", "<0x41>", "12345", "[REFERENCE_DOC_1]", "<|endoftext|>"]
CHANCE = random.Random(0)
AWKWARD_TEXTS = ["".join(CHANCE.choices(PARTS, k=CHANCE.randint(0, 8))) for _ in range(400)]
REAL = [text for name in ("english", "korean") for text in tokviz.sample(name).texts[:150]]
CODE = [tokviz.sample("python-code").texts[0][:3000]]
ROWS = [sign * length for sign in " =-\nㅋ" for length in range(1, 70)]


def trained_model(folder, **options):
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(REAL),
        model_writer=model,
        vocab_size=1500,
        minloglevel=2,
        hard_vocab_limit=False,
        **options,
    )
    (path := folder / "renamed.bin").write_bytes(model.getvalue())
    return path


def ranks_file(folder, tokens):
    lines = (f"{base64.b64encode(token).decode()} {rank}\n" for rank, token in enumerate(tokens))
    (path := folder / "ranks.txt").write_text("".join(lines))
    return path


def reference(path, pattern, special_tokens):
    ranks = {
        base64.b64decode(token): int(rank) for token, rank in map(str.split, path.read_text().splitlines())
    }
    encoding = tiktoken.Encoding("", pat_str=pattern, mergeable_ranks=ranks, special_tokens=special_tokens)
    return lambda text: encoding.encode(text, allowed_special="all")


def agree(tokenizer, encode, texts):
    assert [text for text in texts if tokenizer.encode(text).ids != encode(text)] == []
    for text in texts[::25]:
        assert [
            piece.id for piece in tokviz.explain(text, tokenizer).pieces if piece.id is not None
        ] == encode(text)


def agree_but_for_ties(tokenizer, encode):
    """Unigram's pieces in another order have the same sum. SentencePiece's rounding then chooses."""
    assert sum(tokenizer.encode(text).ids != encode(text) for text in REAL) <= len(REAL) // 100
    texts = [text for text in REAL + CODE + AWKWARD_TEXTS + ROWS if "ﬁ\u0301" not in text and text != "▁"]
    assert [text for text in texts if sorted(tokenizer.encode(text).ids) != sorted(encode(text))] == []


@pytest.mark.slow
@pytest.mark.parametrize("model", ["mistral", "mistral-3"])
def test_sentencepiece_bpe(makers_file, model):
    encode = sentencepiece.SentencePieceProcessor(model_file=str(makers_file(model))).encode
    agree(tokenizer := tokviz.pretrained(makers_file(model)), encode, REAL + CODE + AWKWARD_TEXTS + ROWS)
    assert tokviz.explain(" 뷁 two  spaces\n", tokenizer).round_trip


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "file"),
    [("google-t5/t5-small", "spiece.model"), ("FacebookAI/xlm-roberta-base", "sentencepiece.bpe.model")],
)
def test_sentencepiece_unigram(hub_file, tmp_path, name, file):
    path = shutil.copy(hub_file(name, file), tmp_path / "anything")
    agree_but_for_ties(
        tokviz.pretrained(tmp_path), sentencepiece.SentencePieceProcessor(model_file=str(path)).encode
    )


@pytest.mark.parametrize("model_type", ["bpe", "unigram"])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"byte_fallback": True, "normalization_rule_name": "identity", "remove_extra_whitespaces": False},
        {"add_dummy_prefix": False, "user_defined_symbols": ["ab", "[UNK]"]},
        {"treat_whitespace_as_suffix": True, "normalization_rule_name": "nfkc_cf"},
    ],
)
def test_sentencepieces_options(tmp_path, model_type, options):
    path = trained_model(tmp_path, model_type=model_type, **options)
    agree_but_for_ties(
        tokviz.pretrained(path), sentencepiece.SentencePieceProcessor(model_file=str(path)).encode
    )


def test_a_sentencepiece_model_that_cannot_be_used(tmp_path):
    with pytest.raises(TokvizError, match="neither BPE nor Unigram"):
        tokviz.pretrained(path := trained_model(tmp_path, model_type="char"))
    path.write_bytes(path.read_bytes()[:1001])
    with pytest.raises(TokvizError, match=r"damaged|incomplete"):
        tokviz.pretrained(path)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "pattern", "special", "id_"),
    [
        ("llama-3", patterns.GPT4, "<|eot_id|>", 128009),
        ("llama-4", patterns.GPT4O, "<|eot|>", 200008),
        ("qwen", patterns.QWEN, "<|im_end|>", 151645),
    ],
    ids=["llama-3", "llama-4", "qwen"],
)
def test_well_known_ranks_even_after_notepad(makers_file, tmp_path, model, pattern, special, id_):
    (tmp_path / "x").write_bytes(b"\xef\xbb\xbf" + makers_file(model).read_bytes().replace(b"\n", b"\r\n"))
    tokenizer = tokviz.pretrained(tmp_path)
    specials = {token.content: at for at, token in tokenizer.get_added_tokens_decoder().items()}
    assert specials[special] == id_
    agree(tokenizer, reference(makers_file(model), pattern, specials), REAL + CODE + AWKWARD_TEXTS + ROWS)
    explanation = tokviz.explain(" the", tokenizer)
    assert explanation.trace(explanation.words[0]).taken_whole
    assert explanation.family("Ġthe").rank == explanation.ids[0]


@pytest.mark.parametrize("name", ["r50k_base", "p50k_base", "cl100k_base", "o200k_base"])
def test_openais_patterns_and_special_tokens_are_tiktokens_own(monkeypatch, tmp_path, name):
    monkeypatch.setattr(openai_public, "load_tiktoken_bpe", lambda _address, expected_hash: expected_hash)
    theirs = getattr(openai_public, name)()
    pattern, specials = WELL_KNOWN[theirs["mergeable_ranks"][:16]]
    assert specials == theirs["special_tokens"]
    path = ranks_file(
        tmp_path,
        [*(bytes([a]) for a in range(256)), *(bytes([a, b]) for a in b"\n 1'a" for b in b"\n 2345sb")],
    )
    specials, texts = {"<|endoftext|>": 400}, [*AWKWARD_TEXTS, "a\n ", "a  \n  \nb", "121212"]
    for each in (pattern, theirs["pat_str"]):
        tokenizer = tokviz.pretrained(path, pattern=each, special_tokens=specials)
        agree(tokenizer, reference(path, theirs["pat_str"], specials), texts)


@pytest.mark.parametrize(
    ("arguments", "ending", "message"),
    [
        ({}, "", "give its pattern"),
        ({"pattern": "("}, "", "not a regular expression"),
        ({"pattern": ".", "special_tokens": {"<e>": 5}}, "", "already in use"),
        ({"pattern": ".", "special_tokens": ["<e>"]}, "", "must give each token its id"),
        ({"pattern": ".", "special_tokens": {"<e>": 4 * 10**9}}, "", "ids must be under"),
        ({"pattern": "."}, "YWI=", "Line 257"),
        ({"pattern": "."}, "YWI= 7", "a rank of its own"),
    ],
)
def test_ranks_that_cannot_be_used(tmp_path, arguments, ending, message):
    path = ranks_file(tmp_path, [bytes([byte]) for byte in range(256)])
    path.write_text(path.read_text() + ending)
    with pytest.raises(TokvizError, match=message):
        tokviz.pretrained(path, **arguments)


def test_a_pattern_can_be_named(tmp_path):
    path = ranks_file(tmp_path, [*(bytes([byte]) for byte in range(256)), b"a "])
    assert [tokviz.pretrained(path, pattern=name).encode("a b").ids for name in ("gpt4", "none")] == [
        [97, 32, 98],
        [256, 98],
    ]
