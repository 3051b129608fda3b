"""SentencePiece's and tiktoken's files give the ids that those libraries give."""

import base64
import io
import random
import shutil
import warnings

import pytest
import sentencepiece
import tiktoken
from sentencepiece import sentencepiece_model_pb2
from tiktoken_ext import openai_public

import tokviz
from tests.strategies import AWKWARD, LETTERS, SPACES
from tokviz import TokvizError
from tokviz.encoding.encoder import encoder_of
from tokviz.encoding.inputs import model_inputs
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
    encoder = encoder_of(tokenizer)  # or each call would check that it has not changed
    for text in texts[::25]:
        assert [piece.id for piece in tokviz.explain(text, encoder).pieces if piece.id is not None] == encode(
            text
        )


def agree_with_sentencepiece(path, texts=(*REAL, *CODE, *AWKWARD_TEXTS, *ROWS)):
    """Every view has its ids. So has the `Tokenizer`, unless `pretrained` has said that it cannot."""
    theirs = sentencepiece.SentencePieceProcessor(model_file=str(path)).encode(list(texts))
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        tokenizer = tokviz.pretrained(path)
    encoder = encoder_of(tokenizer)
    for text, ids in zip(texts, theirs, strict=True):
        assert [piece.id for piece in encoder.pieces(text) if piece.id is not None] == ids, text
    for text, ids in list(zip(texts, theirs, strict=True))[::60]:
        assert tokviz.explain(text, path).ids == tokviz.compare(text, {"it": path})["it"].ids == ids
        assert "<" in tokviz.explain(text, path)._repr_html_()
    assert [each.ids for each in model_inputs(encoder, texts)] == theirs
    written = [text for text in texts if text.strip()]
    assert tokviz.evaluate(written, {"it": path})["it"].tokens == sum(map(len, encoder.ids(written)))
    differing = sum(tokenizer.encode(text).ids != ids for text, ids in zip(texts, theirs, strict=True))
    assert not differing or "cannot follow" in str(said[0].message)
    return differing / len(texts), said


@pytest.mark.slow
@pytest.mark.parametrize("model", ["mistral", "mistral-3"])
def test_sentencepiece_bpe(makers_file, model):
    assert agree_with_sentencepiece(makers_file(model)) == (0, [])
    assert tokviz.explain(" 뷁 two  spaces\n", makers_file(model)).round_trip


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "file"),
    [("google-t5/t5-small", "spiece.model"), ("FacebookAI/xlm-roberta-base", "sentencepiece.bpe.model")],
)
def test_sentencepiece_unigram(hub_file, tmp_path, name, file):
    path = shutil.copy(hub_file(name, file), tmp_path / "anything")
    assert agree_with_sentencepiece(path)[0] < 0.2


SYMBOLS = ["<sep>", "ㅋㅋ", "…", "\n", "ab", "[UNK]"]


@pytest.mark.parametrize("model_type", ["bpe", "unigram"])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"byte_fallback": True, "normalization_rule_name": "identity", "remove_extra_whitespaces": False},
        {"add_dummy_prefix": False, "user_defined_symbols": SYMBOLS},
        {"treat_whitespace_as_suffix": True, "normalization_rule_name": "nfkc_cf"},
        *(
            pytest.param(options, marks=pytest.mark.slow)
            for options in (
                {
                    "user_defined_symbols": [*SYMBOLS, "▁▁", "the"],
                    "byte_fallback": True,
                    "split_digits": True,
                },
                {"control_symbols": ["<ctrl>", "ab"], "normalization_rule_name": "nmt_nfkc_cf"},
                {"split_by_whitespace": False, "split_by_unicode_script": False, "split_by_number": False},
                {"allow_whitespace_only_pieces": True, "remove_extra_whitespaces": False},
                {"unk_id": 3, "bos_id": -1, "pad_id": 0, "unk_piece": "[UNK]", "max_sentencepiece_length": 3},
                {"character_coverage": 0.98, "required_chars": "Q", "normalization_rule_name": "nfkc"},
            )
        ),
    ],
)
@pytest.mark.slow
def test_sentencepieces_options(tmp_path, model_type, options):
    texts = [*REAL, *CODE, *AWKWARD_TEXTS, *ROWS, "a<sep>b ㅋㅋㅋ…\n<ctrl> the"]
    assert agree_with_sentencepiece(trained_model(tmp_path, model_type=model_type, **options), texts)[0] < 0.2


