"""The pages without a browser."""

import threading
from unittest.mock import Mock

import pytest

import tokviz
from tests.ui.pages import choose_source, click, new_visitor, paste, run_of, state_of, text_of, upload, visit
from tokviz.courses.facts import facts_of
from tokviz.encoding.loading import pretrained
from tokviz.encoding.loading.recognising import from_files
from tokviz.scenes.address import scene_at
from tokviz.screens.common import CHARACTERS, OURS, TEXT, WORDS
from tokviz.screens.setup import built_in
from tokviz.screens.sources import Sources
from tokviz.screens.textbooks import TEXTBOOKS
from tokviz.serving import jobs
from tokviz.training.pipeline.kinds import KINDS
from tokviz.ui.state import runs as training
from tokviz.views.offline import offline_file


@pytest.fixture
def app(monkeypatch):
    return new_visitor(monkeypatch)


def test_opens_on_a_trained_example(app):
    assert len(run_of(app).steps) == 50


@pytest.mark.parametrize("kind", KINDS)
def test_every_page_draws_when_nothing_can_merge(app, kind):
    paste(app, "a\nb\nc")
    app.selectbox(key="kind").set_value(kind).run()
    if kind == "sentencepiece":
        app.toggle(key="sentencepiece.add_prefix_space").set_value(False).run()
    assert run_of(app).merges == []
    visit(app, "vocabulary")
    assert "no pair is left" in text_of(app)
    visit(app, "scores")
    app.segmented_control(key="scores_view").set_value("charts").run()
    assert "By both" in text_of(app)
    visit(app, "compare")
    assert "WordPiece by likelihood" in text_of(app)


def test_wordpiece_preselects_likelihood_and_says_what_the_library_does(app):
    app.selectbox(key="kind").set_value("wordpiece").run()
    assert run_of(app).settings.score == "likelihood"
    assert "library uses frequency" in text_of(app)
    app.selectbox(key="kind").set_value("byte").run()
    assert run_of(app).settings.score == "frequency"


def test_defaults_follow_the_corpus_until_the_user_sets_them(app):
    assert run_of(app).settings.min_frequency == 1
    app.number_input(key="merges").set_value(77).run()
    app.selectbox(key="sample").set_value("korean").run()
    app.selectbox(key="kind").set_value("wordpiece").run()
    run = run_of(app)
    assert (run.settings.min_frequency, len(run.steps)) == (2, 77)
    assert "한" in run.vocab
    app.toggle(key="wordpiece.strip_accents").set_value(True).run()
    assert "한" not in run_of(app).vocab


def test_code_is_read_whole_so_that_indentation_is_learned(app):
    paste(app, "def f(x):\n    y = x\n    z = y\n    return g(z)\n")
    assert "ĊĠĠĠ" in run_of(app).vocab


@pytest.mark.parametrize("query", ["min_frequency=50", "stop_at=vocab_size&vocab_size=5", "limit_alphabet=1"])
def test_a_surprise_is_put_right_in_one_click(monkeypatch, query):
    app = new_visitor(monkeypatch, f"sample=english-small&{query}")
    assert run_of(app).notes
    next(button for button in app.button if str(button.key).startswith("offer")).click().run()
    assert len(run_of(app).steps) >= 50
    assert not run_of(app).notes


def test_bad_input_is_named_and_the_previous_corpus_stays(app):
    choose_source(app, "counts")
    before = run_of(app)
    app.text_area(key="counts").set_value("low 5\n*a* $b$").run()
    assert "Line 2 has '*a* $b$'" in text_of(app)
    assert run_of(app) is before


def test_choices_survive_a_change_of_page(app):
    app.selectbox(key="kind").set_value("char").run()
    app.toggle(key="char.lowercase").set_value(True).run()
    before = run_of(app)
    for page in ("compare", "vocabulary", "merges"):
        visit(app, page)
    assert run_of(app) is before


def test_a_part_of_the_corpus(app):
    app.selectbox(key="sample").set_value("korean").run()
    visit(app, "corpus")
    app.segmented_control(key="part").set_value("random").run()
    app.number_input(key="part_size").set_value(20).run()
    assert "Took 20 random texts (seed 0) of 489." in text_of(app)
    visit(app, "merges")
    assert len(state_of(app).last_corpus.texts) == 20
    app.selectbox(key="sample").set_value("english").run()
    assert state_of(app).scene.part == "all"


@pytest.mark.parametrize("name", TEXTBOOKS)
def test_a_textbook_opens_as_the_call_gives_it_and_leaves_no_trace(app, name):
    first = run_of(app).settings
    app.menu_button(key="textbook").click(name).run()
    assert f"{TEXTBOOKS[name].title}. {TEXTBOOKS[name].rule}" in text_of(app)
    if TEXTBOOKS[name].values.page == "unigram":
        assert (
            state_of(app).results["runs: unigram"][1][0].to_frame().equals(tokviz.textbook(name).to_frame())
        )
        visit(app, "merges")
    else:
        assert run_of(app).steps == tokviz.textbook(name).steps
    choose_source(app, "sample")
    assert run_of(app).settings == first


