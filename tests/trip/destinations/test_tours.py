from collections import Counter

import pytest

from tests.scripted import calls, task
from tripwright.trip.destinations.routes import share_on_the_move
from tripwright.trip.transport.connections import DAILY_DRIVE


def stops(result):
    assert result.status == "planned", result.reply
    return [city.label("en") for city in result.request.destinations]


@pytest.mark.parametrize(
    ("message", "wanted", "days"),
    [
        ("Italy 10 days in September", {"Rome", "Florence", "Venice"}, 10),
        ("云南7天怎么玩", {"Dali", "Lijiang"}, 7),
        pytest.param("Japan 2 weeks", {"Tokyo", "Kyoto"}, 14, marks=pytest.mark.slow),
    ],
)
def test_a_region_gets_a_route_that_opens_the_reply(planner, message, wanted, days):
    result = planner.ask(message)
    assert wanted <= set(stops(result))
    assert len(result.itinerary.days) == days
    assert not any(day.open for day in result.itinerary.days)
    assert share_on_the_move(result.itinerary) <= 0.25
    assert result.route[0] in result.reply.split("\n## ")[0]
    assert "route" in [record.name for record in result.trace]


@pytest.mark.slow
def test_a_tour_has_the_city_of_a_must_see_and_not_one_that_is_ruled_out(planner):
    found = stops(planner.ask("Italy 8 days in September, must see Pompeii, not Venice"))
    assert "Naples" in found
    assert "Venice" not in found


def test_the_order_given_is_kept_until_the_best_is_asked_for(say):
    first = say("Rome, Venice and Florence, 4 days")
    assert stops(first) == ["Rome", "Venice", "Florence"]
    assert any("would save" in warning for warning in first.warnings)
    assert stops(say("what's the best order?")) == ["Rome", "Florence", "Venice"]
    assert stops(say("undo")) == stops(first)


@pytest.mark.slow
def test_the_best_order_comes_with_days_by_what_each_stop_deserves(planner):
    result = planner.ask("昆明、丽江、大理，怎么走最顺")
    assert stops(result) == ["Kunming", "Dali", "Lijiang"]
    assert result.request.days_by_city[0] < result.request.days_by_city[1]


def test_a_share_of_days_that_was_given_is_kept(planner):
    assert planner.ask("1 day in Tokyo, then 2 days in Nara").request.days_by_city == (1, 2)


@pytest.mark.slow
def test_a_road_trip_has_a_night_where_a_drive_is_too_long(planner):
    result = planner.ask("从西安自驾去兰州、西宁、敦煌，8天")
    assert [name for name in stops(result) if name in ("Xining", "Dunhuang")] == ["Xining", "Dunhuang"]
    driven = Counter()
    for ride in result.itinerary.rides:
        assert (ride.kind, ride.end.hour <= 20, ride.cost > 0) == ("drive", True, True)
        driven[ride.start.date()] += ride.minutes
    assert max(driven.values()) <= DAILY_DRIVE


def test_a_drive_goes_from_door_to_door_and_is_paid_by_the_car(planner):
    alone, four = (planner.ask(f"San Francisco to Los Angeles by car, 2 days, {n} adults") for n in (1, 4))
    there = alone.itinerary.rides[0]
    assert (there.kind, 6 * 60 < there.minutes < 8 * 60) == ("drive", True)
    assert alone.itinerary.rides[1].leg is None
    assert four.itinerary.rides[0].cost == pytest.approx(there.cost, rel=0.1)
    assert "fuel and tolls" in alone.reply


@pytest.mark.slow
def test_the_best_order_ends_where_the_traveller_flies_home(planner):
    asked = "What's the best order to visit Prague, Budapest, Vienna and Berlin in 8 days? Flying home from Budapest"
    assert stops(planner.ask(asked)) == ["Berlin", "Prague", "Vienna", "Budapest"]


@pytest.mark.slow
def test_by_train_is_of_the_way_between_the_stops_where_home_is_too_far(planner):
    result = planner.ask("Porto and Lisbon by train, from Manchester, 5 days")
    assert [ride.kind for ride in result.itinerary.rides] == ["flight", "train", "flight"]
    assert any("flown" in warning for warning in result.warnings)


@pytest.mark.slow
def test_a_stop_has_time_for_its_best_sight(planner):
    result = planner.ask("Beijing, Xi'an, Chengdu and Shanghai in 7 days from 10 April")
    assert any("Terracotta" in (place.name_en or "") for place in result.itinerary.places)


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["react", "rewoo"])
def test_a_model_can_call_the_route_expert(thinking, model, mode):
    model.script |= {"plan": {"tasks": [task("E1", "route"), task("E2", "checker", "E1")]}, "solve": "Done."}
    model.script["react"] = [calls(("route", {})), calls(("checker", {})), "Done."]
    result = thinking(mode=mode).ask("Portugal 5 days in May")
    assert stops(result) in (["Lisbon", "Porto"], ["Porto", "Lisbon"])
    assert [step.status for step in result.trace if step.name == "route"] == ["done"]


@pytest.mark.parametrize(
    ("message", "cities"),
    [
        ("先去西安再去成都最后重庆，4月3号从南京走，一共9天", ["Xi'an", "Chengdu", "Chongqing"]),
        ("上海出发，大阪进东京出，4月8日到15日，中间想去京都", ["Osaka", "Kyoto", "Tokyo"]),
        (
            "Fly from Boston to Madrid May 10, 3 nights, then Seville 2 nights, then fly home from Lisbon on May 18",
            ["Madrid", "Seville", "Lisbon"],
        ),
        ("4 days in Kyoto from April 12 with a day trip to Nara, coming from Seoul", ["Kyoto"]),
    ],
)
def test_no_city_is_lost_or_given_the_wrong_part(planner, message, cities):
    request = planner.ask(message).request
    assert [city.label("en") for city in request.destinations] == cities
    assert request.origin
    assert request.start_date.day < 13


def test_each_country_that_is_named_has_a_stop(planner):
    request = planner.ask("十一想去欧洲，法国瑞士意大利12天，北京出发").request
    assert {city.country for city in request.destinations} == {"FR", "CH", "IT"}


def test_one_city_takes_anothers_place(planner):
    thread = planner.ask("Madrid, Seville and Lisbon for 8 days from May 10").thread
    result = planner.ask("actually skip Seville and do Porto instead", thread=thread)
    request = (planner.ask(result.pending.options[0], thread=thread) if result.pending else result).request
    assert {city.label("en") for city in request.destinations} == {"Madrid", "Lisbon", "Porto"}


def test_days_out_are_those_of_the_guide(planner):
    assert "Pisa" in planner.ask("what are some good day trips from Florence without a car").reply
