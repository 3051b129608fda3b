"""The pages without a browser."""

import threading

import pytest

import tokviz
from tests.ui.pages import choose_source, new_visitor, paste, run_of, text_of, visit
from tokviz.classroom.lessons import LESSONS
from tokviz.classroom.textbooks import TEXTBOOKS
from tokviz.serving import jobs
from tokviz.training.pipeline.kinds import KINDS
from tokviz.ui.state import runs as training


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


@pytest.mark.parametrize(
    "settings", [{"min_frequency": 50}, {"stop_at": "vocab_size", "vocab_size": 5}, {"limit_alphabet": 1}]
)
def test_a_surprise_is_put_right_in_one_click(app, settings):
    for key, value in settings.items():
        app.session_state[key] = value
    assert run_of(app.run()).notes
    app.button(key="remedy-0").click().run()
    assert len(run_of(app).steps) >= 50
    assert not run_of(app).notes


def test_bad_input_is_named_and_the_previous_corpus_stays(app):
    choose_source(app, "Counts")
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
    app.segmented_control(key="part").set_value("Random").run()
    app.number_input(key="part_size").set_value(20).run()
    assert "Took 20 random texts (seed 0) of 489." in text_of(app)
    visit(app, "merges")
    assert len(app.session_state["corpus"].texts) == 20
    app.selectbox(key="sample").set_value("english").run()
    assert app.session_state["part"] == "All"


@pytest.mark.parametrize("name", TEXTBOOKS)
def test_a_textbook_opens_as_the_call_gives_it_and_leaves_no_trace(app, name):
    first = run_of(app).settings
    app.menu_button(key="textbook").click(TEXTBOOKS[name].title).run()
    assert run_of(app).steps == tokviz.textbook(name).steps
    assert TEXTBOOKS[name].note in text_of(app)
    choose_source(app, "Sample")
    assert run_of(app).settings == first


def test_a_custom_run_with_an_added_token_joins_the_comparison(app):
    app.selectbox(key="kind").set_value("custom").run()
    app.text_input(key="added_tokens").set_value("airplane").run()
    app.session_state["sentence"] = "airplanes"
    visit(app, "compare")
    app.multiselect(key="also").select("Whole words").select("Single characters").run()
    assert '<span class="tv-text">airplane</span>' in text_of(app)
    assert "a word that it does not have" in text_of(app)
    app.segmented_control(key="equalised").set_value("Entries").run()
    app.slider(key="compared_size").set_value(60).run()
    assert text_of(app).count("<b>60</b> =") == 4  # not the bytes, nor the custom run with its added token


def test_a_textbook_does_not_lose_the_users_own_counts(app):
    choose_source(app, "Counts")
    app.text_area(key="counts").set_value("mine 7").run()
    app.menu_button(key="textbook").click(TEXTBOOKS["cs336"].title).run()
    next(button for button in app.button if button.label == "Back to your own counts").click().run()
    assert run_of(app).words == {"mine": 7}


def test_a_typed_path_is_not_read(app, tmp_path):
    tokviz.textbook("cs336").export(tmp_path)
    app.session_state["explained"] = str(tmp_path)
    visit(app, "pipeline")
    assert "is no name of a model" in text_of(app)


def test_model_inputs(app):
    app.selectbox(key="kind").set_value("wordpiece").run()
    visit(app, "pipeline")
    app.segmented_control(key="view").set_value("Model inputs").run()
    app.segmented_control(key="shape").set_value("Batch").run()
    app.selectbox(key="padding").set_value("max_length").run()
    assert "Shape 2 × 16." in text_of(app)


@pytest.mark.parametrize("merges", [0, 10])
def test_every_view_of_the_vocabulary_draws(app, merges):
    app.number_input(key="merges").set_value(merges).run()
    visit(app, "vocabulary")
    for view, charts in {"Growth": 3, "Use": 3, "How large?": 2}.items():
        app.segmented_control(key="vocabulary_view").set_value(view).run()
        assert "tv-problem" not in text_of(app).replace(".tv-problem", "")
        assert len(app.get("plotly_chart")) == charts


def test_languages_from_an_uploaded_table(app):
    visit(app, "languages")
    assert "Burmese" in text_of(app)
    app.file_uploader(key="parallel_file").upload(
        "mine.csv", "n;007;<s>\n1;hi;안녕\n2;bye\n".encode("cp949")
    ).run()
    assert "mine.csv · 1 row" in text_of(app)
    app.segmented_control(key="languages_view").set_value("One sentence").run()
    assert "6 tokens, 0% unknown" in text_of(app)
    app.segmented_control(key="languages_view").set_value("The mix").run()
    assert "at least 8 different rows" in text_of(app)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.observe.__name__)