def test_a_custom_run_with_an_added_token_joins_the_comparison(app):
    app.selectbox(key="kind").set_value("custom").run()
    app.text_input(key="added_tokens").set_value("airplane").run()
    visit(app, "compare")
    app.text_input(key="sentence").set_value("airplanes").run()
    app.multiselect(key="also").select(WORDS).select(CHARACTERS).run()
    assert '<span class="tv-text">airplane</span>' in text_of(app)
    assert "a word that it does not have" in text_of(app)
    app.segmented_control(key="equalised").set_value("vocab_size").run()
    app.slider(key="compared_size").set_value(60).run()
    assert text_of(app).count("<b>60</b> =") == 5  # all but the bytes. The added token counts


def test_a_textbook_does_not_lose_the_users_own_counts(app):
    choose_source(app, "counts")
    app.text_area(key="counts").set_value("mine 7").run()
    app.menu_button(key="textbook").click("cs336").run()
    click(app, "Back to your own counts")
    assert run_of(app).words == {"mine": 7}


def test_a_path_is_not_read_and_a_link_fetches_nothing(monkeypatch, tmp_path):
    tokviz.textbook("cs336").export(tmp_path)
    visit(app := new_visitor(monkeypatch, f"explained={tmp_path}"), "pipeline")
    assert "is not the name of a model" in text_of(app)
    monkeypatch.setattr(
        pretrained, "_fetched", fetch := Mock(return_value=from_files({"vocab.txt": b"[UNK]"}))
    )
    visit(app := new_visitor(monkeypatch, "explained=someone/something"), "pipeline")
    assert ("has not been fetched" in text_of(app), fetch.called) == (True, False)
    click(app, "Fetch it")
    fetch.assert_called_once_with("someone/something")


def test_model_inputs(app):
    app.selectbox(key="kind").set_value("wordpiece").run()
    visit(app, "pipeline")
    app.segmented_control(key="pipeline_view").set_value("inputs").run()
    app.segmented_control(key="shape").set_value("batch").run()
    app.selectbox(key="padding").set_value("max_length").run()
    assert "Shape 2 × 16." in text_of(app)


@pytest.mark.parametrize("merges", [0, 10])
def test_every_view_of_the_vocabulary_draws(app, merges):
    app.number_input(key="merges").set_value(merges).run()
    visit(app, "vocabulary")
    for view, charts in {"growth": 3, "use": 3, "size": 4}.items():
        app.segmented_control(key="vocabulary_view").set_value(view).run()
        assert "tv-problem" not in text_of(app).replace(".tv-problem", "")
        assert len(app.get("plotly_chart")) == charts


def test_languages_from_an_uploaded_table(app):
    visit(app, "languages")
    assert "Burmese" in text_of(app)
    upload(app, "parallel", "mine.csv", "n;007;<s>\n1;hi;안녕\n2;bye\n".encode("cp949"))
    assert "mine.csv · 1 row" in text_of(app)
    app.segmented_control(key="languages_view").set_value("sentence").run()
    assert ">6 tokens<" in text_of(app)
    app.segmented_control(key="languages_view").set_value("mix").run()
    assert "at least 8 different rows" in text_of(app)


@pytest.mark.parametrize(
    "card",
    [
        pytest.param(card, id=card.id, marks=[pytest.mark.slow] * (card.scene.sample != "english-small"))
        for card in tokviz.course().cards.values()
        if card.is_offered
    ],
)
def test_try_this_opens_a_card_on_the_run_that_it_describes(app, card):
    visit(app, card.scene.page)
    app.menu_button(key="try_this").click(card.id).run()
    facts = facts_of(card.scene)
    assert (state_of(app).scene.card, state_of(app).last_corpus.texts) == (card.id, facts.setup.corpus.texts)
    if OURS in card.scene.needs and TEXT not in card.scene.needs:
        assert run_of(app).steps == facts.run.steps


def test_practice_is_marked_at_once(app):
    visit(app, "exercises")
    [sheet] = tokviz.worksheet(0, ["practice"]).sheets
    app.text_input[0].set_value(", ".join(map(" + ".join, sheet.run.merges)))
    app.text_input[1].set_value(" ".join(sheet.tokens))
    click(app, "Check my answer")
    assert "5 of 5. Every merge is correct." in text_of(app)
    app.session_state["downloads"] = True  # which draws the page again
    assert "5 of 5" in text_of(app.run())
    assert "5 of 5" not in text_of(app.text_input[1].set_value("a").run())
    click(app, "Another exercise")
    assert [box.value for box in app.text_input] == ["", ""]


def test_a_downloaded_exercise_has_its_answer_and_its_marks():
    scene = scene_at("/exercises?practice_merges=<b>%2Ba&practice_tokens=idk")
    file = offline_file("Exercises", scene.blocks(Sources(built_in(scene)))).decode()
    assert file.count("&lt;b&gt;+a") == 1
    assert '"feedback":' in file  # it can still be finished and checked
    scene = scene.having({"practice_merges": "no idea", "is_checked": True})
    file = offline_file("Exercises", scene.blocks(Sources(built_in(scene)))).decode()
    assert "<b>no idea</b>" in file
    assert "Marks: 0 of 5." in file
    assert "The solution, step by step" in file


