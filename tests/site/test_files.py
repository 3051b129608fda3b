import pytest
from typer.testing import CliRunner

import tokviz
from tokviz.cli import commands
from tokviz.scenes.address import scene_at
from tokviz.site.screens import site_blocks, site_data
from tokviz.wording import speaking

pytestmark = pytest.mark.usefixtures("no_copied_vocabularies")


def write(tmp_path, address):
    (tmp_path / "mine.md").write_text(f"# A card\n{address}\n")
    return CliRunner().invoke(
        commands(), ["site", str(tmp_path / "site"), "--course", str(tmp_path / "mine.md")]
    )


def files_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.slow
def test_writing_again_replaces_only_its_own_files(tmp_path):
    assert write(tmp_path, "/?sample=english-tiny").exit_code == 0
    site = tmp_path / "site"
    for name in ("notes.txt", "tokviz-parts/mine.js"):
        (site / name).write_text("mine")
    first = files_in(site)
    write(tmp_path, "/?sample=korean-tiny")
    assert first.keys() - files_in(site).keys()
    write(tmp_path, "/?sample=english-tiny")
    assert files_in(site) == first


@pytest.mark.parametrize("name", ["index.html", "ko/index.html"])
def test_somebody_elses_page_is_kept(tmp_path, name):
    (page := tmp_path / "site" / name).parent.mkdir(parents=True)
    page.write_text("my home page")
    assert "was not written here by tokviz" in str(write(tmp_path, "/?sample=english-tiny").exception)
    assert files_in(tmp_path / "site") == {page: b"my home page"}


@pytest.mark.slow
def test_a_card_that_cannot_be_drawn_is_named_and_nothing_is_written(tmp_path):
    error = write(tmp_path, "/compare?sample=english-tiny&rows=[]").exception
    assert isinstance(error, tokviz.TokvizError)
    assert "A card" in str(error)
    assert not (tmp_path / "site").exists()


def test_the_korean_site_names_its_corpora_in_korean():
    with speaking("ko"):
        for page in ("merges", "compare", "corpus"):
            scene = scene_at(f"/{page}?sample=english-tiny")
            assert "The cat and the rat" not in site_data(scene, site_blocks(scene, False))[0]


def test_a_tokenizer_that_cannot_be_had_stops_the_site(tmp_path):
    error = write(tmp_path, '/compare?sample=english-tiny&also=["no--such"]').exception
    assert "is not the name of a model" in str(error)
