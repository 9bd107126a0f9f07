"""Cuts a message into the pieces of words that the network knows, each with what the recognisers found there."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tripwright.trip.model.names import HAN
from tripwright.trip.reading.clauses import LABELS
from tripwright.trip.reading.recognisers.finds import FITTING
from tripwright.trip.reading.text import Claim, Text

SPACE, UNKNOWN, OPEN, CLOSE = "▁", "<unk>", "<s>", "</s>"
MARKS = [
    "capital",
    "space",
    *(f"{kind} {where}" for kind in FITTING for where in ("starts", "goes on")),
    *LABELS["contexts"],
]
"""What the network is told of a piece, beside which one it is."""

_CHUNK = re.compile(r"[a-zß-ɏ]{1,40}|\d{1,12}|[\u3400-\u9fff]{1,200}|\S|\n")
_LONGEST_PIECE, _UNKNOWN_SCORE = 16, -30.0


class Piece(NamedTuple):
    text: str
    start: int
    end: int
    marks: tuple[str, ...]


class Splitter:
    """Of all the ways to cut a word, it takes the one whose pieces are likeliest together."""

    def __init__(self, scores: Mapping[str, float]) -> None:
        self.scores, self.split = scores, lru_cache(maxsize=100_000)(self._split)

    def _split(self, word: str) -> list[tuple[int, int]]:
        best = [(0.0, 0)]
        for end in range(1, len(word) + 1):
            starts = (start for start in range(max(0, end - _LONGEST_PIECE), end) if word[start:end] in self.scores)
            ways = ((best[start][0] + self.scores[word[start:end]], start) for start in starts)
            best.append(max(ways, default=(best[-1][0] + _UNKNOWN_SCORE, end - 1)))
        spans, end = [], len(word)
        while end:
            spans.append((best[end][1], end))
            end = best[end][1]
        return spans[::-1]

    def pieces(self, text: Text, finds: list[Claim]) -> list[Piece]:
        """None of them crosses the edge of a date, a sum or the like."""
        found: dict[int, list[str]] = {}
        for claim in finds:
            for position in range(claim.start, claim.end):
                found.setdefault(position, []).append(
                    f"{claim.kind} {'goes on' if position > claim.start else 'starts'}"
                )
        edges = {edge for claim in finds if claim.kind != "town" for edge in (claim.start, claim.end)}
        pieces = []
        for chunk in _CHUNK.finditer(text.folded):
            first, last = chunk.span()
            is_han = bool(HAN.match(chunk[0]))
            cuts = [first, *(edge for edge in range(first + 1, last) if is_han and edge in edges), last]
            lead = SPACE * (chunk[0].isalnum() and not is_han and text.folded[first - 1 : first] not in ("'", ":"))
            for since, until in pairwise(cuts):
                word = lead + text.folded[since:until].replace("\n", ";")
                for left, right in (span for span in self.split(word) if span[1] > len(lead)):
                    start, end = since + max(left - len(lead), 0), since + right - len(lead)
                    marks = ["capital"] * text.is_capitalised(start) + ["space"] * (
                        text.folded[start - 1 : start] == " "
                    )
                    piece = word[left:right] if word[left:right] in self.scores else UNKNOWN
                    pieces.append(Piece(piece, start, end, (*marks, *found.get(start, ()))))
        return pieces
