import json
import shutil
import unicodedata
import zipfile

import pytest
from tokenizers import Tokenizer
from transformers import CLIPTokenizer

import tokviz
from tokviz import TokvizError, limits
from tokviz.encoding.loading.hub import fetch
from tokviz.training.pipeline.assembly import assemble
from tokviz.training.pipeline.byte_symbols import BYTE_OF_SYMBOL

pytestmark = pytest.mark.filterwarnings("ignore:A file such as")
TEXT = "The students were rereading 학교 <unk> [MASK]."


@pytest.mark.parametrize(
    ("kind", "options"),
    [("wordpiece", {}), ("wordpiece", {"lowercase": False}), ("wordpiece", {"strip_accents": False})]
    + [(kind, {}) for kind in ("byte", "char", "sentencepiece", "plain")],
)
def test_plain_files_find_their_pipeline_even_after_notepad(tmp_path, kind, options):
    run = tokviz.train(["The students 학교 were reading"], kind, min_frequency=1, **options)
    for path in run.export(tmp_path).files:
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    ids = run.tokenizer().encode(TEXT).ids
    assert tokviz.pretrained(tmp_path / "tokenizer.json").encode(TEXT).ids == ids
    (tmp_path / "tokenizer.json").unlink()
    assert tokviz.pretrained(str(tmp_path)).encode(TEXT).ids == ids


def test_the_first_tutorials_reloading(tmp_path, examples):
    case = examples["tutorial1-wordpiece-reloaded"]
    run = tokviz.train(case["corpus"]["lines"], "wordpiece", vocab_size=100, min_frequency=1)
    for wanted in case["expected"]["encodings"]:
        # The library leaves an added token out of vocab.txt, so that it must be appended. Our export does so.
        (run.with_tokens(["airplane"]) if "append" in wanted.get("after", "") else run).export(tmp_path)
        reloaded = tokviz.pretrained(tmp_path / "vocab.txt")
        specials = wanted.get("add_special_tokens", True)
        assert (
            reloaded.encode(wanted["text"], wanted.get("pair"), add_special_tokens=specials).tokens
            == wanted["tokens"]
        )


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "no tokenizer in this folder"),
        ({"tokenizer.json": "{"}, "not valid JSON"),
        ({"tokenizer.json": '{"model": {"type": "?"}}'}, "cannot load"),
        ({"tokenizer.model": "version https://git-lfs.github.com/spec/v1\nsize 5"}, "Git LFS pointer"),
        ({"vocab.txt": "just some prose"}, "no line \\[UNK\\]"),
        ({"vocab.json": '{"a": 0}', "merges.txt": "#version: 0.2\na b"}, "Line 2 of merges.txt"),
    ],
)
def test_bad_files(tmp_path, files, message):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(TokvizError, match=message):
        tokviz.pretrained(tmp_path)


def test_a_guessed_pipeline_is_said_to_be_one(tmp_path):
    tokviz.train("low", "char", suffix="@").with_tokens(["a b"]).export(tmp_path)
    with pytest.warns(UserWarning, match="guessed the pipeline of Plain BPE"):
        tokviz.pretrained(tmp_path / "vocab.json")


def test_jamo_beside_capitals(tmp_path):
    tokens = ["[UNK]", "A", *(unicodedata.normalize("NFD", each) for each in ("학교", "##에"))]
    (tmp_path / "vocab.txt").write_text("\n".join(tokens), "utf-8")
    assert tokviz.pretrained(tmp_path).encode("학교에 A").ids == [2, 3, 1]


def test_clips_files(tmp_path):
    merges = [("r", "e"), ("re", "d</w>"), ("f", "o"), ("fo", "x</w>")]
    tokens = [*BYTE_OF_SYMBOL, *(f"{each}</w>" for each in BYTE_OF_SYMBOL), *map("".join, merges)]
    vocab = {token: at for at, token in enumerate([*tokens, "<|startoftext|>", "<|endoftext|>"])}
    (tmp_path / "vocab.json").write_text(json.dumps(vocab))
    (tmp_path / "merges.txt").write_text("\n".join(map(" ".join, merges)))
    theirs, ours = CLIPTokenizer(vocab, merges), tokviz.pretrained(tmp_path)
    assert ours.encode("red fox").tokens[1:-1] == ["red</w>", "fox</w>"]
    assert ours.encode(text := "A Red  fox's 12 차!").ids == theirs(text)["input_ids"]
    assert tokviz.explain("red fox", ours).round_trip


@pytest.mark.parametrize(
    "beside", [["added_tokens.json"], ["tokenizer_config.json", "special_tokens_map.json"]]
)
def test_files_beside_a_vocabulary_add_their_tokens(hub_file, from_hub, tmp_path, beside):
    for file in ("vocab.json", "merges.txt", *beside):
        shutil.copy(hub_file("openai/whisper-tiny", file), tmp_path)
    text = "<|ko|> hi<|0.02|>"
    expected = from_hub("openai/whisper-tiny").encode(text, add_special_tokens=False).ids
    assert tokviz.pretrained(tmp_path / "vocab.json").encode(text, add_special_tokens=False).ids == expected


