import pytest

import tokviz
from tokviz.analysis.learned import kinds_by_step
from tokviz.views.reports.evaluation import evaluation_html


@pytest.fixture(scope="module")
def runs():
    return {kind: tokviz.train(tokviz.sample("english"), kind, merges=300) for kind in ("byte", "wordpiece")}


@pytest.mark.slow
def test_each_source_has_the_figures_that_it_has_alone(tmp_path, runs, monkeypatch):
    monkeypatch.setattr("tokviz.analysis.sums.BATCH_CHARACTERS", 500)
    for file, name in {"a.txt": "korean", "b.py": "python-code", "c.txt": "english"}.items():
        (tmp_path / file).write_text("\n".join(tokviz.sample(name).texts[:60]), "utf-8")
    frame = tokviz.evaluate(tokviz.read_corpus(tmp_path), runs, context=30).by_source()
    for file in sorted(tmp_path.iterdir()):
        alone = tokviz.evaluate(file, runs, context=30).to_frame()
        rows = frame[frame["source"].str.endswith(file.name)].drop(columns="source")
        assert rows.to_dict("records") == alone.to_dict("records")


def test_sources_that_alternate_and_a_random_part_keep_their_texts(runs):
    corpus = tokviz.Corpus(["the cat", "고양이"] * 500, sources=["en", "ko"] * 500).within(1000)
    assert set(zip(corpus.texts, corpus.sources, strict=True)) == {("the cat", "en"), ("고양이", "ko")}
    frame = tokviz.evaluate(corpus, {"byte": runs["byte"]}).by_source().set_index("source")
    assert frame.loc["ko", "tokens_per_word"] == 9


def test_many_files_are_grouped_and_the_largest_differences_come_first(runs):
    sources = [*(f"{at}.txt" for at in range(9)), "<b>.py"]
    html = evaluation_html(
        tokviz.evaluate(tokviz.Corpus([*["the cat"] * 9, "고양이"], sources=sources), runs)
    )
    assert (
        html.index("*.py (1 file)")
        < html.index("*.txt (9 files)")
        < html.index("&lt;b&gt;.py")
        < html.index("0.txt")
    )


def test_wasted_entries():
    run = tokviz.train({"학교": 9, "xy": 3, "pq": 2, "no": 8}, "byte")
    frame = tokviz.evaluate({"학교": 9, "xy": 3, "no": 8}, {"mine": run}).wasted("mine").set_index("text")
    whys = frame["why"]
    assert (whys["학교"], whys["xy"], whys["pq"], frame["uses"]["xy"]) == ("long", "rare", "unused", 3)
    assert list(whys).count("step") == 4  # six bytes take five merges


def test_a_list_of_sizes_is_refused(runs):
    with pytest.raises(tokviz.TokvizError, match="merges"):
        tokviz.evaluate("a", runs, merges=[1000, 2000])


def test_the_kinds_of_entry_add_up():
    run = tokviz.train({"low": 5, "slow": 2}, "wordpiece", merges=3)
    kinds = {str(kind): counts.tolist() for kind, counts in kinds_by_step(run).items()}
    assert [step.token for step in run.steps] == ["##ow", "low", "sl"]
    assert (kinds["Word pieces"], kinds["Whole words"]) == ([0, 1, 1, 2], [0, 0, 1, 1])
    assert list(map(sum, zip(*kinds.values(), strict=True))) == run.vocab_sizes.tolist()


def test_a_file_that_is_one_long_text_has_its_share_of_a_part():
    corpus = tokviz.Corpus(
        ["x = 1\n" * 50_000, *["고양이가 앉았다"] * 40_000], sources=["code", *["ko"] * 40_000]
    )
    part = corpus.within(100_000)
    code = sum(len(text) for text, source in zip(part.texts, part.sources, strict=True) if source == "code")
    assert (part.characters, code / part.characters) == (
        pytest.approx(100_000, 0.2),
        pytest.approx(0.48, 0.2),
    )


def test_a_run_that_is_cut_short_wastes_what_a_shorter_run_does(runs):
    corpus = tokviz.sample("english")
    cut = tokviz.evaluate(corpus, runs, merges=200).wasted("wordpiece")
    whole = tokviz.evaluate(corpus, {"a": tokviz.train(corpus, "wordpiece", merges=200)}).wasted("a")
    assert cut.to_dict() == whole.to_dict()


def test_a_part_has_no_short_ends_and_keeps_a_small_source():
    part = tokviz.Corpus([*["a b" * 350] * 900, "c"], sources=[*["big"] * 900, "small"]).within(20_000)
    assert (set(map(len, part.texts)), part.sources[-1]) == ({525, 1}, "small")
