"""A pretrained model's numbers are those of transformers."""

import math

import pytest

import tokviz
from tests.encoding.test_hub import server  # noqa: F401 - a fixture
from tests.ui.pages import click, new_visitor, text_of, visit
from tokviz.screens.sources import loaded_model
from tokviz.ui.state import models

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
pytestmark = pytest.mark.slow


def log_probabilities(network, ids):
    with torch.no_grad():
        return network(torch.tensor([ids])).logits[0].double().log_softmax(-1)


def test_gpt2_gives_the_probabilities_and_bits_of_transformers(gpt2_model):
    name = "openai-community/gpt2"
    network, tokenizer = (
        each.from_pretrained(name) for each in (transformers.AutoModelForCausalLM, transformers.AutoTokenizer)
    )
    for prompt in ["Once upon a", "Once upon a ", "한글", ""]:
        wanted = log_probabilities(network, tokenizer(prompt).input_ids or [50256])[-1].exp()
        frame = gpt2_model.next(prompt, top=None).to_frame()
        assert frame["probability"].tolist() == pytest.approx(wanted[frame["id"].tolist()].tolist(), rel=1e-3)
    ids = [50256, *tokenizer(text := "The students were reading quietly in the library.").input_ids]
    wanted = -log_probabilities(network, ids)[range(len(ids) - 1), ids[1:]] / math.log(2)
    assert gpt2_model.read([text, text]).bits.tolist() == pytest.approx(2 * wanted.tolist(), rel=1e-3)


def test_gpt2s_known_glitch_tokens_rank_first(gpt2_model):
    """Land and Bartolo (2024) report these."""
    assert {"InstoreAndOnline", "rawdownload", " TheNitrome"} <= set(gpt2_model.untrained()["text"])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A small model with a context of 16, and only the bytes that its corpus has."""
    run = tokviz.train(
        "a long text, a longer text", "byte", special_tokens=["<s>"], initial_alphabet=[], merges=3
    )
    transformers.PreTrainedTokenizerFast(tokenizer_object=run.tokenizer(), bos_token="<s>").save_pretrained(
        path := tmp_path_factory.mktemp("model")
    )
    torch.manual_seed(0)
    settings = transformers.GPT2Config(
        vocab_size=len(run.vocab),
        n_positions=16,
        n_embd=16,
        n_layer=1,
        n_head=1,
        bos_token_id=0,
        eos_token_id=0,
        initializer_range=0.5,
    )
    transformers.GPT2LMHeadModel(settings).save_pretrained(path)
    return path


def test_a_long_text_is_read_in_windows_and_a_long_prompt_is_refused(folder):
    model, network = tokviz.language_model(folder), transformers.AutoModelForCausalLM.from_pretrained(folder)
    reading = model.read(text := "a longer text, " * 6)
    ids = [0, *reading.ids.tolist()]
    assert ids[1:] == tokviz.pretrained(folder).encode(text).ids
    for at, bits in enumerate(reading.bits, 1):
        start = 0 if at < 16 else (at // 8 - 1) * 8
        assert bits == pytest.approx(
            -log_probabilities(network, ids[start:at])[-1, ids[at]].item() / math.log(2), rel=1e-3
        )
    with pytest.raises(tokviz.TokvizError, match="takes up to 16"):
        model.next(text)


def test_no_reference_tokens_and_a_model_of_another_kind(folder, tmp_path):
    with pytest.raises(tokviz.TokvizError, match="no reference tokens"):
        tokviz.language_model(folder).untrained()
    tokviz.train("ab ab", "wordpiece").export(tmp_path)
    small = transformers.BertConfig(vocab_size=9, hidden_size=8, num_hidden_layers=1, num_attention_heads=1)
    transformers.BertForMaskedLM(small).save_pretrained(tmp_path)
    with pytest.raises(tokviz.TokvizError, match="BertForMaskedLM"):
        tokviz.language_model(tmp_path)


def test_the_app_downloads_a_model_only_when_it_is_asked_to(folder, server, monkeypatch):  # noqa: F811
    monkeypatch.delenv("TOKVIZ_NO_LLM")
    monkeypatch.setattr(models, "PATIENCE", 60)
    server.files = {file.name: file.read_bytes() for file in folder.iterdir()}
    visit(app := new_visitor(monkeypatch, "sample=english-small&model=me/small&prompt=a long"), "next")
    assert "has not been downloaded yet" in text_of(app)
    assert "model.safetensors" not in server.asked
    click(app, "Download it")
    assert "me/small" in loaded_model.cache
    assert "Click a guess" in text_of(app)
    loaded_model.cache_clear()