def test_only_the_tokenizers_files_of_a_zip_are_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TOKENIZER_BYTES", 10**5)
    run = tokviz.train("low lower", "byte")
    with zipfile.ZipFile(path := tmp_path / "model.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(".cache/model/tokenizer.json", run.tokenizer().to_str())
        archive.writestr("model.safetensors", bytes(10**6))
        archive.writestr("log.gz", b"\x1f\x8b damaged")
    assert tokviz.pretrained(path).get_vocab() == run.vocab


def test_a_zip_gives_its_outermost_tokenizer_and_refuses_two_side_by_side(tmp_path):
    runs = {"model/checkpoint-1": "ab ab", "model": "low low", "model/checkpoint-2": "cd cd"}
    for folder, text in runs.items():
        tokviz.train(text, "byte").export(tmp_path / "all" / folder)
    assert tokviz.explain("low", shutil.make_archive(tmp_path / "a", "zip", tmp_path / "all")).tokens == [
        "low"
    ]
    tokviz.train("low low", "wordpiece").export(tmp_path / "all" / "other")
    with pytest.raises(TokvizError, match=r"several .*model/tokenizer.json.*other/tokenizer.json"):
        tokviz.pretrained(shutil.make_archive(tmp_path / "b", "zip", tmp_path / "all"))


def test_a_folder_with_two_files_of_ranks_or_pieces_is_refused(tmp_path):
    (tmp_path / "a.tiktoken").write_text("YQ== 0\n")
    (tmp_path / "b.model").write_bytes(b"\n\x0e\n\x05<unk>\x15")
    with pytest.raises(TokvizError, match=r"several .*a\.tiktoken.*b\.model"):
        tokviz.pretrained(tmp_path)


def test_a_tokenizer_in_a_subfolder_does_not_replace_the_folders_own_file(tmp_path):
    (tmp_path / "mine.tiktoken").write_text("YQ== 0\n")
    tokviz.train("low low", "byte").export(tmp_path / "checkpoint-1")
    with pytest.raises(TokvizError, match="each of the 256 bytes"):
        tokviz.pretrained(tmp_path)


@pytest.mark.parametrize("folder", ["", "mine/", "mine\\"])
def test_our_own_zip(tmp_path, folder):
    run = tokviz.train("low lower", "char", suffix="@")
    with zipfile.ZipFile(archive := tmp_path / "mine.zip", "w") as members:
        for path in run.export(tmp_path / "mine").files:
            members.writestr(folder + path.name, path.read_bytes())
    assert tokviz.explain("lower low", archive).tokens == run.tokenizer().encode("lower low").tokens


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda it: it["padding"].update(strategy={"Fixed": 10**9}), "pads texts to 1,000,000,000"),
        (lambda it: it["padding"].update(pad_to_multiple_of=10**9), "pads texts"),
        (lambda it: it["model"]["vocab"].update(z=4 * 10**9), "ids must be under"),
        (lambda it: it["post_processor"].update(special_tokens={}), "without defining it"),
        (lambda it: it["truncation"].update(stride=9), "stride"),
    ],
)
def test_what_would_crash_the_library_is_refused(tmp_path, damage, message):
    tokenizer = tokviz.train("low", assemble("BPE", [], "None", ["<s>"], single="<s> $A")).tokenizer()
    tokenizer.enable_padding()
    tokenizer.enable_truncation(5)
    damage(spec := json.loads(tokenizer.to_str()))
    (tmp_path / "renamed").write_text(text := json.dumps(spec))
    with pytest.raises(TokvizError, match=message):
        tokviz.pretrained(tmp_path / "renamed")
    with pytest.raises(TokvizError, match=message):
        tokviz.explain("low", Tokenizer.from_str(text))


@pytest.mark.parametrize("name", ["/etc/passwd", "../up", "a/b/c", "~", "https://example.org/x", ""])
def test_what_a_visitor_types_is_never_a_path(name):
    with pytest.raises(TokvizError, match="not the name of a model"):
        fetch(name)


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_folder_and_its_archive_find_the_same_tokenizers_in_subfolders(tmp_path, is_zipped):
    def packed():
        return (
            shutil.make_archive(tmp_path / "all", "zip", tmp_path / "out") if is_zipped else tmp_path / "out"
        )

    (run := tokviz.train("low low", "byte")).export(tmp_path / "out" / "model" / "tokenizer")
    run.export(tmp_path / "out" / ".ipynb_checkpoints")
    (tmp_path / "out" / "counts.txt").write_text("low 5\n")
    assert tokviz.pretrained(packed()).get_vocab() == run.vocab
    run.export(tmp_path / "out" / "other")
    with pytest.raises(TokvizError, match=r"several tokenizers here: .*model.*other"):
        tokviz.pretrained(packed())
    with pytest.raises(TokvizError, match="no tokenizer in 'tokenizer_config"):
        tokviz.pretrained(tmp_path / "out" / "other" / "tokenizer_config.json")


@pytest.mark.parametrize("path", ["./missing", "/missing", "~/missing", "my\\missing"])
def test_a_missing_path_is_not_taken_for_a_name(path):
    with pytest.raises(TokvizError, match="Check the path"):
        tokviz.pretrained(path)
