"""The command, run from another folder as a user runs it."""

import csv
import io
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import tokviz

COMMAND = Path(os.environ.get("TOKVIZ_COMMAND", Path(sys.executable).with_name("tokviz")))
MANUAL = Path(__file__).parents[1] / "docs" / "command-line.md"


@pytest.fixture
def call(tmp_path):
    def call(*arguments, stdin=b"", **environment):
        result = subprocess.run(
            [COMMAND, *arguments],
            input=stdin,
            cwd=tmp_path,
            capture_output=True,
            env=os.environ | environment,
        )
        return result.returncode, result.stdout.decode(), result.stderr.decode()

    return call


def test_the_manuals_examples_print_what_it_says(tmp_path):
    examples = re.findall(r"^\$ (.*)\n((?:[^$`].*\n)*)", MANUAL.read_text("utf-8"), re.MULTILINE)
    assert len(examples) > 3
    for line, expected in examples:
        path = {"PATH": f"{COMMAND.parent}{os.pathsep}{os.environ['PATH']}"}
        result = subprocess.run(
            line, shell=True, cwd=tmp_path, capture_output=True, check=True, env=os.environ | path
        )
        assert result.stdout.decode() == expected


def test_json_is_the_table_of_steps_whatever_the_encodings(call):
    text = "사과 사과 배\n사과나무"
    code, out, err = call(
        "train",
        "-",
        "--kind",
        "byte",
        "--format",
        "json",
        stdin=text.encode("cp949"),
        PYTHONIOENCODING="ascii",
    )
    assert (code, json.loads(out)) == (0, tokviz.train(text, "byte").to_frame().to_dict("records"))
    assert "CP949" in err


def test_csv_keeps_a_spreadsheet_from_running_a_token(call):
    _, out, _ = call(
        "train", "-", "--kind=plain", "--format=csv", "--ties=first", stdin=b"=1+1 =1+1 007 007 ab ab"
    )
    assert [row["token"] for row in csv.DictReader(io.StringIO(out))] == [
        "'=1",
        "'=1+",
        "'=1+1",
        "'00",
        "'007",
        "ab",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", "missing.txt"], "Check the path"),
        (["train", "-", "--kind", "bpe"], "Choose from 'wordpiece'"),
        (["train", "-", "--kind", "plain", "--lowercase"], "no option lowercase"),
        (["train", "-", "--out", "."], "is a folder"),
        (["explain", "text", "missing.json"], "Check the path"),
        (["compare", "text"], "--corpus"),
    ],
)
def test_a_mistake_gives_one_message(call, arguments, message):
    code, out, err = call(*arguments, stdin=b"low low")
    assert (code, out, err.count("tokviz: ")) == (1, "", 1)
    assert message in err
    assert "Traceback" not in err


def test_help_and_version(call):
    assert "Examples:" in call("--help")[1]
    assert "Examples:" in call("train", "--help")[1]
    assert re.fullmatch(r"tokviz [\d.]+\n", call("--version")[1])


def test_colour_only_on_a_terminal_and_never_from_the_text(call, tmp_path):
    pty = pytest.importorskip("pty")
    tokviz.train("low low \x1b[2J", "plain").save(tmp_path / "run.json")
    assert "\x1b" not in call("explain", "low \x1b[2J", "run.json")[1]
    reader, writer = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    subprocess.run(
        [COMMAND, "compare", "low", "run.json"], cwd=tmp_path, stdout=writer, check=True, env=environment
    )
    assert re.search(rb"\x1b\[[\d;]+mlow\x1b\[0m", os.read(reader, 4096))


def test_homework_there_and_back(call, tmp_path):
    (tmp_path / "class.txt").write_text("Ann\nBo\n")
    assert call("worksheet", "--seed=7", "--students=class.txt", "--out=homework")[0] == 0
    assert sorted(path.name for path in (tmp_path / "homework").iterdir()) == [
        "answer-page.html",
        "key.html",
        "sheets.html",
    ]
    [ann] = tokviz.worksheet(7, ["Ann"]).sheets
    (tmp_path / "answers.csv").write_text(f"student,merges\nAnn,{'; '.join(map(' '.join, ann.run.merges))}\n")
    marks = list(
        csv.DictReader(io.StringIO(call("mark", "answers.csv", "--seed=7", "--students=class.txt")[1]))
    )
    assert [(row["student"], row["marks"], row["cause"]) for row in marks] == [
        ("Ann", "4", ""),
        ("Bo", "", "no-answer"),
    ]


def test_homework_gets_a_random_seed(call, tmp_path):
    seed = int(re.search(r"The seed is (\d+)", call("worksheet")[2])[1])
    assert f"seed {seed}" in (tmp_path / "worksheet" / "key.html").read_text("utf-8")


