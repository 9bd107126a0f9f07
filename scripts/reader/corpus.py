"""Reads the corpus of labelled messages. Run on its own, it checks the files and counts the labels."""

import re
import sys
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

CORPUS = Path(__file__).parents[2] / "corpus"
LABELS = tomllib.loads((CORPUS.parent / "trip/reading/labels.toml").read_text("utf-8"))
MOST_ACTS = 3
_PIECE = re.compile(r"<([a-z_+]+)>|\[([^][|<>]+)\|(\w+)]|([^][|<>]+)")


class Value(NamedTuple):
    role: str
    start: int
    end: int


class Segment(NamedTuple):
    acts: tuple[str, ...]
    start: int
    values: list[Value]


class Example(NamedTuple):
    context: str
    text: str
    segments: list[Segment]


def parse(line: str) -> Example:
    """Raises ValueError, naming the cause, for a line that is not in the notation."""
    context, _, marked = line.replace("\\n", "\n").partition(": ")
    if context not in LABELS["contexts"] or not marked.startswith("<"):
        raise ValueError("a line starts with its context, a colon, a space and an act")
    text, segments, position = "", list[Segment](), 0
    while position < len(marked):
        if not (piece := _PIECE.match(marked, position)):
            raise ValueError(f"a stray or unclosed mark at {marked[position : position + 20]!r}")
        acts, words, role, plain = piece.groups()
        if acts:
            segments.append(Segment(tuple(acts.split("+")), len(text), []))
        elif role:
            segments[-1].values.append(Value(role, len(text), len(text) + len(words)))
        text, position = text + (words or plain or ""), piece.end()
    for segment, end in zip(segments, [*(each.start for each in segments[1:]), len(text)], strict=True):
        _check(segment, text[segment.start : end])
    return Example(context, text, segments)


def _check(segment: Segment, words: str) -> None:
    name = "+".join(segment.acts)
    if unknown := set(segment.acts) - LABELS["acts"].keys():
        raise ValueError(f"there is no act {unknown.pop()}")
    if len(segment.acts) > MOST_ACTS or not words.strip():
        raise ValueError(f"<{name}> has no words, or more than {MOST_ACTS} acts")
    allowed = {role for act in segment.acts for role in LABELS["acts"][act][1].split()}
    if wrong := {value.role for value in segment.values} - allowed:
        raise ValueError(f"<{name}> cannot have the role {wrong.pop()}; it has: {' '.join(sorted(allowed)) or 'none'}")


def files() -> list[Path]:
    return sorted(CORPUS.glob("*/*.txt"))


def read(paths: Iterable[Path]) -> Iterator[Example | str]:
    """Each example, or else what is wrong with its line."""
    seen: set[str] = set()
    for path in paths:
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            try:
                example = parse(line)
                if (key := example.context + example.text.casefold()) in seen:
                    raise ValueError("this message is there already")
            except ValueError as error:
                yield f"{path}:{number}: {error}"
            else:
                seen.add(key)
                yield example


def examples() -> list[Example]:
    return [each for each in read(files()) if isinstance(each, Example)]


def is_held_out(example: Example) -> bool:
    """One message in forty is kept from training, to calibrate the reader's confidence."""
    return crc32(example.text.encode()) % 40 == 0 and example.text not in _regressions()


@cache
def _regressions() -> set[str]:
    return {each.text for each in read(CORPUS.glob("*/regressions.txt")) if isinstance(each, Example)}


def digest(examples: list[Example]) -> str:
    return sha256(repr(examples).encode()).hexdigest()


if __name__ == "__main__":
    found = list(read([Path(name) for name in sys.argv[1:]] or files()))
    faults, sound = [each for each in found if isinstance(each, str)], [e for e in found if isinstance(e, Example)]
    counts = Counter(act for example in sound for segment in example.segments for act in segment.acts)
    print(*faults, f"{len(sound)} messages", ", ".join(f"{act} {n}" for act, n in counts.most_common()), sep="\n")
    sys.exit(bool(faults))
