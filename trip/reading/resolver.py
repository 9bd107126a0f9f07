"""Settles the readers' claims: overlap, negation and labelled fields."""

from collections.abc import Iterable
from dataclasses import replace

from tripwright.trip.names import name_key
from tripwright.trip.reading.text import Claim, Text

_LABELLED = ("date", "length", "party", "money")
_NEGATABLE = ("city", "region", "place", "topic", "pace", "style", "transport", "diet")


def resolve(claims: Iterable[Claim], text: Text) -> list[Claim]:
    """In reading order. The longer of two overlapping claims wins, and of equals the earlier given."""
    taken = bytearray(len(text.folded))
    kept = []
    for claim in sorted(claims, key=lambda claim: claim.start - claim.end):
        if not any(taken[claim.start : claim.end]):
            taken[claim.start : claim.end] = b"\1" * (claim.end - claim.start)
            kept.append(claim)
    cues = _polarity_cues(text, taken)
    settled: list[Claim] = []
    for claim in sorted(kept, key=lambda claim: claim.start):
        negated = claim.kind in _NEGATABLE and _is_negated(claim, settled[-1] if settled else None, cues, text)
        key = f"labels.{claim.kind}"
        labelled = claim.kind in _LABELLED and bool(text.before(key, claim.start) or text.after(key, claim.start))
        follows_label = (
            bool(settled)
            and settled[-1].labelled
            and settled[-1].kind == claim.kind
            and claim.start - settled[-1].end <= 5
        )
        settled.append(replace(claim, negated=negated, labelled=labelled or follows_label))
    return settled


def _polarity_cues(text: Text, taken: bytearray) -> list[tuple[int, bool]]:
    """Where each cue ends, and whether it says no. 不想 hides its 想, and "can't miss" its "can't"."""
    found = [(m.start(), -m.end(), key == "no") for key in ("yes", "no") for m in text.find(f"polarity.{key}")]
    cues, reached = [], 0
    for start, negative_end, says_no in sorted(found):
        if start >= reached and not taken[start]:
            reached = -negative_end
            cues.append((reached, says_no))
    return cues


def _is_negated(claim: Claim, previous: Claim | None, cues: list[tuple[int, bool]], text: Text) -> bool:
    if text.after("polarity.no_after", claim.end):
        return True
    first, last = text.clause_at(claim.start)
    listed = previous and previous.kind in ("place", "topic") and text.joins("text.conjunction", previous, claim)
    # "No museums, temples or shops" is one list; "no museums, parks please" is two wishes.
    if (
        previous
        and listed
        and (previous.end >= first or text.lexicon.occurs("polarity.listing", text.folded[first:last]))
    ):
        return previous.negated
    end, says_no = next((cue for cue in reversed(cues) if first <= cue[0] <= claim.start), (0, False))
    crossed = previous is not None and previous.start >= end and previous.kind not in ("city", "region")
    reach = 3 if claim.kind in ("pace", "style", "diet") else 24 if text.language == "en" else 8
    return says_no and not crossed and claim.start - end <= reach


def unread(claims: list[Claim], text: Text) -> list[str]:
    """The clauses that say something, of which nothing was understood."""
    return [
        text.shown[start:end].strip()
        for start, end in text.clauses
        if not any(claim.start < end and start < claim.end for claim in claims)
        and len(name_key(text.lexicon.without("text.filler", text.folded[start:end]))) >= 2
    ]