def test_homework_is_offered_for_the_list_that_was_handed_in(app):
    visit(app, "exercises")
    app.segmented_control(key="exercises_view").set_value("make").run()
    assert not app.get("download_button")
    app.text_area(key="class_list").set_value("Ann\nBo").run()
    click(app, "Choose a seed for me")
    assert list(app.query_params) == ["kept"]
    assert app.get("download_button")[0].label == "2 sheets, to print"


def test_a_card_on_compare_survives_the_change_of_sample_that_it_asks_for(app):
    visit(app, "compare")
    app.menu_button(key="try_this").click("morphemes").run()
    app.selectbox(key="sample").set_value("korean-small").run()
    assert app.text_input(key="sentence").value == "unlocking"
    assert state_of(app).scene.card == "morphemes"


def test_a_class_is_marked_only_once_its_seed_is_given(app):
    [ann] = tokviz.worksheet(7, ["Ann"]).sheets
    answers = f"name,merges\nAnn,{'; '.join(map(' '.join, ann.run.merges))}\n"
    visit(app, "exercises")
    app.segmented_control(key="exercises_view").set_value("mark").run()
    upload(app, "answers", "answers.csv", answers.encode())
    assert "4 of 5" not in text_of(app)
    app.number_input(key="sheet_seed").set_value(7).run()
    assert "4 of 5" in text_of(app)
    assert [box.value for box in app.multiselect] == [["name"], ["merges"], []]
    click(app, "Remove")
    assert "4 of 5" not in text_of(app)


def test_languages_headed_by_their_names_with_an_id_column(app):
    visit(app, "languages")
    table = "id,French,English,Korean\ns1,Bonjour,Hello,안녕\ns2,Merci,Thanks,고마워\n"
    upload(app, "parallel", "mine.csv", table.encode())
    assert "contain no words: 'id'" in text_of(app)
    assert app.selectbox(key="base").value == "English"
    assert "<dt>French</dt>" in text_of(app)


def test_an_uploaded_tokenizer_is_chosen_at_once(app):
    visit(app, "compare")
    upload(app, "tokenizer", "vocab.txt", b"[UNK]\nquick\n##est\n")
    assert "Uploaded vocab.txt" in text_of(app)


def test_the_address_names_a_card_until_its_scene_is_varied(app):
    visit(app, "vocabulary")
    app.menu_button(key="try_this").click("budget").run()
    assert list(app.query_params) == ["card"]
    app.number_input(key="vocab_size").set_value(60).run()
    assert app.query_params["kind"] in ("wordpiece", ["wordpiece"])


def test_pretrain_without_the_extra_shows_the_cost_a_batch_and_the_command(monkeypatch):
    app = new_visitor(monkeypatch, "")
    monkeypatch.setattr("tokviz.models.weights.find_spec", lambda name: None)
    visit(app, "pretrain")
    assert "177,704 parameters" in text_of(app)
    assert "[PAD]" in text_of(app)
    assert app.code[0].value.endswith('pip install "tokviz-lab[bert]"')
    assert next(button for button in app.button if button.label == "Train").disabled


def test_a_pages_second_set_of_runs_arrives_however_small_the_cache(app, monkeypatch):
    gate, record, started = threading.Event(), jobs.fulfilled, []
    monkeypatch.setattr(jobs, "KEPT_BYTES", 0)
    visit(app, "vocabulary")
    app.segmented_control(key="vocabulary_view").set_value("size").run()
    app.toggle(key="with_unigram").set_value(True).run()
    app.segmented_control(key="vocabulary_view").set_value("growth").run()
    paste(app, "one moon\ntwo moons\nthree moons")
    monkeypatch.setattr(training, "PATIENCE", 0)
    monkeypatch.setattr(jobs, "fulfilled", lambda *given: started.append(gate.wait(30)) or record(*given))
    app.segmented_control(key="vocabulary_view").set_value("size").run()
    gate.set()
    for _ in range(2):
        for job in list(training.JOBS._jobs.values()):
            job.finished.wait()
        app.run()
    assert "held out" in text_of(app)
    assert len(started) == 5  # the four kinds, and then Unigram


def test_a_row_of_compare_opens_on_merges_as_it_was_measured(monkeypatch):
    visit(app := new_visitor(monkeypatch, "sample=english-small&merges=30"), "compare")
    app.segmented_control(key="compare_view").set_value("corpus").run()
    click(app, "BERT WordPiece")
    expected = tokviz.train(tokviz.sample("english-small"), "wordpiece", merges=30, min_frequency=1)
    assert run_of(app).merges == expected.merges


def test_an_unknown_card_is_named(monkeypatch):
    assert "The course has no card 'nosuch'" in text_of(new_visitor(monkeypatch, "card=nosuch"))


def test_a_page_whose_training_was_given_up_for_another_ends_quietly(monkeypatch):
    monkeypatch.setattr(jobs.Job, "result", Mock(side_effect=jobs.CancelledError))
    assert not new_visitor(monkeypatch).exception
