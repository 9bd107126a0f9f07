"""Whatever the request and the guide, a delivered plan passes the checker, and needs no repair to do so."""

from datetime import date, timedelta
from random import Random

import pytest

from tests.guides import place, write_guide
from tripwright.tools.atlas import LocalAtlas
from tripwright.trip.checking import check
from tripwright.trip.request import Budget, Pin, Request
from tripwright.trip.scheduling.brief import Brief
from tripwright.trip.scheduling.plan import plan
from tripwright.trip.shortlist import shortlist
from tripwright.trip.weather import Weather
from tripwright.trip.wording.markdown import render
from tripwright.trip.wording.page import lay_out
from tripwright.trip.wording.phrases import Voice

STARTERS = LocalAtlas().guides()
HOURS = [
    "", "24/7", "09:00-17:00", "Tu-Su 10:00-18:00; PH off", "Mo-Fr 09:10-12:20,14:00-17:33", "18:00-02:00",
    "Sa,Su 11:00-15:00", "sunrise-sunset", "Apr-Oct 08:00-20:00", "off", "unknown", "11:30-14:00,17:00-22:00",
]  # fmt: skip


def random_guide(random, folder):
    spread = random.choice([0.01, 1, 4, 25])

    def somewhere(name, kind, **facts):
        picks = {column: random.choice(values) for column, values in facts.items()}
        return place(name, kind, random.gauss(0, spread), random.gauss(0, spread), **picks)

    sights = [
        somewhere(
            f"Sight {n}",
            "sight",
            hours=HOURS,
            price=["", 0, 4.5, 12, 90],
            minutes=["", 7, 45, 90, 151, 240, 300, 330, 480, 700],
            last_entry=["", "", "", "60", "11:00", "16:10"],
            best_time=["", "", "", "morning", "evening", "night"],
            indoor=["", "yes", "no"],
            category=["museum", "park", "street", "show"],
            group=["", "", "", "twins"],
            reach_minutes=[""] * 9 + [75],
        )
        for n in range(random.choice([1, 4, 15, 40]))
    ]
    food = [
        somewhere(
            f"Inn {n}",
            "food",
            hours=HOURS,
            price=["", 3, 18.5, 200],
            tags=["", "vegetarian", "spicy"],
            minutes=["", 10, 200],
        )
        for n in range(random.choice([0, 2, 12]))
    ]
    stays = [somewhere(f"Hotel {n}", "stay", price=["", 30, 99.9, 400]) for n in range(random.choice([0, 1, 5]))]
    return LocalAtlas(write_guide(folder, [*sights, *food, *stays]), starter_guides=False).guides()[0]


def random_brief(random, guide):
    days, travellers = random.choice([1, 1, 2, 3, 4]), random.choice([1, 2, 3, 7, 50])
    names = [place.name for place in guide.places if place.kind in ("sight", "food")]

    def some(values, most):
        return random.sample(values, min(len(values), random.randint(0, most)))

    amount = guide.meals.typical * days * travellers * random.choice([1, 2.5, 4, 8, 40])
    request = Request(
        language=random.choice(["zh", "en"]),
        destinations=[guide.city],
        # The first spans a change of the clocks.
        start_date=random.choice([date(2026, 10, 24), date(2026, 7, 1) + timedelta(random.randrange(365))]),
        days=days,
        travellers=travellers,
        budget=random.choice([None, Budget(amount=amount, currency=guide.city.currency)]),
        pace=random.choice([None, "relaxed", "packed"]),
        style=random.choice([None, None, "thrifty", "luxury"]),
        company=some(["children", "elders", "limited_mobility"], 1),
        transport=random.choice([[], [], some(["walk", "transit", "taxi"], 2)]),
        interests=some(["museum", "park", "food", "hotpot"], 2),
        avoid=some(["museum", "street"], 1),
        diet=some(["vegetarian", "no_spicy", "halal"], 1),
        must_see=some(names, 3),
        skip=some(names, 2),
        pins=[Pin(place=name, day=random.randint(1, 4)) for name in some(names, 1)],
        meal_price=random.choice([None, None, guide.meals.typical]),
    )
    weather = {
        day: Weather(
            date=day, basis="forecast", low=5, high=random.choice([20, 36]), wet_hours=sorted(some(range(24), 9))
        )
        for day in request.dates
    }
    return Brief(
        request, guide, shortlist(request, guide), weather, not_before=random.choice([0, 0, 0, random.randrange(1500)])
    )


def planned(seed, folder):
    random = Random(seed)
    brief = random_brief(random, random_guide(random, folder) if seed % 3 else random.choice(STARTERS))
    return brief, plan(brief)


@pytest.mark.parametrize("seed", [*range(60), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(60, 500))])
def test_a_plan_passes_the_checker_or_the_notes_say_why_there_is_none(seed, tmp_path):
    brief, (itinerary, notes, left_out) = planned(seed, tmp_path)
    said = [Voice(brief.request.language).note(note) for note in notes]
    if not itinerary:
        assert said
        return
    assert check(itinerary, brief.request, brief.shortlist, frozenset(left_out)) == []
    assert all(brief.guide.by_id[id].label(brief.request.language) in " ".join(said) for id in left_out)
    assert render(lay_out(brief.request, itinerary, said, [], [])).count("\n## ") > len(itinerary.days)


def test_most_of_these_requests_do_get_a_plan_and_always_the_same(tmp_path):
    outcomes = [planned(seed, tmp_path)[1] for seed in range(12)]
    assert sum(outcome.itinerary is not None for outcome in outcomes) >= 6
    assert outcomes[:4] == [planned(seed, tmp_path)[1] for seed in range(4)]
