"""Takes a model's reading, as far as it quotes the message and code can resolve it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tripwright.trip.reading.clauses import ROLES, Clause, Guess, Segment
from tripwright.trip.reading.text import Text

MOST_CLAUSES = 40
_IDLE = {"story", "cannot", "ask_other"}  # the local reader made nothing of the words
SURE_AGAINST_A_MODEL = 0.9  # the local reader's confidence from which a model that disagrees is doubted
SURE_AGAINST_A_STORY = 0.6  # the same where the model takes the words to ask for nothing, as a small one often does


def with_a_model(local: list[Segment], clauses: Sequence[Clause], text: Text) -> list[Segment]:
    """The local reader has the words that the model left out, or misquoted."""
    if not (own := list(_quoted(clauses[:MOST_CLAUSES], text))):
        return local

    def shared(a: Segment, b: Segment) -> int:
        return max(0, min(a.end, b.end) - max(a.start, b.start))

    for number, segment in enumerate(own):
        acts, rivals = _acts(segment), [each for each in local if 2 * shared(each, segment) > each.end - each.start]
        beside = {claim for each in own if any(shared(each, rival) for rival in rivals) for claim in _claims(each)}
        needed = SURE_AGAINST_A_STORY if acts == {"story"} else SURE_AGAINST_A_MODEL
        sure = [each for each in rivals if each.guesses[0].confidence >= needed and _acts(each) - _IDLE]
        # No model may erase a memory on its own word.
        if any(not _claims(each) <= beside for each in sure) or "forget" in acts:
            other = tuple(clause for each in rivals for clause in each.guesses[0].clauses)
            own[number] = segment._replace(
                guesses=[Guess(segment.guesses[0].clauses, 0.5), Guess(other, 0.5)][: 1 + bool(other)]
            )
    left = [each for each in local if 2 * sum(shared(each, segment) for segment in own) <= each.end - each.start]
    return sorted([*own, *left], key=lambda segment: segment.start)


def _acts(segment: Segment) -> set[str]:
    return {clause.act for clause in segment.guesses[0].clauses}


def _claims(segment: Segment) -> set[str]:
    """Its acts, and the roles of its values."""
    return _acts(segment) | {value.role for clause in segment.guesses[0].clauses for value in clause.values}


def _quoted(clauses: Sequence[Clause], text: Text) -> Iterator[Segment]:
    """Those whose words and values are all in the message, in its own spelling."""

    def span(words: str) -> tuple[int, int] | None:
        folded = Text(words).folded
        return (start, start + len(folded)) if folded and (start := text.folded.find(folded)) >= 0 else None

    for words, group in groupby(clauses, lambda clause: clause.words):
        sound = []
        for clause in group if (where := span(words)) else ():
            spans = [span(value.words) for value in clause.values]
            if all(spans) and all(value.role in ROLES[clause.act] for value in clause.values):
                pairs = zip(clause.values, filter(None, spans), strict=True)
                values = tuple(value.model_copy(update={"words": text.shown[slice(*at)]}) for value, at in pairs)
                sound.append(Clause(act=clause.act, words=text.shown[slice(*where or ())], values=values))
        yield from [Segment(*where, [Guess(tuple(sound), 1)])] if sound and where else []
