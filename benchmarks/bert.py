"""Our steps of pretraining beside the usual recipe's: every row padded to 128, and every place scored."""

import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import torch
from torch.nn.functional import pad

import tokviz
from benchmarks.report import against, table
from tokviz.bert import showcase
from tokviz.bert.bert import CLEAR_LEAD
from tokviz.bert.examples import Ids
from tokviz.bert.masking import NO_LABEL, Batch, batches
from tokviz.bert.model import GRADIENT_NORM, Learner
from tokviz.bert.recipe import Recipe

ENTRIES = 24_000
WARM_UP = 3


def measure(path: Path, device: str | None = "cpu", steps: int = 100) -> None:
    corpus, recipe = tokviz.read_corpus(path), Recipe()
    ids = Ids(tokviz.train(corpus, "wordpiece", vocab_size=ENTRIES, min_frequency=1, strip_accents=False))
    rows = ids.rows(corpus.texts, recipe.max_length)
    ours, usual = Learner(recipe, ids, device), Learner(recipe, ids, device)

    def usual_loss(batch: Batch) -> torch.Tensor:
        fills = {"input_ids": ids.pad, "attention_mask": 0, "labels": NO_LABEL}
        room = (0, recipe.max_length - batch.input_ids.shape[1])
        padded = {
            name: pad(torch.from_numpy(getattr(batch, name)), room, value=fill)
            for name, fill in fills.items()
        }
        return usual.network(**{name: tensor.to(usual.device) for name, tensor in padded.items()}).loss

    def usual_step(batch: Batch) -> float:
        """It gets the same optimizer as ours, so that only the recipe differs."""
        usual.network.train()
        usual.optimizer.zero_grad()
        (loss := usual_loss(batch)).backward()
        torch.nn.utils.clip_grad_norm_(usual.network.parameters(), GRADIENT_NORM, foreach=True)
        usual.optimizer.step()
        return float(loss.item())

    def rate(step: Callable[[Batch], float], count: int) -> float:
        stream = batches(rows, ids, recipe.batch_size, recipe.mask_rate, recipe.seed)
        for batch in islice(stream, WARM_UP):
            step(batch)
        start = time.perf_counter()
        for batch in islice(stream, count):
            step(batch)
        return count / (time.perf_counter() - start)

    first = next(batches(rows, ids, recipe.batch_size, recipe.mask_rate, recipe.seed))
    losses = ours.loss(first).item(), usual_loss(first).item()
    fast, slow = (
        rate(lambda batch: ours.learn(batch, recipe.learning_rate, 1), steps),
        rate(usual_step, steps // 5),
    )
    table(
        f"Pretraining on {path.name}: {ours.network.num_parameters():,} parameters, on {ours.device}",
        ["", "tokviz", "The usual recipe", "Ratio"],
        [
            [
                "Steps a second",
                f"{fast:.1f}",
                f"{slow:.2f}",
                against(f"{fast / slow:.1f}×", fast >= 8 * slow),
            ],
            [
                "Loss on the same batch",
                *(f"{loss:.6f}" for loss in losses),
                against(f"{losses[0] / losses[1]:.5f}", abs(losses[0] - losses[1]) < 1e-4),
            ],
        ],
    )


def measure_example() -> None:
    """What the Pretrain page opens on, with one thread as it has on two cores."""
    corpus, start = tokviz.sample(showcase.CORPUS), time.perf_counter()
    torch.set_num_threads(1)
    run = tokviz.train(corpus, **showcase.ARGUMENTS)
    bert = tokviz.pretrain(
        run, corpus, steps=showcase.STEPS, device="cpu", show_progress=False, **showcase.RECIPE
    )
    seconds = time.perf_counter() - start
    first = next((step for step, loss in bert.held_out.items() if loss < bert.baseline - CLEAR_LEAD), None)
    cells = [against(f"{seconds:.0f}", seconds <= 180), f"{bert.held_out_loss:.2f}", f"{bert.baseline:.2f}"]
    table(
        f"The page's example, {bert.steps:,} steps",
        ["Seconds", "Held-out loss", "Guessing by frequency", "Clearly ahead from step"],
        [[*cells, against(str(first), first is not None)]],
    )