def test_a_lesson_sets_up_what_it_describes(app, lesson):
    visit(app, lesson.page.lower())
    app.menu_button(key="try_this").click(f"“{lesson.belief}”").run()
    assert lesson.belief in text_of(app)
    assert app.session_state["corpus"].texts == lesson.corpus.texts
    if lesson.page in ("Merges", "Pipeline"):
        assert run_of(app).steps == lesson.run().steps


def test_practice_is_marked_at_once(app):
    visit(app, "exercises")
    [sheet] = tokviz.worksheet(0, ["practice"]).sheets
    app.text_input[0].set_value(", ".join(map(" + ".join, sheet.run.merges)))
    app.text_input[1].set_value(" ".join(sheet.tokens))
    next(button for button in app.button if button.label == "Mark it").click().run()
    assert "5 of 5. Every merge is right." in text_of(app)


def test_homework_is_offered_for_the_list_that_was_handed_in(app):
    visit(app, "exercises")
    app.segmented_control(key="exercises_view").set_value("Make homework").run()
    assert not app.get("download_button")
    app.text_area(key="class_list").set_value("Ann\nBo")
    next(button for button in app.button if button.label == "Use this seed and list").click().run()
    assert app.get("download_button")[0].label == "2 sheets, to print"


def test_an_example_on_compare_survives_the_change_of_sample_that_it_asks_for(app):
    visit(app, "compare")
    app.menu_button(key="try_this").click("“Tokens are morphemes”").run()
    app.selectbox(key="sample").set_value("korean-small").run()
    assert app.session_state["sentence"] == "unlocking"
    assert "Tokens are morphemes" in text_of(app)


def test_a_class_is_marked_only_once_its_seed_is_given(app):
    [ann] = tokviz.worksheet(7, ["Ann"]).sheets
    answers = f"name,merges\nAnn,{'; '.join(map(' '.join, ann.run.merges))}\n"
    visit(app, "exercises")
    app.segmented_control(key="exercises_view").set_value("Mark a class").run()
    app.file_uploader(key="answers").upload("answers.csv", answers.encode()).run()
    assert "4 of 5" not in text_of(app)
    app.number_input(key="sheet_seed").set_value(7)
    next(button for button in app.button if button.label == "Use this seed and list").click().run()
    assert "4 of 5" in text_of(app)
    assert [box.value for box in app.multiselect] == [["name"], ["merges"], []]
    app.file_uploader(key="answers").clear().run()
    assert "4 of 5" not in text_of(app)


def test_languages_headed_by_their_names_with_an_id_column(app):
    visit(app, "languages")
    table = "id,French,English,Korean\ns1,Bonjour,Hello,안녕\ns2,Merci,Thanks,고마워\n"
    app.file_uploader(key="parallel_file").upload("mine.csv", table.encode()).run()
    assert "hold no language: 'id'" in text_of(app)
    assert app.selectbox(key="base").value == "English"
    assert app.get("plotly_chart")


def test_an_uploaded_tokenizer_is_chosen_at_once(app):
    visit(app, "compare")
    app.file_uploader(key="tokenizer_files").upload("vocab.txt", b"[UNK]\nquick\n##est\n").run()
    assert "Uploaded vocab.txt" in text_of(app)


def test_the_address_holds_an_examples_settings(app):
    visit(app, "vocabulary")
    app.menu_button(key="try_this").click("“I get the vocab_size that I ask for”").run()
    assert app.query_params["kind"] in ("wordpiece", ["wordpiece"])


def test_pretrain_without_the_extra_shows_the_cost_a_batch_and_the_command(app, monkeypatch):
    monkeypatch.setattr("tokviz.bert.pretraining.find_spec", lambda name: None)
    visit(app, "pretrain")
    assert "177,704 parameters" in text_of(app)
    assert "[PAD]" in text_of(app)
    assert app.code[0].value.endswith('pip install "tokviz-lab[bert]"')
    assert next(button for button in app.button if button.label == "Train").disabled


def test_a_pages_second_set_of_runs_arrives_however_small_the_cache(app, monkeypatch):
    gate, record, started = threading.Event(), jobs.record, []
    monkeypatch.setattr(jobs, "KEPT_BYTES", 0)
    paste(app, "one moon\ntwo moons\nthree moons")
    visit(app, "vocabulary")
    monkeypatch.setattr(training, "PATIENCE", 0)
    monkeypatch.setattr(jobs, "record", lambda *given: started.append(gate.wait(30)) or record(*given))
    app.segmented_control(key="vocabulary_view").set_value("How large?").run()
    gate.set()
    for job in list(training.JOBS._jobs.values()):
        job.finished.wait()
    assert "held out" in text_of(app.run())
    assert len(started) == 4
