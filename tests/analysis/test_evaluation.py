import pytest
from hypothesis import given

import tokviz
from tests.strategies import corpora, trainings
from tokviz.views.reports.evaluation import evaluation_html

ENGLISH = tokviz.sample("english")


@given(trainings(), corpora)
def test_the_figures_are_the_librarys(training, texts):
    run = tokviz.train(training[0], min_frequency=1, **training[1])
    result, tokenizer = tokviz.evaluate(texts, {"<b>": run}, context=3), run.tokenizer()
    texts = result.corpus.texts
    ids = [tokenizer.encode(text, add_special_tokens=False).ids for text in texts]
    tokens, [row] = sum(map(len, ids)), result.to_frame().to_dict("records")
    unknown = run.vocab.get(run.pipeline.spec["model"]["unk_token"])
    assert row == pytest.approx(
        {
            "tokenizer": "<b>",
            "tokens": tokens,
            "tokens_per_word": tokens / len(" ".join(texts).split()),
            "bytes_per_token": len("".join(texts).encode()) / tokens,
            "unknown_rate": sum(each.count(unknown) for each in ids) / tokens,
            "round_trip_rate": sum(tokenizer.decode(a, False) == b for a, b in zip(ids, texts, strict=True))
            / len(ids),
            "vocab_size": len(run.vocab),
            "vocab_used": len(set().union(*ids)) / len(run.vocab),
            "over_context": sum(len(each) > 3 for each in ids) / len(ids),
        }
    )
    assert result.unused("<b>") == [token for token, id_ in run.vocab.items() if id_ not in set().union(*ids)]
    assert "&lt;b&gt;" in result._repr_html_()


def test_counts_weigh_and_batches_change_nothing(monkeypatch):
    runs = {"few": tokviz.train(ENGLISH, "byte", merges=5), "many": tokviz.train(ENGLISH, "byte")}
    whole = tokviz.evaluate(["the zebra"] * 3 + ["학교"], runs)
    monkeypatch.setattr("tokviz.analysis.sums.BATCH_CHARACTERS", 2)
    counted = tokviz.evaluate({"the zebra": 3, "학교": 1}, runs)
    assert counted.to_frame().equals(whole.to_frame())
    assert [(word, count) for word, count, _ids in counted.costliest("many")] == [("zebra", 3), ("학교", 1)]
    assert [text for text, *_lengths in counted.differences("few", "many")] == ["the zebra"]
    assert tokviz.evaluate(["the zebra"], {"": runs["many"]}, merges=5)[""].tokens == whole["few"].lengths[0]


def test_training_text_is_said_to_be_that():
    training, rest = ENGLISH.texts[:200], ENGLISH.texts[200:]
    runs = {"bpe": tokviz.train(training, "byte", merges=9), "unigram": tokviz.train_unigram(training, 500)}
    assert "training text of 'bpe', 'unigram'" in tokviz.evaluate(training, runs).notes[0]
    assert "training text of 'bpe'." in tokviz.evaluate(training[:50], runs).notes[0]
    assert tokviz.evaluate(rest, runs).notes == []


def test_the_notes_on_reading_a_path_are_said(tmp_path):
    (file := tmp_path / "a.txt").write_bytes(
        "물은 백 도에서 끓는다. 얼음은 영 도에서 녹는다.\n".encode("cp949") * 9
    )
    notes = tokviz.evaluate(file, {"mine": tokviz.train("ab ab", "byte")}).notes
    assert notes == tokviz.read_corpus(file).notes != []


@pytest.mark.parametrize(("text", "is_said"), [("ab ☃☃☃☃", True), ("ab abab", False)])
def test_the_report_says_when_unknown_tokens_may_hide_behind_a_low_count(text, is_said):
    runs = {"words": tokviz.train(["ab abab"] * 2, "wordpiece"), "bytes": tokviz.train(["x"], "byte")}
    html = evaluation_html(tokviz.evaluate([text], runs))
    assert "differ most" in html
    assert ("A low count can be misleading" in html) == is_said


@pytest.mark.parametrize("edit", [list.pop, lambda texts: texts.append("more low words")])
def test_a_program_may_change_the_texts_that_were_read(tmp_path, edit):
    (tmp_path / "a.txt").write_text("one low\ntwo lower\n")
    corpus, named = (
        tokviz.read_corpus(tmp_path / "a.txt"),
        {"it": tokviz.train("low lower", "byte", merges=2)},
    )
    edit(corpus.texts)
    assert (
        tokviz.evaluate(corpus, named)["it"].tokens == tokviz.evaluate(list(corpus.texts), named)["it"].tokens
    )
