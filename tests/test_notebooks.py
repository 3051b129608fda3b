from pathlib import Path

import pytest

import tokviz

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
@pytest.mark.slow
def test_a_notebook_runs_and_its_player_has_a_static_view(path, tmp_path, from_hub):
    if "pretrained(" in path.read_text("utf-8"):
        from_hub("openai-community/gpt2")  # it skips the test if the hub is unreachable
    import nbformat  # slow to import
    from nbclient import NotebookClient

    notebook = NotebookClient(nbformat.read(path, 4), timeout=120).execute(cwd=tmp_path)
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", ())]
    assert any(
        "application/vnd.jupyter.widget-view+json" in data and "tv-token" in data.get("text/html", "")
        for data in shown
    )
    assert any("application/vnd.plotly.v1+json" in data for data in shown)


def test_figures_are_copies_that_can_be_changed():
    run = tokviz.textbook("sennrich")
    tokviz.figures(run)["Vocabulary size"].data = []
    assert list(tokviz.figures(run)["Vocabulary size"].data[0].y) == list(range(11, 22))


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.slow
def test_the_offline_file_stays_under_3_mb(data, tmp_path, language):
    run = tokviz.train(data / "bench" / language, "byte", merges=20_000)
    run.to_html(tmp_path / "run.html")
    assert len(run.steps) == 20_000
    assert (tmp_path / "run.html").stat().st_size < 3_000_000


def test_a_run_with_no_vocabulary_still_draws_and_a_wrong_sentence_is_refused():
    run = tokviz.train("a b", "plain", limit_alphabet=0)
    assert len(tokviz.figures(run)) == 6
    with pytest.raises(tokviz.TokvizError, match="Pass one string"):
        run.show(sentences=[1])