@pytest.mark.filterwarnings("ignore:A tokenizers.Tokenizer")
@pytest.mark.parametrize("model_type", ["bpe", "unigram"])
def test_user_defined_symbols_are_matched_before_the_normalizer(tmp_path, model_type):
    path = trained_model(tmp_path, model_type=model_type, user_defined_symbols=SYMBOLS)
    assert tokviz.pretrained(path).encode("<sep>ㅋㅋ…\n").tokens == ["▁", "<sep>", "ㅋㅋ", "…", "\n"]


def test_of_appended_pieces_with_one_score_the_leftmost_merges_first(data, tmp_path):
    proto = sentencepiece_model_pb2.ModelProto.FromString((data / "tokenizers" / "llama2.model").read_bytes())
    had = {each.piece for each in proto.pieces}
    for piece in tokviz.train(tokviz.sample("korean"), "sentencepiece", merges=1500).vocab.keys() - had:
        proto.pieces.add(piece=piece, score=0)
    (tmp_path / "merged.model").write_bytes(proto.SerializeToString())
    differing, [warning] = agree_with_sentencepiece(tmp_path / "merged.model", REAL)
    assert differing > 0
    assert "equal score" in str(warning.message)


def test_extending_llama_2_keeps_its_digits_apart(data):
    run = tokviz.extend(
        data / "tokenizers" / "llama2.model", ["in 2024년 and 2025년에 학교에"] * 5, merges=20
    )
    assert run.merges
    assert not [step.token for step in run.steps if any(map(str.isdigit, step.token))]


def test_whispers_ranks_end_in_an_empty_token(data):
    path = data / "tokenizers" / "multilingual.tiktoken"
    with pytest.warns(UserWarning, match="other special tokens"):
        agree(tokviz.pretrained(path), reference(path, patterns.GPT2, {}), REAL + AWKWARD_TEXTS)


@pytest.mark.parametrize("model_type", ["bpe", "unigram"])
def test_a_control_symbol_of_one_character_is_unknown_in_a_text(tmp_path, model_type):
    path = trained_model(tmp_path, model_type=model_type, control_symbols=["x"])
    theirs = sentencepiece.SentencePieceProcessor(model_file=str(path)).encode("text")
    assert tokviz.compare("text", {"it": path})["it"].ids == theirs


def test_ranks_of_ever_longer_tokens_are_refused(tmp_path):
    path = ranks_file(
        tmp_path, [*(bytes([byte]) for byte in range(256)), *(b"a" * n for n in range(2, 3000))]
    )
    with pytest.raises(TokvizError, match="too many long tokens"):
        tokviz.pretrained(path, pattern="gpt2")


def test_a_pattern_that_the_two_engines_read_differently_gets_a_warning(tmp_path):
    with pytest.warns(UserWarning, match="otherwise than tiktoken"):
        tokviz.pretrained(ranks_file(tmp_path, [bytes([byte]) for byte in range(256)]), pattern=r"^\w+|[^a]")


def test_a_sentencepiece_model_that_cannot_be_used(tmp_path):
    with pytest.raises(TokvizError, match="char or word"):
        tokviz.pretrained(path := trained_model(tmp_path, model_type="char"))
    path.write_bytes(path.read_bytes()[:1001])
    with pytest.raises(TokvizError, match=r"damaged|incomplete"):
        tokviz.pretrained(path)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "pattern", "special", "id_"),
    [
        ("llama-3", patterns.GPT4, "<|eot_id|>", 128009),
        ("llama-4", patterns.GPT4O, "<|python_start|>", 200016),
        ("qwen", patterns.QWEN, "<|im_end|>", 151645),
    ],
    ids=["llama-3", "llama-4", "qwen"],
)
def test_well_known_ranks_even_after_notepad(makers_file, tmp_path, model, pattern, special, id_):
    (tmp_path / "x").write_bytes(b"\xef\xbb\xbf" + makers_file(model).read_bytes().replace(b"\n", b"\r\n"))
    tokenizer = tokviz.pretrained(tmp_path)
    specials = {token.content: at for at, token in tokenizer.get_added_tokens_decoder().items()}
    assert specials[special] == id_
    assert len(specials) == {"llama-3": 256, "llama-4": 2048, "qwen": 208}[model]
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