def test_readings_settle_an_unclear_answer(call, tmp_path):
    merges = "; ".join(map("+".join, tokviz.worksheet(7).run.merges))
    (tmp_path / "answers.csv").write_text(f"Name,Merges\nAnn,{merges}\nBo,see photo\n")
    assert "No mark yet for 1 row" in call("mark", "answers.csv", "--seed=7", "--out=marks.csv")[2]
    marks = (tmp_path / "marks.csv").read_text("utf-8").replace("see photo,,,,", f"see photo,{merges},,-,")
    (tmp_path / "marks.csv").write_text(marks, "utf-8")
    settled = call("mark", "answers.csv", "--seed=7", "--readings=marks.csv")[1]
    assert [row["marks"] for row in csv.DictReader(io.StringIO(settled))] == ["4", "4"]


@pytest.mark.parametrize(
    "line",
    [
        "train c.txt --out c.txt",
        "train c.txt --html link.txt",
        "train . --out ./c.txt",
        "train *.txt --out c.txt",
        "train vocab.json --export .",
        "mark losses.csv --seed 7 --out losses.csv",
        "worksheet --students key.html --out .",
        "explain low vocab.json --html vocab.json",
        "compare low --corpus c.txt --html c.txt",
        "pretrain run.json losses.csv --out .",
    ],
)
@pytest.mark.slow
def test_no_command_overwrites_its_input(call, tmp_path, line):
    files = [tmp_path / name for name in ("c.txt", "vocab.json", "key.html", "losses.csv")]
    for file in files:
        file.write_text("low low")
    (tmp_path / "link.txt").symlink_to("c.txt")
    code, _, err = call(*line.split())
    assert (code, {file.read_text() for file in files}) == (1, {"low low"})
    assert "is an input of this command" in err


