"""From labelled clauses to acts, with no reader: what code makes of the traveller's words."""

from contextlib import nullcontext
from datetime import date

import pytest

from tests.acts import MONDAY
from tests.test_corpus import clauses, corpus
from tests.trip.reading.harness import ATLAS
from tripwright import Planner
from tripwright.trip.editing.current import CurrentPlan
from tripwright.trip.reading.resolving.resolution import IncompleteError, Situation
from tripwright.trip.reading.resolving.resolve import resolve
from tripwright.trip.reading.text import Text
from tripwright.trip.requests.request import as_trip


@pytest.fixture(scope="module")
def plan(tmp_path_factory):
    basics = {"act": "set", "destinations": ["Paris"], "start_date": date(2027, 3, 10), "days": 4, "travellers": 2}
    with Planner(offline=True, today=MONDAY, home=tmp_path_factory.mktemp("home")) as planner:
        result = planner.ask([basics])
    trip = as_trip(result.request)
    return CurrentPlan(trip, result.itinerary, [ATLAS.guide(trip.destinations[0])], MONDAY)


def values(written):
    """Every field of every act, with the values that it takes."""
    found = {}
    for name, value in written.items():
        for inner, each in (values(value) if isinstance(value, dict) else {name: [value]}).items():
            found.setdefault(inner, []).extend(each)
    return found


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("plan: <visit_for>[two and a half hours|length] at the [Louvre|place]", {"minutes": [150]}),
        ("plan: <visit_for>[卢浮宫|place]留[一个半小时|length]", {"minutes": [90]}),
        ("plan: <visit_for>[half an hour|length] at the [Louvre|place]", {"minutes": [30]}),
        ("plan: <undo>Restore [v3|nth]", {"version": [3]}),
        (
            "plan: <outward>out [Thursday|day], <return>back [Monday|day]",
            {"start_date": ["2027-03-11"], "days": [3, 5]},
        ),
        ("plan: <return>the [5:30 in the morning|at] [flight|mode]", {"earliest": ["05:30:00"]}),
        ("plan: <return>[早上4点半|at]的[飞机|mode]", {"earliest": ["04:30:00"]}),
        ("plan: <return>the [ten to two|at] [train|mode]", {"earliest": ["13:50:00"]}),
        ("plan: <outward>the [2:30|at] [train|mode], in at [6:45|arrives]", {"earliest": ["14:30:00", "18:45:00"]}),
        ("plan: <end_early>[晚上12点|before]前回酒店", {"end": ["23:59:00"]}),
        ("plan: <event>a [party|name] on [day 2|day], [8|at] to [10pm|before]", {"at": ["20:00:00"]}),
        ("plan: <event>[meetings|name] at [9|at] on [days 1-3|day]", {"day": [1, 2, 3]}),
        ("plan: <lighten>[倒数第二天|day]太累", {"day": [3]}),
        ("plan: <story>Our son is 11, <end_early>so be back by [8|before]", {"day": None, "end": ["20:00:00"]}),
        (
            "plan: <price_cap>[lunch|meal] under [20|price], [dinner|meal] under [50|price]",
            {"meal": ["lunch", "dinner"]},
        ),
        ("plan: <refuse>no [buses|mode]", {"modes": None}),
        ("plan: <allergy>[牛奶|topic]过敏", {"diet": None, "food": ["牛奶"]}),
        ("plan: <see>add the [Pantheon|place], <skip>and drop the boring one", None),
        ("plan: <hotel>the hotel is [on points|paid]", {"amount": [0]}),
        ("plan: <hotel>酒店订好了，[一晚|nights][380|paid]", {"amount": [1140]}),
        ("new: <trip>[Rome|to] with [2 kids|child] and [2 adults|adult]", {"adults": [2], "children": [[None, None]]}),
        ("new: <trip>[Three friends|adult] and I, [Rome|to]", {"travellers": [4]}),
        ("new: <trip>[Rome|to], [Saturday|start] to [Saturday|end]", {"days": [8]}),
        (
            "new: <trip>[a few days|days] in [Lisbno|to] from [aprl 20|start]",
            {"days": [3], "start_date": ["2027-04-20"]},
        ),
        ("new: <trip>[Paris|to], [£800|budget] including a day at Disneyland", {"amount": [800], "per_day": None}),
        ("new: <trip>先[重庆|to]后[成都|to]，各[两天|days]", {"days_by_city": [[2, 2]]}),
        (
            "new: <trip>[Rome|to], I'm [70|age] and [my cousin|adult] is [74|age]",
            {"elders": [[70, 74]], "adults": None},
        ),
        ("new: <trip>[Rome|to], [five of us|total] at first <leave>but [one|adult] can't come", {"travellers": [5, 4]}),
        ("new: <leave>[one|adult] can't come, <trip>so [four of us|total] to [Rome|to]", {"travellers": [4]}),
        ("new: <trip>[Rome|to]. [My tutor|adult] and [two labmates|adult] are coming", {"travellers": [4]}),
        ("new: <trip>[两个死党|adult]拉我去[南京|to]", {"travellers": [3]}),
        ("new: <trip>带[二姨|elder]去[南京|to]", {"elders": [[None]]}),
        ("plan: <hotel>酒店订了，[五百二一晚|paid]", {"amount": [1560]}),
        ("new: <trip>[我家三口他家四口|total]去[上海|to]", {"travellers": [7]}),
        ("plan: <join>加上[我弟弟一家三口|adult]", {"travellers": [5]}),
        ("new: <trip>[Rome|to] with [my niece|child], just [her|adult] and me", {"adults": [1]}),
        ("plan: <free>keep the [first|day] [morning|part] clear", {"day": [1]}),
        ("plan: <cheaper>[酒店|bed]订快捷的吧", {"amenity": ["budget"]}),
        ("plan: <trip>we can each put in [£500|budget]", {"per_person": [True]}),
        ("plan: <hotel>[three|rooms] rooms at [€100 each per night|paid]", {"amount": [900]}),
        ("plan: <hotel>[two|rooms] rooms, [€700|paid] in all", {"amount": [700]}),
        ("new: <trip>[Rome|to], [thirty-five hundred euros|budget]", {"amount": [3500]}),
        (
            "new: <trip>[Rome|to] on [3 May|start], sorry, [the 9th|start], [2 days|days]",
            {"start_date": ["2027-05-09"]},
        ),
        ("new: <trip>[明天|start]到[3月5日|start]去[成都|to]", {"start_date": ["2027-03-02"], "days": [4]}),
        ("plan: <trip>make it [June|start]", {"start_date": ["2027-06-10"]}),
        ("plan: <outward>[Saturday|day]'s [flight|mode] is at [3pm|at]", {"event": ["departure"], "days": None}),
        ("plan: <later>推迟[两天|by]，<later>往后挪", {"by": [2]}),
        ("new: <trip>去[杭州|to]，<stay_wish>我们四个人要[两间|rooms]", {"travellers": [4]}),
        ("new: <trip>[独自一人|total]去[上海|to]", {"travellers": [1]}),
        ("plan: <join>[我公婆|elder]也来，<join>算上[他俩|elder]", {"elders": [[None, None]]}),
        ("plan: <free>nothing on [day 2|day] till [eleven|after]", {"start": None, "end": ["11:00:00"]}),
        ("plan: <skip>drop the [Eifel Towre|place]", {"place": ["Tour Eiffel"]}),
        ("new: <trip>we fancy [Rome|to]", {"travellers": [2]}),
        ("new: <trip>[Tokyo|to], [half a million yen|budget]", {"amount": [500_000]}),
        ("new: <trip>[Rome|to], [two and a half grand|budget]", {"amount": [2500]}),
        ("new: <trip>[周六|days]去[苏州|to]玩[一天|days]", {"days": [1]}),
        ("new: <trip>[Rome|to], <hotel>the room is booked for [five nights|nights]", {"days": [6]}),
        ("new: <trip>[Lisbon|to], <see>the [castle|place]", {"place": ["Castelo de São Jorge"]}),
        ("new: <trip>[Lisbon|to], <use>a ride on [tram 28|mode]", {"place": ["tram 28"], "modes": None}),
        ("new: <trip>[伦敦|to]，<like>看[音乐剧|topic]", {"place": ["West End show"]}),
        ("plan: <see>[Montmartre|place] on [day 2|day] and the [Pantheon|place]", {"day": [2]}),
        ("plan: <story>All those museums! <at_most>[Two|count] will do", {"topic": ["museum"], "most": [2]}),
        ("plan: <move>[dinner|meal] on [day 1|day] by [7|before]", {"part": ["dinner"], "latest": ["19:00:00"]}),
    ],
)
def test_values(plan, line, expected):
    """With nothing expected, the traveller must be asked."""
    situation = Situation(MONDAY, ATLAS, *(() if line.startswith("new") else (plan.trip, None, plan)))
    with nullcontext() if expected else pytest.raises(IncompleteError):
        acts = read(line, situation).acts
        found = values({n: act.model_dump(mode="json", exclude_defaults=True) for n, act in enumerate(acts)})
        assert {name: found.get(name) for name in expected or ()} == expected


def read(line, situation):
    example = corpus["parse"](line)
    return resolve([*clauses(example)], Text(example.text), situation)


def test_a_party_that_is_only_hinted_at_is_asked_for():
    reading = read("new: <story>Last time there were six of us. <trip>Now [Rome|to]", Situation(MONDAY, ATLAS))
    assert [question.field for question in reading.questions] == ["travellers"]


def test_a_budget_is_doubled(plan):
    reading = read("plan: <more_budget>double the budget", Situation(MONDAY, ATLAS, plan.trip, None, plan))
    assert reading.given("allowance").amount == pytest.approx(2 * plan.itinerary.total)


def test_the_hour_of_a_nap_is_no_age():
    reading = read("new: <trip>[Rome|to] with our [3-year-old|age], who naps [1|age]-3pm", Situation(MONDAY, ATLAS))
    assert (reading.given("party").children, reading.unread) == ((3,), ["naps 1-3pm"])
