"""An edit does what was asked and no more, and says why anything else had to change."""

from datetime import date, timedelta

import pytest

from tests.acts import MONDAY, clock, edit, find, of_kind, sights, timetable, trip, wish
from tests.guides import HOTEL, place, sight, write_guide


def test_a_shared_ticket_is_paid_once_and_kept_within_its_day(say):
    first = say(trip("Rome", 2))
    assert sorted(find(first, name).cost for name in ("Colosseum", "Roman Forum")) == [0, 18]
    moved = say(edit("move", place="Colosseum", day=3 - first.itinerary.day_of(find(first, "Colosseum").place)))
    assert find(moved, "Roman Forum").start.date() == find(moved, "Colosseum").start.date()
    assert any("shares a ticket with Colosseum" in line for line in moved.changes)
    assert find(say(edit("drop", place="Colosseum")), "Roman Forum").cost == 18


def test_dropping_a_stop_changes_nothing_else(say):
    asked = trip("London", 5, travellers=3, allowance={"amount": 1800, "currency": "EUR"})
    old = say(asked, wish("transport", modes=["walk", "transit"]), wish("must_see", place="Borough Market"))
    new = say(edit("drop", place="Borough Market"))
    assert set(sights(old)) - set(sights(new)) == {find(old, "Borough Market").place}
    assert len(new.changes) <= 3  # the budget is all but spent, and the way past it costs a fare
    assert all("within the budget" in line for line in new.changes[1:-1])


def test_with_money_to_spare_not_even_a_time_changes(say):
    old = say(trip("London", 3))
    gone = old.itinerary.days[1].places[1]
    assert [name for _, _, name, _ in timetable(old) ^ timetable(say(edit("drop", place=gone.id)))] == [gone.name_en]


def test_a_day_whose_sights_are_all_dropped_is_free(say):
    first = result = say(trip("Paris", 3))
    for stop in first.itinerary.days[1].places:
        result = say(edit("drop", place=stop.id))
    assert [day.places for day in result.itinerary.days] == [
        first.itinerary.days[0].places,
        [],
        first.itinerary.days[2].places,
    ]
    assert say(edit("add_travellers", by=1)).itinerary.days[1].places == []


def test_a_show_takes_the_evening_and_no_sight(say):
    old = say(trip("London", 4), wish("skip", place="West End show"))
    new = say(edit("add", place="West End show", day=4))
    assert find(new, "West End").start.hour >= 19
    assert {item.place for item in of_kind(old, "sight") if item.end.hour < 17} <= set(sights(new))


def test_a_show_out_of_town_goes_on_the_day_that_is_there(say):
    say(
        trip("西安", 3, "2027-05-11"),
        *(wish("must_see", place=name, day=3) for name in ("兵马俑", "华清宫")),
        wish("skip", place="长恨歌"),
    )
    assert find(say(edit("add", place="长恨歌")), "长恨歌").start.day == 13


@pytest.mark.parametrize("which", [{"part": "lunch"}, {"part": "dinner"}, {"nth": 2}])
@pytest.mark.slow
def test_a_swap_keeps_its_slot_or_changes_nothing(say, which):
    old, new = say(trip("Tokyo", 4)), say(edit("swap", day=2, **which))
    gone, come = (set(a.itinerary.places) - set(b.itinerary.places) for a, b in ((old, new), (new, old)))
    if new.status != "planned":
        assert "There is no other" in new.reply
        assert new.itinerary == old.itinerary
        return
    (was,), (now,) = (
        [i for i in r.itinerary.items if i.place in p and i.kind == which.get("part", "sight")]
        for r, p in ((old, gone), (new, come))
    )
    assert abs((now.start - was.start).total_seconds()) <= max(45, was.minutes) * 60


def test_a_swap_with_no_alternative_is_refused(talk_on, tmp_path):
    say = talk_on(MONDAY, guides=write_guide(tmp_path, [sight("Mill"), sight("Pier", 1), HOTEL]))
    old, new = say(trip("Testholm", 1)), say(edit("swap", place="Mill"))
    assert "There is no other sight" in new.reply
    assert new.itinerary == old.itinerary