def test_an_output_that_cannot_be_written_is_found_before_the_corpus_is_read(call, tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write file/run.json" in call("train", "missing.txt", "--out", "file/run.json")[2]
    assert "Two results" in call("train", "missing.txt", "--out", "a", "--html", "a")[2]


def test_marking_names_its_columns_and_shows_escapes_as_text(call, tmp_path):
    rows = "who,Q0,Q1,Q2\nAnn Lee,t+e,t+u t+e tu+te n+u,tute r e n\nBo\x1b[2J,,\x1b]0;x,\n" + "Cy,,,\n" * 40
    (tmp_path / "a.csv").write_text(rows)
    _, out, err = call("mark", "a.csv", "--seed=7", "--columns=student=who", "--columns=merges=Q1")
    assert "names from 'who', the merges from 'Q1' and the encodings from 'Q2'" in err
    assert "Ann Lee,5,5" in out
    assert "\x1b" not in out + err


def test_on_windows_a_text_stays_as_typed(monkeypatch, capsys, tmp_path):
    from typer import core

    from tokviz.cli import main

    tokviz.train("low low", "byte").save(run := tmp_path / "run.json")
    monkeypatch.setattr(core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setenv("PRICE", "five")
    monkeypatch.setattr(sys, "argv", ["tokviz", "explain", "$PRICE", str(run)])
    with pytest.raises(SystemExit):
        main()
    assert "text        $PRICE" in capsys.readouterr().out


def test_unigram_is_trained_saved_and_explained(call):
    words = b"low lower lowest slow"
    code, out, _err = call(
        "train",
        "-",
        "--kind",
        "unigram",
        "--vocab-size",
        "11",
        "--out",
        "u.json",
        "--format",
        "json",
        stdin=words,
    )
    assert (code, json.loads(out)[-1]["size"]) == (0, 11)
    assert "▁low" in call("explain", "low", "u.json")[1]
    assert (
        "does not take --merges" in call("train", "-", "--kind", "unigram", "--merges", "3", stdin=words)[2]
    )
    assert (
        "does not take --shrinking-factor" in call("train", "-", "--shrinking-factor", "0.5", stdin=words)[2]
    )


@pytest.mark.slow
def test_extend_and_evaluate(call, tmp_path):
    tokviz.train("low lower", "byte").export(tmp_path / "base")
    (tmp_path / "ko.txt").write_text("학교 학교\n학교에", "utf-8")
    code, out, err = call(
        "extend", "base", "ko.txt", "--merges", "5", "--out", "run.json", "--format", "json"
    )
    assert (code, json.loads(out)[-1]["token_text"], "train it further" in err) == (0, "학교", True)
    code, out, err = call("evaluate", "ko.txt", "base", "run.json", "--format", "json")
    assert ([row["tokens"] for row in json.loads(out)], "training text" in err) == ([22, 7], True)
    assert call("evaluate", "ko.txt", "base")[1].split()[9:11] == ["base", "22"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train words.txt --out new/", "new/ is a folder"),
        ("mark words.txt --seed 1 --out m.xls", "as .xlsx or .csv"),
        ("worksheet --seed 1 --out .", "key.html was not written here by tokviz"),
        ("train words.txt --export .", "tokenizer.json was not written here by tokviz"),
    ],
)
def test_outputs_that_are_refused(call, tmp_path, line, message):
    for name in (names := ["key.html", "tokenizer.json", "words.txt"]):
        (tmp_path / name).write_text("low lower")
    before = sorted(tmp_path.iterdir())
    status, _out, error = call(*line.split())
    assert (status != 0, message in error, sorted(tmp_path.iterdir())) == (True, True, before)
    assert {(tmp_path / name).read_text() for name in names} == {"low lower"}


def test_homework_with_a_random_seed_is_finished_work(call):
    assert call("worksheet")[0] == 0
    assert "finished work" in call("worksheet")[2]
    assert call("worksheet", "--overwrite")[0] == 0


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_a_full_disk_gives_one_message(tmp_path):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([COMMAND, "train", "-"], input=b"low low", stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1
    assert done.stderr.decode().endswith(
        "tokviz: The system stopped this command: No space left on device.\n"
    )
    assert b"Traceback" not in done.stderr


def test_code_in_a_folder_is_read_whole(call, tmp_path):
    (tmp_path / "src").mkdir()
    (tmp_path / "src" / "a.py").write_text("if a:\n    b\n" * 3)
    assert "Ċ" in call("train", "src", "--kind", "byte", "--format", "csv")[1]
    assert "Ċ" not in call("train", "src", "--kind", "byte", "--format", "csv", "--unit", "line")[1]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminals")
@pytest.mark.parametrize("format", ["csv", "json"])
def test_escape_characters_of_a_corpus_do_not_reach_a_terminal(tmp_path, format):
    (tmp_path / "a.txt").write_text("\x1b[2J\x9b0m " * 3, "utf-8")
    screen, terminal = os.openpty()
    command = [COMMAND, "train", "a.txt", "--kind", "plain", "--format", format]
    subprocess.run(command, cwd=tmp_path, stdout=terminal, check=True)
    shown = os.read(screen, 100_000).decode()
    os.close(screen)
    os.close(terminal)
    assert "2J" in shown
    assert not {"\x1b", "\x9b"} & set(shown)


def test_the_guessed_encoding_of_a_class_is_shown_and_can_be_changed(call, tmp_path):
    (tmp_path / "class.txt").write_bytes("Ann Lee\nJosé Muñoz\n".encode("cp1252"))
    assert "line 2 has 'Jos" in call("worksheet", "--students", "class.txt", "--out", "guessed")[2]
    assert "Guessed" not in call("worksheet", "--students", "class.txt", "--encoding", "cp1252")[2]
    assert "José Muñoz" in (tmp_path / "worksheet" / "sheets.html").read_text("utf-8")

    merges = " ".join(map("+".join, tokviz.worksheet(7, ["José Muñoz"]).sheets[0].run.merges))
    (tmp_path / "answers.csv").write_bytes(f"Name,Merges\nJosé Muñoz,{merges}\n".encode("cp1252"))
    mark = ["mark", "answers.csv", "--seed", "7", "--columns", "merges=Merges"]
    assert "line 2 has 'Jos" in call(*mark)[2]
    assert "José Muñoz,4,5" in call(*mark, "--encoding", "cp1252")[1]


def test_compare_takes_the_encoding_of_its_corpus(call, tmp_path):
    (tmp_path / "ko.txt").write_bytes("갯벌은".encode("cp949"))
    flags = ["--corpus", "ko.txt", "--encoding", "cp949", "--min-frequency", "1"]
    assert "▁갯벌은" in call("compare", "갯벌은", *flags)[1]


def test_evaluate_gives_each_file_of_a_folder_its_rows(call, tmp_path):
    for folder, text in {"en": "low lower", "ko": "학교에 가요"}.items():
        (tmp_path / "mix" / folder).mkdir(parents=True)
        (tmp_path / "mix" / folder / "train.txt").write_text(text, "utf-8")
    tokviz.train("low low", "byte").save(tmp_path / "run.json")
    lines = call("evaluate", "mix", "run.json")[1].splitlines()
    assert [line.split()[0] for line in lines if line] == [
        "tokenizer",
        "run.json",
        "source",
        "en/train.txt",
        "ko/train.txt",
    ]


def test_a_notes_remedy_is_a_flag_that_removes_the_note(call):
    train, text = ("train", "-", "--kind", "wordpiece"), "한글 학교 학교 [MASK] <s>".encode()
    remedies = re.findall(r"Try (--.*)\.$", call(*train, stdin=text)[2], re.MULTILINE)
    assert {"--min-frequency 1", "--split-special", "--no-strip-accents"} <= set(remedies)
    code, _out, err = call(*train, *shlex.split(" ".join(remedies)), stdin=text)
    assert (code, "Try" in err) == (0, False)
