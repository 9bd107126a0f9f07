"""The corpus as numbers: which pieces of words the network knows, and what it should say of each."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from corpus import Example
from tripwright.tools.guides.atlas import LocalAtlas
from tripwright.trip.model.names import HAN, fold
from tripwright.trip.reading.clauses import LABELS
from tripwright.trip.reading.local.network import MOST_PIECES
from tripwright.trip.reading.local.pieces import CLOSE, MARKS, OPEN, UNKNOWN, Splitter
from tripwright.trip.reading.recognisers.finds import finds
from tripwright.trip.reading.text import Text

PIECES = 14_000
TAGS = ["O", *(f"{mark}-{role}" for role in LABELS["roles"] for mark in "BI")]
ATLAS = LocalAtlas()
_WORD = re.compile(r"▁?[a-z]+|[\u4e00-\u9fff]+")


class Encoded(NamedTuple):
    ids: Tensor
    marks: Tensor
    tags: Tensor
    segments: list[tuple[int, int, int]]
    """The first piece, the last, and the number of the reading."""


def spans(example: Example, text: Text) -> list[int]:
    """Where each position of the message lies in its tidied text."""
    if len(text.shown) == len(example.text):
        return list(range(len(example.text) + 1))
    return [len(Text(example.text[:end] + "|").shown) - 1 for end in range(len(example.text) + 1)]


class Encoder:
    def __init__(self, file: str, examples: list[Example]) -> None:
        """Keeps the pieces that the corpus needs most, and then the commonest others."""
        listed = json.loads(Path(file).read_text("utf-8"))["model"]["vocab"]
        usable = {
            piece: score
            for piece, score in listed
            if piece == fold(piece) and not (piece[0] == "▁" and HAN.search(piece))
        }
        splitter = Splitter(usable)
        used = Counter(piece.text for example in examples for piece in splitter.pieces(Text(example.text), []))
        needed = {OPEN, CLOSE, UNKNOWN, "▁", *(letter for piece in used for letter in piece if letter in usable)}
        ranked = sorted(usable, key=lambda p: (p not in needed, -min(used[p], 2), not _WORD.fullmatch(p), -usable[p]))
        self.scores = {piece: float(torch.tensor(usable[piece]).half()) for piece in ranked[:PIECES]}
        rows = {piece: row for row, (piece, _) in enumerate(listed)}
        self.rows, self.ids = [rows[piece] for piece in self.scores], {piece: n for n, piece in enumerate(self.scores)}
        self.splitter = Splitter(self.scores)
        sets = sorted({tuple(sorted(s.acts)) for example in examples for s in example.segments if len(s.acts) > 1})
        self.readings = {reading: n for n, reading in enumerate([*((act,) for act in LABELS["acts"]), *sets])}
        self.members = torch.tensor([[float(act in reading) for act in LABELS["acts"]] for reading in self.readings])
        self._known: dict[tuple[str, str], Encoded] = {}

    def __call__(self, example: Example) -> Encoded:
        if (key := (example.context, example.text)) not in self._known:
            self._known[key] = self._encoded(example)
        return self._known[key]

    def _encoded(self, example: Example) -> Encoded:
        text = Text(example.text)
        pieces, at = self.splitter.pieces(text, finds(text, ATLAS))[:MOST_PIECES], spans(example, text)
        marks, tags = (
            [[example.context], *([example.context, *piece.marks] for piece in pieces), [example.context]],
            [0] * len(pieces),
        )
        for role, start, end in (value for segment in example.segments for value in segment.values):
            inside = [n for n, piece in enumerate(pieces) if piece.start < at[end] and at[start] < piece.end]
            for n in inside:
                tags[n] = TAGS.index(f"{'B' if n == inside[0] else 'I'}-{role}")
        edges = [sum(piece.end <= at[segment.start] for piece in pieces) for segment in example.segments]
        parts = zip(edges, [*edges[1:], len(pieces)], example.segments, strict=True)
        return Encoded(
            torch.tensor([self.ids[piece] for piece in (OPEN, *(piece.text for piece in pieces), CLOSE)]),
            torch.tensor([[mark in row for mark in MARKS] for row in marks]),
            torch.tensor([*tags, -1]),
            [(first, last, self.readings[tuple(sorted(each.acts))]) for first, last, each in parts if first < last],
        )


def padded(batch: list[Encoded]) -> tuple[Tensor, Tensor, Tensor]:
    ids, marks, tags, _ = zip(*batch, strict=True)
    return pad_sequence(ids, True, -1), pad_sequence(marks, True), pad_sequence(tags, True, -1)
