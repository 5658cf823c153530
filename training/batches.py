"""Pack windows into rows of fixed length, and their labels into flat tensors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

from training.corpus import Window, window_length
from whichsense.model.pieces import WINDOW, PieceMaker

_OPEN_ROWS = 64

Row = list[Window]


class Batch(NamedTuple):
    """Spans index the pieces of all rows laid end to end."""

    ids: Tensor
    types: Tensor
    positions: Tensor
    windows: Tensor
    """Which window of its row each piece is in; attention stays within one."""
    classes: Tensor
    links: Tensor
    definitions: Tensor
    spans: Tensor
    weights: Tensor
    unseen: Tensor
    owners: Tensor
    """For each candidate, its span. The fields below are by candidate too."""
    synsets: Tensor
    right: Tensor
    log_frequency: Tensor
    penalty: Tensor


def pack_rows(windows: Sequence[Window]) -> list[Row]:
    """First fit among the latest rows, which leaves little padding and keeps the order mixed."""
    rows: list[Row] = []
    room: list[int] = []
    for window in windows:
        length = window_length(window)
        if length > WINDOW:
            continue
        recent = range(max(len(rows) - _OPEN_ROWS, 0), len(rows))
        row = next((row for row in recent if room[row] >= length), len(rows))
        if row == len(rows):
            rows.append([])
            room.append(WINDOW)
        rows[row].append(window)
        room[row] -= length
    return rows


def make_batch(rows: Sequence[Row], maker: PieceMaker, device: str) -> Batch:
    ids, types, positions, windows = np.zeros((4, len(rows) * WINDOW), np.int64)
    classes, links, definitions, spans, choices = [], [], [], [], []
    for row_number, row in enumerate(rows):
        at = row_number * WINDOW
        for window_number, window in enumerate(row, 1):
            opening, length = at, window_length(window)
            positions[at : at + length] = np.arange(length)
            windows[at : at + length] = window_number
            at += 1
            for sentence in window:
                stop, shift = at + len(sentence.pieces.ids), (at, at, at, at, 0)
                ids[at:stop], types[at:stop] = sentence.pieces.ids, sentence.pieces.types
                classes.append(np.reshape(sentence.classes, (-1, 5)) + shift)
                links.append(np.reshape(sentence.links, (-1, 5)) + shift)
                spans.append(np.reshape([c.span for c in sentence.choices], (-1, 4)) + at)
                choices += sentence.choices
                if sentence.defines >= 0:
                    definitions.append((at, stop, 0, 0, sentence.defines))
                at = stop
            ids[opening], ids[at] = maker.opening, maker.closing
            at += 1

    def tensor(values: ArrayLike, dtype: torch.dtype = torch.int64) -> Tensor:
        return torch.as_tensor(np.asarray(values)).to(device, dtype)

    def by_candidate(name: str, dtype: torch.dtype) -> Tensor:
        return tensor(np.concatenate([[], *(getattr(choice, name) for choice in choices)]), dtype)

    return Batch(
        *(tensor(column.reshape(-1, WINDOW)) for column in (ids, types, positions, windows)),
        classes=tensor(np.concatenate(classes)),
        links=tensor(np.concatenate(links)),
        definitions=tensor(np.reshape(definitions, (-1, 5))),
        spans=tensor(np.concatenate(spans)),
        weights=tensor([choice.weight for choice in choices], torch.float32),
        unseen=tensor([choice.unseen for choice in choices], torch.bool),
        owners=tensor(np.repeat(range(len(choices)), [len(c.synsets) for c in choices])),
        synsets=by_candidate("synsets", torch.int64),
        right=by_candidate("right", torch.bool),
        log_frequency=by_candidate("log_frequency", torch.float32),
        penalty=by_candidate("penalty", torch.float32),
    )
