"""Frozen sentence embeddings of every gloss: the raw material of the sense vectors."""

from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from whichsense.lexicon.entries import Synset
from whichsense.lexicon.lexicon import Lexicon

_BATCH = 128
_MAX_PIECES = 64


def gloss_text(synset: Synset) -> str:
    words = ", ".join(synset.lemmas[:4]).replace("_", " ")
    return f"{words}: {synset.definition}"


@torch.inference_mode()
def gloss_features(lexicon: Lexicon, name: str, cache: Path, device: str) -> torch.Tensor:
    """A unit vector for each synset from the sentence encoder `name`, kept in `cache`."""
    path = cache / f"glosses-{Path(name).name}.npy"
    if not path.exists():
        tokenizer = AutoTokenizer.from_pretrained(name)
        model = AutoModel.from_pretrained(name).to(device, torch.bfloat16).eval()
        texts = [gloss_text(synset) for synset in lexicon.all_synsets()]
        pieces = tokenizer(texts, truncation=True, max_length=_MAX_PIECES)["input_ids"]
        by_length = sorted(range(len(texts)), key=lambda index: len(pieces[index]))
        vectors = torch.empty(len(texts), model.config.hidden_size, dtype=torch.float16)
        for start in tqdm(range(0, len(texts), _BATCH), desc=name, mininterval=10):
            rows = by_length[start : start + _BATCH]
            batch = tokenizer.pad({"input_ids": [pieces[row] for row in rows]}, return_tensors="pt")
            states = model(**batch.to(device)).last_hidden_state.float()
            total = (states * batch["attention_mask"][..., None]).sum(1)
            vectors[rows] = torch.nn.functional.normalize(total, dim=1).half().cpu()
        np.save(path.with_suffix(".partial.npy"), vectors.numpy())
        path.with_suffix(".partial.npy").replace(path)
    return torch.from_numpy(np.load(path))
