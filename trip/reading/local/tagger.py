"""Turns the network's scores into segments, each with its likely readings and their values."""

from bisect import bisect
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from tripwright.trip.reading.clauses import ROLES, Clause, Guess, Segment, Value
from tripwright.trip.reading.local.network import MOST_PIECES, Array, Network, Scores, softmax
from tripwright.trip.reading.local.pieces import Piece
from tripwright.trip.reading.recognisers.finds import FITTING
from tripwright.trip.reading.text import Claim, Text

MOST_GUESSES, LEAST_CHANCE = 4, 0.03
LEAST_FIND_CHANCE = 0.2  # a recogniser's find needs less support than other words do to be a value
LEAST_START, SURE_HALF = -2.5, 0.9  # the first in log odds
_WISHES = ("like", "see", "use", "stay_wish", "stay_near", "outward", "avoid", "diet", "relaxed", "price_cap")
_PEOPLE = ("adult", "child", "elder")  # such words are counted together, or half a mention would be one more person
_SENTENCE_ENDS, _PAUSES = ".!?;。\n", ",、 "


def segments(text: Text, finds: list[Claim], context: str, network: Network) -> Iterator[Segment]:
    for pieces in _windows(network.splitter.pieces(text, finds), text):
        scores = network.scores(pieces, context)
        near = [claim for claim in finds if pieces[0].start <= claim.start < pieces[-1].end]
        for first, last in _cuts(scores, pieces, text, network):
            start, end = pieces[first].start, pieces[last - 1].end
            chances, guesses = network.chances(scores.acts[first:last]), list[Guess]()
            tags = partial(_Tags, scores.tags[first:last], pieces[first:last], network)
            for number in np.argsort(-chances)[:MOST_GUESSES]:
                if chances[number] >= LEAST_CHANCE or not guesses:
                    acts = network.readings[number]
                    if (
                        context != "plan"
                        and acts[0] in _WISHES
                        and "trip" not in acts
                        and tags(tuple(ROLES)).has_basics
                    ):
                        acts = (*acts, "trip")  # the start of a segment was missed
                    values = [
                        Value(role=span.value, words=text.shown[span.start : span.end])
                        for span in tags(acts).spans(near, text)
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
            and min(left.max(), right.max()) > min(whole.max(), SURE_HALF)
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

    @property
    def has_basics(self) -> bool:
        return bool(
            self.inside[:, [self.roles.index(role) for role in ("budget", "total", "start", "days")]].max() > 0.8
        )

    def spans(self, finds: list[Claim], text: Text) -> list[Claim]:
        """Each has its role as its value."""
        found = list(self._tagged(text)) if self.roles else []
        for claim in sorted(finds, key=lambda claim: claim.start - claim.end):
            rows = [n for n, piece in enumerate(self.pieces) if claim.start <= piece.start < claim.end]
            roles = [n for n, role in enumerate(self.roles) if role in FITTING[claim.kind]]
            under = [span for span in found if span.start < claim.end and claim.start < span.end]
            if not rows or not roles or any(span.value not in FITTING[claim.kind] for span in under):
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
        return [span for span in found if any(map(str.isalnum, text.folded[span.start : span.end]))]

    def _tagged(self, text: Text) -> Iterator[Claim]:
        """The pieces of one word have one role."""
        words = [n for n, piece in enumerate(self.pieces) if not n or not _is_within_a_word(piece, text)]
        span: Claim | None = None
        for first, last in pairwise([*words, len(self.pieces)]):
            chances = self.inside[first:last].mean(0)
            best, start, end = int(chances.argmax()), self.pieces[first].start, self.pieces[last - 1].end
            is_value = self.outside[first:last].mean() < 0.5
            goes_on = self.begins[first].sum() < 0.5 * self.inside[first].sum() or self.roles[best] in _PEOPLE
            if (
                span
                and is_value
                and goes_on
                and (self.roles[best] == span.value or chances[self.roles.index(span.value)] > 0.1)
            ):
                span = Claim("value", span.value, span.start, end)
                continue
            yield from [span] if span else []
            span = Claim("value", self.roles[best], start, end) if is_value else None
        yield from [span] if span else []
