"""Takes a model's reading, as far as it quotes the message and code can resolve it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tripwright.trip.model.notes import warning
from tripwright.trip.reading.clauses import ROLES, Clause, Guess, Segment, excerpt
from tripwright.trip.reading.doubt import changes, decided, labels
from tripwright.trip.reading.offers import Offer, Offered
from tripwright.trip.reading.reading import Reading
from tripwright.trip.reading.resolving.resolution import Situation
from tripwright.trip.reading.text import Text

MOST_CLAUSES = 40
SURE_AGAINST_A_MODEL = 0.9  # the local reader's confidence from which a model that disagrees is doubted


def with_a_model(local: list[Segment], clauses: Sequence[Clause], text: Text) -> list[Segment]:
    """The local reader has the words that the model left out, or misquoted."""
    if not (own := list(_quoted(clauses[:MOST_CLAUSES], text))):
        return local

    def shared(a: Segment, b: Segment) -> int:
        return max(0, min(a.end, b.end) - max(a.start, b.start))

    for number, segment in enumerate(own):
        if any(clause.act == "forget" for clause in segment.guesses[0].clauses):  # no model may do so on its own word
            other = tuple(clause for each in local if shared(each, segment) for clause in each.guesses[0].clauses)
            own[number] = segment._replace(guesses=[Guess(segment.guesses[0].clauses, 0.5), Guess(other, 0.5)])
    left = [each for each in local if 2 * sum(shared(each, segment) for segment in own) <= each.end - each.start]
    return sorted([*own, *left], key=lambda segment: segment.start)


def checked(
    found: Reading | Offer, clauses: Sequence[Clause], local: list[Segment], text: Text, situation: Situation
) -> Reading | Offer:
    """A model's reading stands, unless code can use less of it than of the local one, or that one has more to say."""
    own = decided(local, text, situation)
    if isinstance(own, Offer):
        return found
    if isinstance(found, Offer):
        return own if found.waiting else found
    if sum(map(len, found.unread)) > sum(map(len, own.unread)):
        return own
    sure = decided([each for each in local if each.guesses[0].confidence >= SURE_AGAINST_A_MODEL], text, situation)
    theirs, ours = changes(found), changes(own)
    if theirs < ours or (isinstance(sure, Reading) and changes(sure) & ours - theirs):
        if sum(len(each.guesses[0].clauses) for each in _quoted(clauses, text)) < len(clauses) and not own.unread:
            return own  # a model that misquotes is not worth a question
        options = tuple(Offered(labels=labels(_telling(each)), reading=each) for each in (found, own))
        if options[0].labels != options[1].labels:
            return Offer(question=warning("did_you_mean", words=excerpt(text.shown)), options=options)
    return found


def _telling(reading: Reading) -> list[Clause]:
    return [clause for clause in reading.clauses if clause.act != "story"] or reading.clauses[:1]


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
