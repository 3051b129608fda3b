import csv

import pandas as pd
import pytest

import tokviz
from tokviz.analysis.languages import mixtures
from tokviz.corpus.samples import parallel_sample
from tokviz.encoding.short_list import SHORT_LIST
from tokviz.training.recording import record


@pytest.fixture
def udhr(data):
    return pd.read_csv(data / "texts" / "udhr_parallel.tsv", sep="\t", quoting=csv.QUOTE_NONE)


@pytest.mark.parametrize("name", ["GPT-2", "BERT uncased", "XLM-R"])
@pytest.mark.slow
def test_premiums_equal_a_direct_count_and_our_sentences_rank_alike(udhr, from_hub, name):
    tokenizer = from_hub(SHORT_LIST[name].name)
    frame = tokviz.languages(udhr, {name: tokenizer}, base="en").to_frame().set_index("language")
    assert len(frame) == 16
    ids = {
        each: [n for text in udhr[each] for n in tokenizer.encode(text, add_special_tokens=False).ids]
        for each in frame.index
    }
    unknown = tokenizer.token_to_id("[UNK]") or tokenizer.token_to_id("<unk>")
    for language, row in frame.iterrows():
        assert row["premium"] == len(ids[language]) / len(ids["en"])
        assert row["unknown_rate"] == ids[language].count(unknown) / row["tokens"]
    ours = tokviz.languages(parallel_sample(), {name: tokenizer}).to_frame().set_index("language")["premium"]
    assert ours.rank().corr(frame["premium"][ours.index].rank()) > (0.5 if name == "XLM-R" else 0.9)


def test_unknowns_look_cheap_and_are_counted_as_lost():
    run = tokviz.train("ab ab", "wordpiece", strip_accents=False)
    result = tokviz.languages(
        pd.DataFrame({"n": [1, 2], "x": ["Ab ab", "ab"], "y": ["가나다", None]}), {"mine": run}
    )
    assert result.to_frame().to_numpy().tolist() == [
        ["x", "mine", 2, 1, 0, 0.25, 2.5, 2.5],
        ["y", "mine", 1, 0.5, 1, 1, 3, 9],
    ]
    assert len(result.notes) == 2
    with pytest.raises(tokviz.TokvizError, match="Choose from 'en', 'ko'"):
        tokviz.languages(parallel_sample(), {"mine": run}, base="english")


def test_the_premium_follows_the_mix_on_sentences_not_trained_on():
    held, corpora, settings = mixtures(parallel_sample(), "en", "ko")
    runs = {share: record(corpus, settings) for share, corpus in corpora.items()}
    frame = tokviz.languages(held, runs).to_frame()
    premiums = list(frame[frame["language"] == "ko"]["premium"])
    assert premiums[0] > premiums[2] > premiums[5] > 0.9 > premiums[10]
    assert len(held["ko"]) == 10
    rest = [text for text in parallel_sample()["ko"] if text not in held["ko"]]
    assert runs[100].words == tokviz.train(rest, "byte").words
