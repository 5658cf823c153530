"""Train, export and calibrate the neural model. Run it again to resume."""

import argparse
import gc
import json
import sys
from dataclasses import asdict, fields
from pathlib import Path

import torch
from transformers import AutoTokenizer

import whichsense as ws
from training.calibration import temperatures
from training.corpus import load_corpus
from training.export import export
from training.fitting import fit
from training.gloss_features import gloss_features
from training.network import Network
from training.recipe import RUNS, Recipe
from training.tuning_sets import tuning_passages
from whichsense.model.pieces import PieceMaker


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("--semcor", type=Path, required=True, help="SemCor 3.0: archive or folder")
    parser.add_argument("--semeval", type=Path, help="semeval2007.data.xml, to calibrate on too")
    parser.add_argument("--lexicon", type=Path, help="default: WordNet 3.0")
    parser.add_argument(
        "--run", type=Path, default=Path("training/runs/default"), help="for checkpoints"
    )
    parser.add_argument("--output", type=Path, required=True, help="the model folder to write")
    for setting in fields(Recipe):
        parser.add_argument(
            f"--{setting.name.replace('_', '-')}", type=setting.type, default=setting.default
        )
    options = parser.parse_args()
    recipe = Recipe(**{setting.name: getattr(options, setting.name) for setting in fields(Recipe)})
    run, output, lexicon = options.run, options.output, ws.load(options.lexicon)
    if output.exists() and any(output.iterdir()) and not (output / "encoder.onnx").exists():
        sys.exit(f"{output} holds something other than a model; name another folder")
    _claim(run, {**asdict(recipe), "each run": [*map(asdict, RUNS)], "lexicon": lexicon.ids_digest})

    tokenizer = AutoTokenizer.from_pretrained(recipe.base).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.save(str(run / "tokenizer.json"), pretty=False)
    maker = PieceMaker(run / "tokenizer.json")
    corpus = load_corpus(options.semcor, lexicon, maker, run / "corpus.pickle")
    gc.freeze()  # Else the collector would walk the corpus's millions of objects often.
    device = "cuda" if torch.cuda.is_available() else "cpu"
    features = [
        gloss_features(lexicon, name, run, device).float()
        for name in (recipe.base, recipe.gloss_model)
    ]
    trained = []
    for number, one in enumerate(RUNS[: recipe.runs]):
        torch.manual_seed(0)
        network = Network(recipe, lexicon, *features).to(device)
        fit(network, one, corpus, maker, run / f"checkpoint-{number}.pt", device)
        trained.append(network.state_dict())
    network.load_state_dict(
        {name: sum(t[name] for t in trained) / len(trained) for name in trained[0]}
    )

    settings = {"prior": recipe.run_time_prior, "temperature": 1.0, "definition_temperature": 1.0}
    export(network, lexicon, run / "tokenizer.json", settings, run / "uncalibrated")
    tunings = list(tuning_passages(lexicon, options.semcor, options.semeval))
    settings |= temperatures(run / "uncalibrated", tunings)
    export(network, lexicon, run / "tokenizer.json", settings, output)
    print(f"wrote {output}: {settings}")


def _claim(run: Path, recipe: dict[str, object]) -> None:
    """A checkpoint fits only the recipe that made it."""
    run.mkdir(parents=True, exist_ok=True)
    path = run / "recipe.json"
    if path.exists() and json.loads(path.read_text()) != recipe:
        sys.exit(f"{run} holds a run of another recipe; name another --run")
    path.write_text(json.dumps(recipe, indent=1))


if __name__ == "__main__":
    main()
