"""A small transformer, run with NumPy. `scripts/reader` trains it."""

from importlib.resources import files
from threading import Condition
from typing import Any, NamedTuple

import numpy as np
from cachetools import cached
from numpy.typing import NDArray

from tripwright.trip.reading.local.pieces import CLOSE, MARKS, OPEN, Piece, Splitter

Array = NDArray[np.float32]

HEAD = 32  # numbers in an attention head
GROUP = 32  # weights that share a scale. Each is one of 16 levels, so two fit in a byte
MOST_PIECES = 126  # in one pass
_LEVELS = (np.stack(np.divmod(np.arange(256), 16), 1) - 7.5).astype(np.float32)


class Scores(NamedTuple):
    """A row for each piece."""

    tags: Array
    starts: Array
    """Above 0 where a segment starts."""
    acts: Array


def _unpacked(packed: NDArray[np.uint8], scales: Array) -> Array:
    weights: Array = _LEVELS.take(packed, 0).reshape(len(packed), -1, GROUP)
    weights *= scales[..., None]
    return weights.reshape(len(packed), -1)


def softmax(scores: Array) -> Array:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    shares: Array = powers / powers.sum(-1, keepdims=True)
    return shares


class Network:
    def __init__(self, saved: dict[str, NDArray[Any]]) -> None:
        self.words, self.word_scales = saved.pop("words"), saved.pop("words.scales").astype(np.float32)
        names = {
            name: saved.pop(name).tobytes().decode().split("\n") for name in ("pieces", "tags", "readings", "corpus")
        }
        self.ids = {piece: number for number, piece in enumerate(names["pieces"])}
        self.splitter = Splitter(dict(zip(names["pieces"], saved.pop("likelihoods").tolist(), strict=True)))
        self.tags, self.corpus = names["tags"], names["corpus"][0]
        """`corpus` is the digest of what it learned from."""
        self.readings = [tuple(reading.split("+")) for reading in names["readings"]]
        """Each act, and then each set of acts that one segment has been seen to do."""
        self.weights = {name: each.astype(np.float32) for name, each in saved.items() if each.dtype != np.uint8}
        for name in saved.keys() - self.weights.keys():
            self.weights[name] = _unpacked(saved[name], self.weights.pop(f"{name}.scales"))
        self.layers = sum(name.endswith("up.weight") for name in self.weights)
        self._members = np.zeros((len(self.readings), len(self.weights["acts.bias"])), np.float32)
        numbers = {reading[0]: number for number, reading in enumerate(self.readings) if len(reading) == 1}
        for row, reading in zip(self._members, self.readings, strict=True):
            row[[numbers[act] for act in reading]] = 1

    def scores(self, pieces: list[Piece], context: str) -> Scores:
        ids = [self.ids[piece] for piece in (OPEN, *(piece.text for piece in pieces), CLOSE)]
        marks = np.zeros((len(ids), len(MARKS)), np.float32)
        marks[:, MARKS.index(context)] = 1
        for row, piece in zip(marks[1:], pieces, strict=False):
            row[[MARKS.index(mark) for mark in piece.marks]] = 1
        states = _unpacked(self.words[ids], self.word_scales[ids]) + self.weights["positions"][: len(ids)]
        states = self._normed(states + marks @ self.weights["marks"], "first")
        for layer in range(self.layers):
            states = self._normed(states + self._attention(states, layer), f"{layer}.attended")
            wide = self._linear(states, f"{layer}.up")
            wide *= 0.5 + 0.5 * np.tanh(wide * (0.7978846 + 0.0356774 * wide * wide))  # GELU
            states = self._normed(states + self._linear(wide, f"{layer}.down"), f"{layer}.fed")
        tags = self._linear(states[1:-1], "tags")
        return Scores(tags[:, :-1], tags[:, -1], self._linear(states[1:-1], "acts"))

    def chances(self, acts: Array) -> Array:
        """Of each reading, given the rows of one segment. They are calibrated."""
        return softmax((self._members @ acts.mean(0) + self.weights["priors"]) / self.weights["temperature"])

    def _attention(self, states: Array, layer: int) -> Array:
        query, key, value = self._linear(states, f"{layer}.in").reshape(len(states), 3, -1, HEAD).transpose(1, 2, 0, 3)
        mixed = softmax(query @ key.transpose(0, 2, 1) / HEAD**0.5) @ value
        return self._linear(mixed.transpose(1, 0, 2).reshape(len(states), -1), f"{layer}.out")

    def _linear(self, states: Array, name: str) -> Array:
        return states @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def _normed(self, states: Array, name: str) -> Array:
        centred = states - states.mean(1, keepdims=True)
        scaled: Array = centred / np.sqrt((centred * centred).mean(1, keepdims=True) + 1e-12)
        return scaled * self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"]


@cached({}, condition=Condition())  # a server's first turns come together, and must not each load it
def shipped() -> Network:
    with (files(__package__) / "weights.npz").open("rb") as file:
        return Network(dict(np.load(file)))
