"""The command, run from another folder as a user runs it."""

import csv
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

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
    assert sorted(path.name for path in (tmp_path / "homework").iterdir()) == ["key.html", "sheets.html"]
    [ann] = tokviz.worksheet(7, ["Ann"]).sheets
    (tmp_path / "answers.csv").write_text(f"student,merges\nAnn,{'; '.join(map(' '.join, ann.run.merges))}\n")
    marks = list(
        csv.DictReader(io.StringIO(call("mark", "answers.csv", "--seed=7", "--students=class.txt")[1]))
    )
    assert [(row["student"], row["marks"], row["cause"]) for row in marks] == [
        ("Ann", "4", ""),
        ("Bo", "", "no-answer"),
    ]
