"""Train a recipe's runs in a folder that keeps every step, so that it can resume."""

import gc
import json
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import torch
from transformers import AutoTokenizer

from training.corpus import Corpus, load_corpus
from training.fitting import fit
from training.gloss_features import gloss_features
from training.network import Network
from training.recipe import ROUNDS, Recipe, Run
from whichsense.lexicon.lexicon import Lexicon
from whichsense.model.pieces import PieceMaker

_DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@dataclass(frozen=True)
class Trainer:
    recipe: Recipe
    lexicon: Lexicon
    semcor: Path
    folder: Path

    @property
    def tokenizer(self) -> Path:
        return self.folder / "tokenizer.json"

    def train(self, jobs: int) -> Network:
        """The mean of all runs. A round starts from the mean so far; `jobs` runs go at once."""
        self._claim_folder()
        tokenizer = AutoTokenizer.from_pretrained(self.recipe.base).backend_tokenizer
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.save(str(self.tokenizer), pretty=False)
        self._corpus(self._network(()))  # Made here, lest each job make it.
        finished: tuple[Run, ...] = ()
        threads = (max(torch.get_num_threads() // jobs, 1),)
        with ProcessPoolExecutor(
            jobs, get_context("spawn"), torch.set_num_threads, threads
        ) as pool:
            for runs in ROUNDS:
                list((pool.map if jobs > 1 else map)(partial(self._fit, finished), runs))
                finished += runs
        return self._network(finished)

    def _fit(self, earlier: tuple[Run, ...], run: Run) -> None:
        network = self._network(earlier).to(_DEVICE)
        corpus = self._corpus(network)
        gc.freeze()  # Else the collector would walk the corpus's millions of objects often.
        fit(network, run, corpus, PieceMaker(self.tokenizer), self._checkpoint(run), _DEVICE)

    def _network(self, runs: tuple[Run, ...]) -> Network:
        """With the mean of these runs' weights; with no runs, untrained."""
        names = (self.recipe.base, self.recipe.gloss_model)
        features = [gloss_features(self.lexicon, name, self.folder, _DEVICE) for name in names]
        torch.manual_seed(0)
        network = Network(self.recipe, self.lexicon, *(part.float() for part in features))
        if states := [torch.load(self._checkpoint(r), "cpu", mmap=True)["network"] for r in runs]:
            mean = {name: sum(state[name] for state in states) / len(states) for name in states[0]}
            network.load_state_dict(mean)
        return network

    def _corpus(self, network: Network) -> Corpus:
        maker, space = PieceMaker(self.tokenizer), network.table.fixed.cpu().numpy()
        return load_corpus(self.semcor, self.lexicon, maker, space, self.folder / "corpus.pickle")

    def _checkpoint(self, run: Run) -> Path:
        return self.folder / f"checkpoint-{run.seed}.pt"

    def _claim_folder(self) -> None:
        """A checkpoint fits only the recipe that made it."""
        rounds = [[*map(asdict, runs)] for runs in ROUNDS]
        recipe = {**asdict(self.recipe), "rounds": rounds, "lexicon": self.lexicon.ids_digest}
        self.folder.mkdir(parents=True, exist_ok=True)
        path = self.folder / "recipe.json"
        if path.exists() and json.loads(path.read_text()) != recipe:
            sys.exit(f"{self.folder} holds a run of another recipe; name another --run")
        path.write_text(json.dumps(recipe, indent=1))
