"""The corpus keeps to its notation, and holds none of the messages that the planner is judged on."""

import json
import runpy
from collections import Counter
from contextlib import suppress

import pytest

from tests.conftest import ROOT, TODAY
from tests.trip.reading.harness import ATLAS
from tripwright.trip.editing.current import CurrentPlan
from tripwright.trip.model.names import name_key
from tripwright.trip.reading.clauses import ROLES, Clause, Value
from tripwright.trip.reading.local.network import shipped
from tripwright.trip.reading.resolving.resolution import IncompleteError, Situation
from tripwright.trip.reading.resolving.resolve import resolve
from tripwright.trip.reading.text import Text
from tripwright.trip.requests.request import as_trip

corpus = runpy.run_path(str(ROOT / "scripts/reader/corpus.py"))


@pytest.fixture(scope="module")
def found():
    return list(corpus["read"](corpus["files"]()))


def clauses(example):
    ends = [*(each.start for each in example.segments[1:]), None]
    for (acts, start, values), end in zip(example.segments, ends, strict=True):
        said = [Value(role=role, words=Text(example.text[a:b]).shown) for role, a, b in values]
        for act in acts:
            own = tuple(value for value in said if value.role in ROLES[act])
            yield Clause(act=act, words=Text(example.text[start:end]).shown, values=own)


def test_every_line_is_sound(found):
    assert [each for each in found if isinstance(each, str)] == []


def test_every_act_has_enough_examples(found):
    counts = Counter(act for example in found for segment in example.segments for act in segment.acts)
    assert [act for act in corpus["LABELS"]["acts"] if counts[act] < 30] == []


def test_the_weights_were_trained_on_this_corpus(found):
    assert shipped().corpus == corpus["digest"](found), "train the reader again: see corpus/README.md"
    assert [reading[0] for reading in shipped().readings if len(reading) == 1] == list(ROLES)
    assert (ROOT / "trip/reading/local/weights.npz").stat().st_size < 10_000_000


@pytest.mark.slow
def test_no_labelled_message_breaks_the_resolver(found, planner):
    first = planner.ask("3 days in Paris from 14 July, 2 adults, 2000 euros")
    trip = as_trip(first.request)
    plan = CurrentPlan(trip, first.itinerary, [ATLAS.guide(trip.destinations[0])], TODAY)
    resolved = 0
    for example in found[::5]:
        situation = Situation(TODAY, ATLAS) if example.context == "new" else Situation(TODAY, ATLAS, trip, None, plan)
        with suppress(IncompleteError):
            resolved += bool(resolve([*clauses(example)], Text(example.text), situation).acts)
    assert resolved > 0.7 * len(found[::5])


def test_a_line_gives_its_message_and_its_labels():
    example = corpus["parse"]("plan: <story>Oof. <skip>No [Louvre|place]")
    assert example.text == "Oof. No Louvre"
    assert example.segments[1] == (("skip",), 5, [("place", 8, 14)])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("<skip>x", "context"),
        ("plan: <skp>x", "no act"),
        ("plan: <skip>[x|paid]", "role"),
        ("plan: <skip>[x", "unclosed"),
    ],
)
def test_a_wrong_line_is_named(line, cause):
    with pytest.raises(ValueError, match=cause):
        corpus["parse"](line)


def test_no_judged_message_is_in_it(found, outside_data):
    cases = map(json.loads, (outside_data / "requests/conversations.jsonl").read_text("utf-8").splitlines())
    judged = {name_key(turn) for case in cases for turn in case["turns"]}
    assert [example.text for example in found if name_key(example.text) in judged] == []
