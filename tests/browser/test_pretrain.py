import io
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.actions import enter, go, select


def test_a_tokenizer_gets_its_special_tokens_and_then_a_batch(page):
    select(page, "kind", "Byte-level BPE")
    expect(page.locator(".tv-heading")).to_contain_text("Byte-level")
    go(page, "Pretrain")
    page.get_by_role("button", name="Add them").click()
    expect(page.locator(".tv-batch .tv-masked").first).to_contain_text("[MASK]")
    expect(page.locator(".tv-budget")).to_contain_text("for vocabulary + 8,448 for positions")
    expect(page.locator(".tv-heading")).to_contain_text("A few English sentences · Byte-level")


def test_train_stop_guess_and_download(visit):
    pytest.importorskip("torch", reason="it needs the extra `bert`: make bert")
    page = visit("/pretrain")
    expect(page.locator(".tv-heading")).to_contain_text("Python's documentation · BERT WordPiece")
    page.locator(".st-key-recipe").get_by_role("button", name="Train").click()
    expect(page.get_by_text("Guessing by frequency").first).to_be_visible(timeout=90_000)
    page.reload()
    page.locator(".st-key-source").get_by_text("Counts").click()
    expect(page.get_by_text("The model below is an earlier one")).to_be_visible()
    page.get_by_test_id("stMain").get_by_role("button", name="Stop").click()  # the header has its own
    enter(page.get_by_label("A sentence with"), "<b>the [MASK] of a [MASK]")
    expect(page.locator(".tv-fillings li")).to_have_count(10)
    expect(page.locator(".tv-bert .tv-heap")).to_contain_text("[CLS]<b>the[MASK]")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the model").click()
    assert "model.safetensors" in zipfile.ZipFile(io.BytesIO(download.value.path().read_bytes())).namelist()
