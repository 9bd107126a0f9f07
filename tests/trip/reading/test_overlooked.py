"""What a message says beside its main act, and bookings that are told anew."""

import pytest

from tests.acts import find, trip, wish
from tripwright.tools.guides.atlas import LocalAtlas
from tripwright.trip.reading.clauses import Clause
from tripwright.trip.reading.resolving.overlooked import with_overlooked
from tripwright.trip.reading.text import Text


def test_a_length_outlasts_a_corrected_date(planner):
    request = planner.ask("9月5号去苏州玩四天，哦不对是12号，5号要值班。两个人").request
    assert (str(request.start_date), request.days) == ("2026-09-12", 4)


@pytest.mark.parametrize(("words", "act"), [("我们坐高铁来回", "use"), ("we land by plane and hire a car", "drive")])
def test_a_train_is_not_taken_for_a_drive(words, act):
    [clause] = with_overlooked([Clause(act="drive", words=words)], Text(words), LocalAtlas(), is_first=True)
    assert clause.act == act


def test_a_budget_and_what_it_leaves_out_are_both_taken(say):
    request = say("4月3号去西安三天，两个人，预算4000不含机票").request
    assert (request.budget.amount, request.journeys_extra) == (4000, True)


def test_a_drive_keeps_its_origin(say):
    request = say("4月3号去杭州两天，从苏州自驾").request
    assert (request.origin.name, request.driving) == ("苏州", True)


def test_bad_knees_in_an_aside_count(say):
    assert "limited_mobility" in say("Taking my dad (81, bad knees) to Lisbon for 2 days from 2 April").request.company


def test_a_meeting_that_moves_is_not_doubled(say):
    say(trip("Guangzhou", 2), wish("event", name="开会", day=1, at="14:00", until="17:00"))
    items = say("会议改到第二天上午9点到12点了").itinerary.items
    assert [f"{item.start:%d %H}" for item in items if item.kind == "event"] == ["11 09"]


def test_a_ticket_with_a_new_time_keeps_its_day(say):
    say(trip("Rome", 2), wish("ticket", place="Colosseum", day=2, at="09:30"))
    assert f"{find(say('The Colosseum tickets got changed to 2pm'), 'Colosseum').start:%d %H:%M}" == "11 14:00"


def test_first_thing_is_a_time(say):
    say(trip("Rome", 2))
    visits = say("Put the Pantheon first thing on day 2").itinerary.days[1].sights
    assert "Pantheon" in [place.label("en") for item, place in visits if f"{item.start:%H:%M}" <= "09:15"]


def test_the_time_of_a_train_is_not_the_time_of_day(say):
    ride = say(trip("Kyoto", 2, origin="Tokyo")).itinerary.rides[-1]
    assert f"{ride.start:%H:%M}" in say("what time is our train back?").reply


def test_back_by_seven_has_dinner_before(say):
    result = say(trip("Singapore", 3), wish("day_hours", end="19:00"))
    assert all(f"{item.start:%H:%M}" <= "19:00" for item in result.itinerary.items if item.kind == "stay")


def test_a_meeting_on_both_days_and_a_hotel_that_work_pays_for(say):
    result = say("In Berlin for work March 9-10, meetings 9am to 1pm both days, hotel's paid by the company. 200 euros")
    assert [item.start.day for item in result.itinerary.items if item.kind == "event"] == [9, 10]
    assert not any(item.cost for item in result.itinerary.items if item.kind == "stay")
