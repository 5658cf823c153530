"""The training command at toy size, through export and inference."""

import os
import subprocess
import sys
from importlib.util import find_spec

import pytest

import whichsense as ws
from tests.conftest import ROOT, need
from tests.toy import Entry, write_wordnet

ENTRIES = [
    Entry("bank", 'money house; "the bank lends money"'),
    Entry("bank", 'river side; "the bank of the river"'),
    Entry("money", "what a bank lends", [("+", 0)]),
    Entry("river", "water"),
    Entry("river_bank", "river side", [("@", 1)]),
    Entry("lend", 'give money; "lend money"', pos="v"),
]
WORDS = "the of a bank money river house side lends lend what water give . :"
SENTENCE = """<s><wf cmd=ignore pos=DT>The</wf><wf cmd=done pos=NN lemma={0} lexsn=1:06:00::>{0}</wf>
<wf cmd=done pos=NN lemma=bank lexsn=1:06:0{1}::>bank</wf><punc>.</punc></s>\n"""


@pytest.fixture(scope="module")
def arguments(tmp_path_factory):
    need(all(map(find_spec, ("torch", "transformers", "onnx"))), "training/requirements.txt")
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("training")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS.split()]
    torch.manual_seed(0)
    BertModel(
        BertConfig(
            vocab_size=len(pieces),
            hidden_size=32,
            num_hidden_layers=2,
            num_attention_heads=2,
            intermediate_size=64,
            initializer_range=0.15,
        )
    ).save_pretrained(folder / "base")
    BertTokenizer(vocab={piece: at for at, piece in enumerate(pieces)}).save_pretrained(
        folder / "base"
    )
    (folder / "semcor").mkdir()
    for number in range(5):
        text = SENTENCE.format(("money", "river")[number % 2], number % 2) * 9
        (folder / "semcor" / f"br-{number}").write_text("<contextfile>\n" + text)
    return {
        **dict.fromkeys(("--base", "--gloss-model"), folder / "base"),
        "--semcor": folder / "semcor",
        "--lexicon": write_wordnet(folder / "toy", ENTRIES),
        "--learned-dimensions": 12,
        "--fixed-dimensions": 4,
        "--length": 12,
        "--stand-ins": 4,
        "--rows": 2,
        "--learning-rate": 1e-3,
        "--head-learning-rate": 3e-3,
    }


def train(arguments, folder, prelude=""):
    options = [
        str(part)
        for pair in {**arguments, "--run": folder / "run", "--output": folder / "model"}.items()
        for part in pair
    ]
    code = f"{prelude}\nfrom training.__main__ import main\nmain()"
    return subprocess.run(
        [sys.executable, "-c", code, *options],
        cwd=ROOT,
        env={**os.environ, "OMP_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        check=False,
    )


def test_a_toy_model_learns_and_a_stopped_run_resumes_to_the_same_one(arguments, tmp_path):
    done = train(arguments | {"--jobs": 2}, tmp_path / "whole")
    assert done.returncode == 0, done.stderr
    wsd = ws.disambiguator(lexicon=arguments["--lexicon"], model=tmp_path / "whole" / "model")
    assert [wsd.word(f"The {word} bank.", "bank").sense.number for word in ("money", "river")] == [
        1,
        2,
    ]

    stop_at_step_30 = (
        "import itertools, sys, training.fitting as f\n"
        "f._CHECKPOINT_SECONDS, steps, make = -1, itertools.count(), f.make_batch\n"
        "f.make_batch = lambda *a: make(*a) if next(steps) < 30 else sys.exit(9)"
    )
    assert train(arguments, tmp_path / "stopped", stop_at_step_30).returncode == 9
    assert "resuming after step 30" in train(arguments, tmp_path / "stopped").stdout
    whole, resumed = (
        (tmp_path / name / "model" / "manifest.json").read_text() for name in ("whole", "stopped")
    )
    assert whole == resumed
    assert "another recipe" in train(arguments | {"--rows": 3}, tmp_path / "stopped").stderr
