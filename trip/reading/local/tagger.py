"""Turns the network's scores into segments, each with its likely readings and their values."""

from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from tripwright.trip.reading.clauses import ROLES, Clause, Guess, Segment, Value
from tripwright.trip.reading.local.network import MOST_PIECES, Array, Network, Scores, softmax
from tripwright.trip.reading.local.pieces import Piece
from tripwright.trip.reading.recognisers.finds import FITTING
from tripwright.trip.reading.text import Claim, Text

MOST_GUESSES, LEAST_CHANCE = 4, 0.03
LEAST_FIND_CHANCE = 0.2  # a recogniser's find needs less support than other words do to be a value
LEAST_ROLE_CHANCE = 0.1  # for a word to go on with a value whose role is not its own likeliest
LEAST_START, SURE_HALF = -2.5, 0.9  # the first in log odds
LEEWAY = 0.1  # by which the halves may be less clear, for each unit of log odds above the least
# Nobody lists these with no word between, so two that touch are one.
_UNLISTED = ("adult", "child", "elder", "day", "day2", "days", "nights", "age", "text", "name")
_SENTENCE_ENDS, _PAUSES = ".!?;。\n", ",、 "


def segments(text: Text, finds: list[Claim], context: str, network: Network) -> Iterator[Segment]:
    for pieces in _windows(network.splitter.pieces(text, finds), text):
        scores = network.scores(pieces, context)
        near = [claim for claim in finds if pieces[0].start <= claim.start < pieces[-1].end]
        for first, last in _cuts(scores, pieces, text, network):
            start, end = pieces[first].start, pieces[last - 1].end
            chances, guesses = network.chances(scores.acts[first:last]), list[Guess]()
            for number in np.argsort(-chances)[:MOST_GUESSES]:
                if chances[number] >= LEAST_CHANCE or not guesses:
                    acts = network.readings[number]
                    tags = _Tags(scores.tags[first:last], pieces[first:last], network, acts)
                    values = [
                        Value(role=span.value, words=text.shown[span.start : span.end])
                        for span in tags.spans(near, text)
                    ]
                    own = ((act, tuple(value for value in values if value.role in ROLES[act])) for act in acts)
                    clauses = tuple(Clause(act=act, words=text.shown[start:end], values=each) for act, each in own)
                    guesses.append(Guess(clauses, float(chances[number])))
            yield Segment(start, end, guesses)


def _cuts(scores: Scores, pieces: list[Piece], text: Text, network: Network) -> Iterator[tuple[int, int]]:
    """Where it is doubtful whether a segment starts, it does if the two halves are each clearer than the whole."""
    possible = [
        n for n in np.flatnonzero(scores.starts > LEAST_START).tolist() if n and not _is_within_a_word(pieces[n], text)
    ]
    edges = [0, *(n for n in possible if scores.starts[n] > 0), len(pieces)]
    for cut in sorted(set(possible) - set(edges), key=lambda n: -scores.starts[n]):
        at = bisect(edges, cut)
        first, last = edges[at - 1 : at + 1]
        whole, left, right = (network.chances(scores.acts[a:b]) for a, b in ((first, last), (first, cut), (cut, last)))
        if (
            left.argmax() != right.argmax()
            and min(left.max(), right.max()) > min(whole.max(), SURE_HALF) - LEEWAY * (scores.starts[cut] - LEAST_START)
            and min(cut - first, last - cut) > 1
        ):
            edges.insert(at, cut)
    return pairwise(edges)


