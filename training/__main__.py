"""Train, export and calibrate the neural model. Run it again to resume."""

import argparse
import sys
from dataclasses import fields
from pathlib import Path

import whichsense as ws
from training.calibration import temperatures
from training.export import export
from training.recipe import Recipe
from training.trainer import Trainer
from training.tuning_sets import tuning_passages


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("--semcor", type=Path, required=True, help="SemCor 3.0: archive or folder")
    parser.add_argument("--semeval", type=Path, help="semeval2007.data.xml, to calibrate on too")
    parser.add_argument("--lexicon", type=Path, help="default: WordNet 3.0")
    parser.add_argument(
        "--run", type=Path, default=Path("training/runs/default"), help="for checkpoints"
    )
    parser.add_argument("--output", type=Path, required=True, help="the model folder to write")
    parser.add_argument("--jobs", type=int, default=1, help="how many runs train at once")
    for setting in fields(Recipe):
        parser.add_argument(
            f"--{setting.name.replace('_', '-')}", type=setting.type, default=setting.default
        )
    options = parser.parse_args()
    recipe = Recipe(**{setting.name: getattr(options, setting.name) for setting in fields(Recipe)})
    run, output, lexicon = options.run, options.output, ws.load(options.lexicon)
    if output.exists() and any(output.iterdir()) and not (output / "encoder.onnx").exists():
        sys.exit(f"{output} holds something other than a model; name another folder")
    trainer = Trainer(recipe, lexicon, options.semcor, run)
    network = trainer.train(options.jobs)

    settings = {"prior": recipe.run_time_prior, "temperature": 1.0, "definition_temperature": 1.0}
    export(network, lexicon, trainer.tokenizer, settings, run / "uncalibrated")
    tunings = list(tuning_passages(lexicon, options.semcor, options.semeval))
    settings |= temperatures(run / "uncalibrated", tunings)
    export(network, lexicon, trainer.tokenizer, settings, output)
    print(f"wrote {output}: {settings}")


if __name__ == "__main__":
    main()
