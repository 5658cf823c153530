"""The training loop, with checkpoints."""

import copy
import time
from pathlib import Path

import numpy as np
import torch
from torch import nn

from training.batches import Row, make_batch, pack_rows
from training.corpus import Corpus, text_windows
from training.network import Network
from training.recipe import Recipe, Run
from whichsense.lexicon.lexicon import Lexicon
from whichsense.model.pieces import DEFINITION, PieceMaker

_WARM_UP = 0.04
_CHECKPOINT_SECONDS = 240
_REPORT_STEPS = 1000


def fit(
    network: Network, run: Run, corpus: Corpus, maker: PieceMaker, checkpoint: Path, device: str
) -> None:
    """Train to the end of the run, from `checkpoint` if it exists."""
    steps = _plan(corpus, network.recipe, run, network.lexicon, maker)
    optimisers = _optimisers(network)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        network.load_state_dict(saved["network"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        done = saved["done"]
        print(f"resuming after step {done} of {len(steps)}", flush=True)
    # The passes run on a bfloat16 copy, which is much faster than autocast on a CPU.
    worker = copy.deepcopy(network.encoder).bfloat16().train()
    pairs = zip(network.encoder.parameters(), worker.parameters(), strict=True)
    twins = [(master, twin) for master, twin in pairs if master.requires_grad]
    dense = [p for group in optimisers[0].param_groups for p in group["params"]]
    saved_at = time.monotonic()
    for step in range(done, len(steps)):
        torch.manual_seed(run.seed * len(steps) + step)
        batch = make_batch(steps[step], maker, device)
        hidden = torch.rand(batch.ids.shape, device=device) < run.mask_share
        hidden &= (batch.ids > maker.mask) & (batch.types != DEFINITION)
        batch.ids[hidden] = maker.mask
        network.train().loss(worker(batch).float(), batch, run.prior_weight).backward()
        for master, twin in twins:
            master.grad, twin.grad = twin.grad.float(), None
        nn.utils.clip_grad_norm_(dense, 1.0)
        progress = (step + 0.5) / len(steps)
        pace = run.pace * min(progress / _WARM_UP, 1 - progress)
        for optimiser in optimisers:
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * pace
            optimiser.step()
            optimiser.zero_grad()
        for master, twin in twins:
            twin.data.copy_(master.data)
        done = step + 1
        if done == len(steps) or time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
            states = [optimiser.state_dict() for optimiser in optimisers]
            partial = checkpoint.with_suffix(".partial")
            torch.save(
                {"network": network.state_dict(), "optimisers": states, "done": done}, partial
            )
            partial.replace(checkpoint)
            saved_at = time.monotonic()
            print(f"run {run.seed}: step {done} of {len(steps)} saved", flush=True)
        if done == len(steps) or done % _REPORT_STEPS == 0:
            report = _held_out_report(network, worker, corpus, maker, device)
            print(f"run {run.seed}, step {done}: {report}", flush=True)


def _plan(
    corpus: Corpus, recipe: Recipe, run: Run, lexicon: Lexicon, maker: PieceMaker
) -> list[list[Row]]:
    """The rows of every step. It is seeded, so a resumed run sees the same ones."""
    random = np.random.default_rng(run.seed)
    rows: list[Row] = []
    epochs = run.epochs * recipe.length
    for epoch in range(int(np.ceil(epochs))):
        packed = pack_rows(corpus.epoch(recipe, lexicon, maker, random))
        rows += packed[: round(len(packed) * min(epochs - epoch, 1))]
    return [rows[start : start + recipe.rows] for start in range(0, len(rows), recipe.rows)]


def _optimisers(network: Network) -> list[torch.optim.Optimizer]:
    recipe, encoder, terms = network.recipe, network.encoder, network.table.terms.weight
    depths = [[encoder.positions, *encoder.norm.parameters()]]
    depths += [list(layer.parameters()) for layer in encoder.layers]
    groups = [
        {"params": parameters, "peak": recipe.learning_rate * recipe.layer_decay**below_top}
        for below_top, parameters in enumerate(reversed(depths))
    ]
    heads = [p for name, p in network.named_parameters() if not name.startswith("encoder.")]
    heads = [encoder.types, *(p for p in heads if p is not terms and p is not network.log_scale)]
    groups.append({"params": heads, "peak": recipe.head_learning_rate})
    groups.append({"params": [network.log_scale], "peak": 10 * recipe.head_learning_rate})
    return [
        torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True),
        torch.optim.SparseAdam([{"params": [terms], "peak": recipe.term_learning_rate}]),
    ]


@torch.no_grad()
def _held_out_report(
    network: Network, worker: nn.Module, corpus: Corpus, maker: PieceMaker, device: str
) -> str:
    """Accuracy on held-out SemCor at three weights of the prior: overall / unseen senses."""
    network.eval()
    worker.eval()
    rows = pack_rows(text_windows(corpus.held_out, None))
    outcomes: dict[float, list[torch.Tensor]] = {0.0: [], 0.35: [], 0.7: []}
    unseen = []
    for start in range(0, len(rows), network.recipe.rows):
        batch = make_batch(rows[start : start + network.recipe.rows], maker, device)
        fits = network.candidate_scores(worker(batch).float(), batch, network.table(batch.synsets))
        unseen.append(batch.unseen)
        for weight, results in outcomes.items():
            scores = fits + weight * batch.log_frequency
            best, best_right = (
                scores.new_full((len(batch.spans),), -torch.inf).scatter_reduce(
                    0, batch.owners, s, "amax"
                )
                for s in (scores, scores.where(batch.right, -torch.inf))
            )
            results.append((best == best_right).float())
    worker.train()
    rare = torch.cat(unseen)
    return "  ".join(
        f"prior {weight}: {torch.cat(results).mean():.4f} / {torch.cat(results)[rare].mean():.4f}"
        for weight, results in outcomes.items()
    )
