"""The browser's trainer, against Python's."""

import base64
import gzip
import json
import re
from html import unescape
from itertools import product

import pytest
from tokenizers import Tokenizer

import tokviz
from tests.browser.test_encoder import texts_from
from tokviz.corpus.corpus import from_texts
from tokviz.scenes.scene import Scene
from tokviz.screens.setup import Setup, built_in
from tokviz.screens.sources import Sources
from tokviz.site.parts import Parts
from tokviz.site.vocabularies import Vocabularies
from tokviz.site.workshop import live_data, workshop_data
from tokviz.training.merging.ties import TIES
from tokviz.training.pipeline.kinds import KINDS
from tokviz.views.assets import script
from tokviz.views.blocks import Charts
from tokviz.views.player.packing import packed_run
from tokviz.views.player.race import race_data

TRAIN = """async ([text, request]) => {
    const place = {live, workshop, signal: new AbortController().signal, onProgress() {}};
    const usual = {ties: "ids", minFrequency: 1, vocabSize: null, forks: [], stripsAccents: true, alphabet: ""};
    const {runs, race} = await trained(pastedCorpus(text, live), {...usual, ...request}, place);
    return JSON.stringify({runs: runs.map(it => ({...it.run, file: it.file()})), race});
}"""
SIZES = """async values => {
    const place = {live, workshop, signal: new AbortController().signal};
    const {blocks} = await sizeView(suppliesOf({values}, place, () => {}));
    const remarks = blocks.filter(it => it.className === "tv-remark").map(it => it.textContent);
    return [blocks.flatMap(it => it.charts ?? []), remarks];
}"""
SAME = ("left", "right", "count", "starts", "made", "tied", "sizes", "totals", "forced", "faces", "everyPair")


@pytest.fixture(scope="module")
def workshop(browser):
    with browser.new_page() as page:
        modules = script("trainings.js", "own_text.js", "size_view.js")
        page.add_script_tag(
            type="module",
            content=f"{modules}\nObject.assign(window, {{trained, pastedCorpus, sizeView, suppliesOf}});",
        )
        page.wait_for_function("() => window.trained")
        given = json.dumps({"live": live_data(Parts(), Vocabularies()), "workshop": workshop_data()})
        page.evaluate("given => void Object.assign(window, JSON.parse(given))", given)
        yield page


@pytest.fixture(scope="module")
def train(workshop):
    return lambda text, **request: json.loads(workshop.evaluate(TRAIN, [text, request]))


def check_run(ours, run):
    packed = packed_run(run)
    pythons = json.loads(gzip.decompress(base64.b64decode(packed["packed"])))
    names = (*SAME, "leftCount", "rightCount") if run.settings.score == "likelihood" else SAME
    assert ours["tokens"] == list(run.tokens)
    for name in names:
        assert ours[name] == pythons[name], name
    for name in ("distinct", "touched", "whole"):
        assert ours["words"][name] == pythons["words"][name], name
    assert [ours[name] for name in ("stopReason", "whatIf")] == [packed["stopReason"], packed["whatIf"]]
    texts = texts_from("unseen", 30)
    theirs = [each.ids for each in run.tokenizer().encode_batch(texts)]
    assert [each.ids for each in Tokenizer.from_str(ours["file"]).encode_batch(texts)] == theirs


@pytest.mark.parametrize(("kind", "score"), list(product(KINDS, ["frequency", "likelihood"])))
def test_every_step_is_pythons_on_awkward_text(train, kind, score):
    for seed, (ties, size) in enumerate(product(TIES, [2, 8, 60, 300])):
        text, least = "\n".join(["ab", *texts_from((kind, score, seed), size)]), 1 + seed % 3
        options = {"strip_accents": bool(seed % 2)} if kind == "wordpiece" else {}
        request = {"ties": ties, "minFrequency": least, "stripsAccents": bool(seed % 2)}
        [ours] = train(text, kind=kind, scores=[score], merges=150, **request)["runs"]
        check_run(
            ours, tokviz.train(text, kind, score=score, ties=ties, min_frequency=least, merges=150, **options)
        )


@pytest.mark.parametrize(
    ("sample", "kind"), [("english", "byte"), ("korean", "wordpiece"), ("korean", "char")]
)
@pytest.mark.parametrize("score", ["frequency", "likelihood"])
def test_a_long_training_to_a_size(train, sample, kind, score):
    text = "\n".join(tokviz.sample(sample).texts)
    [ours] = train(text, kind=kind, scores=[score], merges=5000, vocabSize=3000)["runs"]
    check_run(ours, tokviz.train(text, kind, score=score, vocab_size=3000, min_frequency=1))


