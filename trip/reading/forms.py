"""Labelled fields, as pasted from a form. They are no prose, so no reader has to decide what they mean."""

import re

from tripwright.trip.reading.clauses import Clause, Guess, Segment, Value
from tripwright.trip.reading.text import Claim, Text

_KINDS = {"from": ("city", "town"), "to": ("city", "town"), "days": ("length",), "total": ("party",)}
_FIELD_END = re.compile(r" ?(?:$|[,;。.|\n\])】])")
_LISTED = re.compile(r" ?[、/&+] ?| and |和")
_FIGURE = re.compile(r"\d{1,4}")


def fields(text: Text, finds: list[Claim]) -> list[Segment]:
    """Those whose value is plain. Any other is left to the reader."""
    starting = {(claim.start, claim.kind): claim.end for claim in finds}
    found = []
    for role, kinds in _KINDS.items():
        for label in text.find(f"form.{role}"):
            values, start, end = [], label.end(), None
            while ends := [starting[start, kind] for kind in kinds if (start, kind) in starting]:
                values.append(text.shown[start : (end := ends[0])])
                start = joint.end() if role == "to" and (joint := _LISTED.match(text.folded, end)) else -1
            if not values and role in ("days", "total") and (figure := _FIGURE.match(text.folded, start)):
                values, end = [figure[0]], figure.end()
            if end and (close := _FIELD_END.match(text.folded, end)):
                said = tuple(Value(role=role, words=words) for words in values)
                clause = Clause(act="trip", words=text.shown[label.start() : end], values=said)
                found.append(Segment(label.start(), close.end(), [Guess((clause,), 1)]))
    return sorted(found, key=lambda segment: segment.start)


def prose(text: Text, fields: list[Segment]) -> Text:
    """All that is not in those fields."""
    edges = [0, *(edge for field in fields for edge in (field.start, field.end)), len(text.shown)]
    parts = (text.shown[start:end].strip(" \n[(【") for start, end in zip(edges[::2], edges[1::2], strict=True))
    return Text("\n".join(filter(None, parts)), text) if fields else text
