"""Run a model folder's encoder: the only use of onnxruntime."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from whichsense.errors import DataError
from whichsense.lexicon.store import Array, Store
from whichsense.model.pieces import MEANING, WINDOW, PieceMaker, Pieces
from whichsense.model.windows import plan_windows

FORMAT_VERSION = 1
EMBEDDED_FOLDER = Path(__file__).resolve().parent / "weights"

ModelLike = str | os.PathLike[str] | None

_ERRORS_ONLY = 3


class Encoded(NamedTuple):
    """The encoder's outputs for a passage, summed over each word's pieces."""

    sums: Array
    sizes: Array

    def mean(self, tokens: Sequence[int]) -> Array:
        rows = list(tokens)
        return np.asarray(self.sums[rows].sum(0) / self.sizes[rows].sum())


class Model:
    def __init__(self, folder: Path) -> None:
        self.store = Store(folder, kind="model", format_version=FORMAT_VERSION)
        self.settings: dict[str, float] = self.store.manifest["settings"]
        self.label: str = self.store.manifest["digest"]
        self.dimensions: int = self.store["vectors"].shape[1]

    @cached_property
    def pieces(self) -> PieceMaker:
        return PieceMaker(self.store.folder / "tokenizer.json")

    def read(
        self, words: Sequence[str], sentences: Sequence[int], only: range | None = None
    ) -> Encoded:
        """Encode a passage, or `only` the windows that hold some of its words."""
        pieces = self.pieces.words(words)
        low, high = pieces.starts[[only.start, only.stop] if only else [0, -1]]
        outputs = np.zeros((len(pieces.ids), MEANING.start + self.dimensions), np.float32)
        # One window a run: activations are quantised by their range, so a batch would tie a
        # word's result to the other texts in it.
        for start, keep_start, keep_stop, stop in plan_windows(
            pieces.starts[list(sentences)].tolist()
        ):
            if keep_start < high and low < keep_stop:
                window = self._run("words", pieces, start, stop)
                outputs[keep_start:keep_stop] = window[keep_start - start : keep_stop - start]
        sizes = np.diff(pieces.starts).astype(np.float32)
        return Encoded(np.add.reduceat(outputs, pieces.starts[:-1]), sizes)

    def define(self, word: str, definition: str) -> Array:
        """A unit vector for a definition, comparable with the stored ones."""
        pieces = self.pieces.definition(word, definition)
        vector = sum(
            self._run("definition", pieces, start, stop) * (stop - start)
            for start, _, _, stop in plan_windows([0, len(pieces.ids)])
        )
        return np.asarray(vector / np.linalg.norm(vector), np.float32)

    def _run(self, output: str, pieces: Pieces, start: int, stop: int) -> Array:
        ids, types = np.zeros((2, 1, stop - start + 2), np.int64)
        ids[0, 0], ids[0, 1:-1], ids[0, -1] = (
            self.pieces.opening,
            pieces.ids[start:stop],
            self.pieces.closing,
        )
        types[0, 1:-1] = pieces.types[start:stop]
        feed = {"ids": ids, "types": types, "positions": _POSITIONS[: stop - start + 2]}
        return np.asarray(self._session.run([output], feed)[0][0])

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Workers are the one way to use more cores.
        options.log_severity_level = _ERRORS_ONLY
        # The graph is written already fused, and optimising it again only slows the start.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        path = self.store.folder / "encoder.onnx"
        try:
            return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # Its errors share no narrower base.
            raise DataError(f"{path} is damaged; copy or install it again") from error

    def __reduce__(self) -> tuple[Any, tuple[ModelLike]]:
        return load_model, (None if self.store.folder == EMBEDDED_FOLDER else self.store.folder,)


_POSITIONS = np.arange(WINDOW, dtype=np.int64)
_open = cache(Model)


def load_model(folder: ModelLike = None) -> Model:
    """The shipped model, or the one in `folder`."""
    return _open(EMBEDDED_FOLDER if folder is None else Path(folder).expanduser().resolve())