def test_pasted_code_is_one_text_as_in_python(train):
    text = "def f(x):\r\n    return (x + 1)\r\n\r\nclass A:\r\n    b = f(2)\r\n"
    [ours] = train(text, kind="byte", scores=["frequency"], merges=20)["runs"]
    check_run(ours, tokviz.train(text, "byte", merges=20, min_frequency=1))


def test_a_what_if_and_a_race(train):
    text = "\n".join(tokviz.sample("english-small").texts)
    a, b = (
        tokviz.train(text, "wordpiece", score=each, merges=30, min_frequency=1)
        for each in ("frequency", "likelihood")
    )
    ours = train(text, kind="wordpiece", scores=["frequency", "likelihood"], merges=30)["race"]
    pythons = race_data(tokviz.race(a, b))
    for side in (side for race in (ours, pythons) for pair in race["standings"] for side in pair):
        if side["rank"] is None:  # a token may not exist yet, and then its id is not used
            del side["ids"]
    assert ours == pythons

    third = a.steps[1].candidates[2]
    forked = tokviz.train(
        text, "wordpiece", merges=30, min_frequency=1, first_merges=[a.merges[0], (third.left, third.right)]
    )
    check_run(
        train(text, kind="wordpiece", scores=["frequency"], merges=30, forks=[[2, 2]])["runs"][0], forked
    )


def test_an_excerpt_of_a_long_word_holds_its_steps_pair(train):
    text = "".join(tokviz.sample("english").texts[:20]).replace(" ", "")
    [ours] = train(text, kind="plain", scores=["frequency"], merges=60)["runs"]
    run = tokviz.train(text, "plain", merges=60, min_frequency=1)
    excerpts = [each for each in ours["words"]["excerpts"] if each["step"]]
    assert {each["step"] for each in excerpts} == set(range(1, 61))
    for each in excerpts:
        tokens, at = [run.tokens[id_] for id_ in each["symbols"]], each["joins"].index(each["step"])
        [word] = run.state(each["step"] - 1).words
        assert tuple(tokens[at - 1 : at + 1]) == run.merges[each["step"] - 1]
        assert f" {' '.join(tokens)} " in f" {' '.join(word)} "


def lines_of(seed, count):
    lines = "\n".join(texts_from(seed, count)).replace("\r", "").split("\n")
    return [line for line in lines if line.strip()]


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ({"sample": "korean-small"}, None),
        ({"sample": "english", "kind": "wordpiece", "score": "likelihood", "merges": 300}, None),
        ({"source": "counts", "counts": "low 5\nlower 2\nnewest 6\nwidest 3\nslow 4"}, None),
        ({"source": "paste", "kind": "byte", "stop_at": "vocab_size", "vocab_size": 300}, lines_of(1, 700)),
        ({"source": "paste", "kind": "plain", "merges": 0}, ["a b ", *lines_of(2, 20), "a b", "a b "]),
        (
            {"source": "paste", "kind": "byte"},
            ["".join(f"def f{n}(x):\n    return x[{n}]\n\n" for n in range(30)) + "f1(2)"],
        ),
        (
            {
                "source": "paste",
                "kind": "byte",
                "wordpiece.strip_accents": False,
                "stop_at": "vocab_size",
                "vocab_size": 16_001,
            },
            [f"Déjà {n} élèves" for n in range(40)],
        ),
        ({"source": "paste", "kind": "char"}, [f"{n} <unk> {n * n}" for n in range(25)]),
    ],
)
def test_the_held_out_curves_are_pythons(workshop, values, texts):
    scene = Scene("vocabulary").having(values | {"vocabulary_view": "size"})
    setup = Setup(scene, from_texts(texts, "Your text")) if texts else built_in(scene)
    blocks = list(scene.blocks(Sources(setup)))
    figures = {
        title: each for block in blocks if isinstance(block, Charts) for title, each in block.figures.items()
    }
    charts, remarks = workshop.evaluate(SIZES, values | {"corpus": "\n".join(texts or ())})

    assert [title for title, _figure in charts] == list(figures)
    for title, ours in charts:
        for trace, pythons in zip(ours["data"], figures[title].data, strict=True):
            assert (trace["name"], trace["x"]) == (pythons.name, list(pythons.x))
            assert trace["y"] == pytest.approx(list(pythons.y))
            assert trace["marker"]["symbol"] == list(pythons.marker.symbol)
    html = "".join(block for block in blocks if isinstance(block, str))
    assert remarks == list(map(unescape, re.findall('"tv-remark">(.*?)</p>', html)))