def test_alternatives_are_listed_and_one_is_chosen(say):
    old, listed = say(trip("Paris", 2)), say(edit("alternatives", day=1, part="lunch"))
    assert listed.version == old.version
    assert len(listed.alternatives) >= 2
    choice = listed.alternatives[1]
    new = say(edit("swap", day=1, part="lunch", to=choice.place.id))
    assert of_kind(new, "lunch")[0].place == choice.place
    assert new.itinerary.total - old.itinerary.total == pytest.approx(choice.more_cost, abs=5)


def test_a_meal_at_no_named_place_can_be_given_one(talk_on, tmp_path):
    inn = place("Far Inn", "food", 1, price=60, hours="11:00-15:00")
    say = talk_on(MONDAY, guides=write_guide(tmp_path, [sight("Mill"), inn, HOTEL]))
    cap = wish("meal_price", most=15)
    say(trip("Testholm", 1), cap)
    assert of_kind(say(cap | {"act": "unwish"}), "lunch")[0].place is None
    assert of_kind(say(edit("swap", part="lunch")), "lunch")[0].name == "Far Inn"


def test_a_stop_cannot_move_to_another_citys_day(say):
    old, new = say(trip("Rome, Paris", days_by_city=[2, 2])), say(edit("move", place="Colosseum", day=4))
    assert "Day 4 is in Paris, and Colosseum is in Rome." in new.warnings
    assert new.version == old.version


def test_longer_here(say):
    old = say(trip("Paris", 2))
    assert (
        find(say(edit("resize", place="Notre-Dame", by=30)), "Notre-Dame").minutes
        == find(old, "Notre-Dame").minutes + 30
    )


def test_cheaper_is_cheaper_or_makes_no_version(say):
    results = [say(trip("Paris", 1, travellers=7), wish("style", style="luxury"))]
    results += [say(edit("cheaper")) for _ in range(4)]
    totals = [result.itinerary.total for result in results if result.status == "planned"]
    assert len(totals) >= 3
    assert totals == sorted(set(totals), reverse=True)
    assert "cannot be made cheaper" in results[-1].reply


def test_a_better_hotel(say):
    old, new = say(trip("成都", 3)), say(edit("better", part="stay"))
    assert of_kind(new, "stay")[0].cost > of_kind(old, "stay")[0].cost
    assert sights(new) == sights(old)


def test_the_last_day_ends_in_time_for_a_flight(say):
    say(trip("成都", 3))
    last = say(wish("journey", vehicle="flight", day=3, departs="16:00")).itinerary.days[2].items[-1]
    assert (last.purpose, clock(last.start), clock(last.end)) == ("depart", "12 14:30", "12 16:00")


def test_only_the_return_moves(say):
    old = say(trip("北京", 3, origin="上海"))
    afternoon = wish("journey_time", event="departure", timing={"earliest": "12:00", "latest": "17:00"})
    new = say(afternoon, wish("journey_to", to=None, mode="fast_train"))
    assert new.itinerary.rides[0] == old.itinerary.rides[0]
    assert new.itinerary.rides[1].kind == "train"
    assert 12 <= new.itinerary.rides[1].start.hour <= 17


@pytest.fixture
def kyoto(say, talk_on):
    """A plan, and a way to speak on its first day."""
    pins = (
        wish("must_see", place="Fushimi Inari", day=1, latest="08:30"),
        wish("must_see", place="Kiyomizu", day=1, latest="12:00"),
    )
    say(trip("Kyoto", 2), *pins)
    return say(edit("unpin", place="Kiyomizu")), talk_on(date(2027, 3, 10))


def test_nothing_counts_as_visited_that_was_not_reached(kyoto):
    old, say = kyoto
    now = find(old, "Kiyomizu-dera").start + timedelta(minutes=50)
    new = say(edit("here", place="Fushimi Inari", earliest=f"{now:%H:%M}"))
    later = find(new, "Kiyomizu-dera")
    assert later.start > now if later else "Dropped: Kiyomizu" in " ".join(new.changes)
    assert find(new, "Fushimi Inari").end == now
    assert any(line.startswith("Next: ") for line in new.changes)


def test_running_late(kyoto):
    old, say = kyoto
    new = say(edit("delay", by=60, earliest="10:00"))
    assert find(new, "Fushimi Inari").end == find(old, "Fushimi Inari").end + timedelta(hours=1)
    assert any(line.startswith("Next: ") for line in new.changes)