def _windows(pieces: list[Piece], text: Text) -> Iterator[list[Piece]]:
    """A long message is read a few sentences at a time."""
    first = 0
    while len(pieces) - first > MOST_PIECES:
        ends = range(first + MOST_PIECES, first + MOST_PIECES // 3, -1)
        breaks = (n for marks in (_SENTENCE_ENDS, _PAUSES) for n in ends if text.folded[pieces[n - 1].end - 1] in marks)
        last = next(breaks, ends[0])
        yield pieces[first:last]
        first = last
    if pieces:
        yield pieces[first:]


def _says_something(words: str, text: Text) -> bool:
    return any(map(str.isalnum, words)) and not text.lexicon.is_all("text.filler", words)


def _is_within_a_word(piece: Piece, text: Text) -> bool:
    pair = text.folded[max(piece.start - 1, 0) : piece.start + 1]
    return len(pair) == 2 and pair.isascii() and (pair.isalpha() or pair.isdigit())


class _Tags:
    """The chance that each piece has each role, among those that the acts allow."""

    def __init__(self, scores: Array, pieces: list[Piece], network: Network, acts: tuple[str, ...]) -> None:
        self.pieces, self.roles = pieces, list(dict.fromkeys(role for act in acts for role in ROLES[act]))
        columns = [0, *(network.tags.index(f"{mark}-{role}") for role in self.roles for mark in "BI")]
        chances = softmax(scores[:, columns])
        self.outside, self.begins, self.inside = chances[:, 0], chances[:, 1::2], chances[:, 1::2] + chances[:, 2::2]

    def spans(self, finds: list[Claim], text: Text) -> list[Claim]:
        """Each has its role as its value."""
        found = list(self._tagged(text)) if self.roles else []
        for claim in sorted(finds, key=lambda claim: claim.start - claim.end):
            rows = [n for n, piece in enumerate(self.pieces) if claim.start <= piece.start < claim.end]
            roles = [n for n, role in enumerate(self.roles) if role in FITTING[claim.kind]]
            under = [span for span in found if span.start < claim.end and claim.start < span.end]
            unfitting = [span for span in under if span.value not in FITTING[claim.kind]]
            is_split = len(unfitting) < len(under) and claim.start <= under[0].start and under[-1].end <= claim.end
            if not rows or not roles or (unfitting and not (is_split and claim.end - claim.start <= 3)):
                continue
            chances = self.inside[rows][:, roles].mean(0)
            if under and (
                claim.kind not in ("party", "day") or len(under) == 1
            ):  # no value is half a date or half a sum
                start, end = min(claim.start, under[0].start), max(claim.end, under[-1].end)
                is_range = [span.value for span in under] == ["start", "end"]
                role = (
                    "start" if is_range else under[0].value if len(under) == 1 else self.roles[roles[chances.argmax()]]
                )
                found = [*(span for span in found if span not in under), Claim("value", role, start, end)]
            elif not under and chances.sum() >= LEAST_FIND_CHANCE:
                found.append(Claim("value", self.roles[roles[chances.argmax()]], claim.start, claim.end))
            found.sort(key=lambda span: span.start)
        return [span for span in found if _says_something(text.folded[span.start : span.end], text)]

    def _tagged(self, text: Text) -> Iterator[Claim]:
        """The pieces of one word have one role, and a value has the role that its pieces favour together."""
        words = [n for n, piece in enumerate(self.pieces) if not n or not _is_within_a_word(piece, text)]
        runs: list[tuple[int, int]] = []
        for first, last in pairwise([*words, len(self.pieces)]):
            if self.outside[first:last].mean() >= 0.5:
                continue
            chances = self.inside[first:last].mean(0)
            so_far = self.inside[slice(*runs[-1])].mean(0) if runs and runs[-1][1] == first else None
            goes_on = self.begins[first].sum() < 0.5 * self.inside[first].sum()
            is_alike = so_far is not None and so_far.argmax() == chances.argmax()
            if so_far is not None and (
                (is_alike and self.roles[chances.argmax()] in _UNLISTED)
                or (
                    goes_on
                    and (is_alike or max(chances[so_far.argmax()], so_far[chances.argmax()]) > LEAST_ROLE_CHANCE)
                )
            ):
                first = runs.pop()[0]
            runs.append((first, last))
        for first, last in runs:
            role = self.roles[self.inside[first:last].mean(0).argmax()]
            yield Claim("value", role, self.pieces[first].start, self.pieces[last - 1].end)