def test_a_skipped_stop_is_neither_visited_nor_paid(kyoto):
    old, say = kyoto
    new = say(edit("skipped", place="Kiyomizu", earliest="15:00"))
    past = [sum(i.cost for i in r.itinerary.items if i.start < new.itinerary.settled_until) for r in (old, new)]
    assert find(new, "Kiyomizu-dera") is None
    assert past[0] - past[1] == find(old, "Kiyomizu-dera").cost


def test_done_early_and_what_is_next(kyoto):
    _, say = kyoto
    new = say(edit("done", earliest="09:15"))
    following = next(item for item in new.itinerary.items if item.place and clock(item.start) >= "10 09:15")
    assert clock(find(new, "Fushimi Inari").end) == "10 09:15"
    assert following.name_en in say({"act": "ask", "about": "next"}).reply


def test_a_wish_for_a_day_that_the_trip_lacks_is_named(say):
    assert "the day in this is not used" in say(trip("Rome", 1), wish("indoors", day=3)).reply
    assert "There is no day 9" in say(wish("light_day", day=9)).reply


def test_being_in_another_city_than_the_plans_is_named(say):
    say(trip("Rome, Paris", 4))
    assert "you are in Paris then" in say(edit("here", place="Colosseum", day=4, earliest="13:00")).reply


def test_a_filled_day_gains_a_sight_and_loses_none_or_says_that_it_is_full(say):
    old = say(trip("Chengdu", 3, travellers=2))
    new = say(edit("fill", day=2))
    assert set(sights(old)) < set(sights(new))
    assert len(new.itinerary.days[1].places) > len(old.itinerary.days[1].places)
    assert any("Day 3 has no time left" in say(edit("fill", day=3)).reply for _ in range(3))


def test_a_stop_that_the_plan_lacks_is_not_asked_about(say):
    say(trip("Rome", 1))
    assert "nothing of that kind" in say(edit("swap", part="stay")).reply


def test_a_taste_for_music_is_an_interest_and_not_a_museum_of_that_name(say):
    request = say("Two days in Vienna from 9 September with my sister, we like music and cafes").request
    assert (request.interests, request.must_see) == (("show", "cafe"), ())


def test_a_wish_for_a_show_may_end_the_day_late(say):
    assert find(say(trip("London", 3), wish("interest", topic="show")), "West End show")


def test_a_ticket_is_priced_for_one_adult_too(say):
    say(trip("Xi'an", 2, travellers=3))
    assert "¥120 an adult" in say({"act": "ask", "about": "cost", "place": "兵马俑"}).reply


def test_to_skip_a_town_is_to_skip_all_of_its_sights(say):
    assert find(say(trip("Lisbon", 4)), "Sintra")
    assert not find(say(edit("drop", place="Sintra")), "Sintra")


def test_a_swap_for_a_place_that_is_in_the_plan_moves_it(say):
    first = say(trip("London", 4))
    wanted, _, old, _ = of_kind(first, "dinner")
    new = say(edit("swap", part="dinner", day=3, to=wanted.name))
    assert of_kind(new, "dinner")[2].name == wanted.name
    assert not find(new, old.name)


def test_avoiding_a_kind_takes_back_a_count_of_it(say):
    say(trip("Rome", 2), wish("count", topic="museum", least=1))
    request = say(wish("avoid", topic="museum")).request
    assert (request.avoid, request.wishes) == (("museum",), ())


def test_a_wish_for_one_night_moves_up_when_a_day_goes(say):
    say(trip("Rome", 4), wish("stay_near", place="Pantheon", nights=[3]))
    assert say(edit("drop_day", day=1)).request.wishes[0].nights == (2,)


def test_days_that_the_last_city_cannot_give_come_from_the_one_before(say):
    say(trip("Rome, Florence", 6, days_by_city=[4, 2]))
    assert say(edit("add_days", by=-3)).request.days_by_city == (2, 1)


def test_stops_are_counted_from_the_end(say):
    *_, before_last, last = sights(say(trip("Rome", 1)))
    left = sights(say(edit("drop", day=1, nth=-2)))
    assert (before_last in left, last in left) == (False, True)


def test_a_flight_abroad_names_the_time_that_the_border_takes(say):
    result = say("From Shanghai to Tokyo by plane, 3 days from 10 March")
    assert result.itinerary.rides[-1].early == 50
    assert "2 h 20 min" in result.reply
