"""Journeys, hotels and several cities, through the whole product."""

import re
from datetime import time, timedelta
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import prcoords
import pytest

from tests.conftest import BASE
from tests.guides import ABOUT, HOTEL, place, sight, visits, write_guide
from tripwright.trip.model.geo import km

HOME = ABOUT.replace("Testholm", "Homeby").replace("54.9", "50.1")
COLUMNS = "mode,code,class,from_station,to_city,to_station,departs,minutes,price\n"
OUT = """train,FAST1,high-speed,Homeby Hbf,Testholm,Testholm Hbf,08:00,120,90
train,SLOW1,regional,Homeby Hbf,Testholm,Testholm Hbf,09:00,420,20
flight,AIR1,,Homeby Airport,Testholm,Testholm Airport,12:00,60,200
"""
BACK = """train,FAST2,high-speed,Testholm Hbf,Homeby,Homeby Hbf,19:00,120,90
train,SLOW2,regional,Testholm Hbf,Homeby,Homeby Hbf,12:00,420,20
flight,AIR2,,Testholm Airport,Homeby,Homeby Airport,18:00,60,200
"""
PLACES = [
    *(sight(f"Sight {name}", n / 3, price=0, minutes=90) for n, name in enumerate("ABCDEFGHIJ")),
    place("Testholm Hbf", "station", -1, category="railway"),
    place("Testholm Airport", "station", -12, category="airport"),
    HOTEL | {"beds": 1},
    place("Twin Pines", "stay", 1, price=90, beds=2),
    place("Lido Lodge", "stay", 3, price=150, beds=1, category="swimming pool"),
    place("Casa Verde", "food", 6, price=20, category="tapas"),
    *(place(f"Inn {n}", "food", n / 2, price=15, category="german", hours="24/7") for n in range(6)),
]


@pytest.fixture
def ask(planner_with, tmp_path):
    def ask(wish="", days=2, out=OUT, back=BACK):
        root = write_guide(tmp_path, PLACES)
        (root / "testholm/journeys.csv").write_text(COLUMNS + back)
        (root / "homeby").mkdir(exist_ok=True)
        for name, text in {
            "guide.toml": HOME,
            "places.csv": "name,kind,lat,lon",
            "journeys.csv": COLUMNS + out,
        }.items():
            (root / "homeby" / name).write_text(text)
        return planner_with(guides=root).ask(f"From Homeby to Testholm for {days} days on 7 July, two people. {wish}")

    return ask


def codes(result):
    return [ride.code for ride in result.itinerary.rides]


def test_stated_times_bound_the_first_and_the_last_day(planner):
    result = planner.ask(BASE + "，6号11点到东站，8号15:00从天府机场起飞")
    first, *_, last = result.itinerary.items
    assert first.near.name == "成都东站"
    assert first.start.time() == time(11)
    assert first.start.day == 6
    assert last.near.name == "成都天府国际机场"
    assert last.end.time() == time(15)
    assert last.end.day == 8
    assert last.minutes >= 90
    assert [item.leg.minutes >= 60 for item in result.itinerary.items if item.leg][-1]
    assert result.warnings == []
    assert result.itinerary.rides == []


def test_a_return_trip_has_one_fare_each_way_a_person_and_no_invented_number(planner):
    result = planner.ask("两人从上海去成都五天，含往返")
    items = list(result.itinerary.items)
    assert result.itinerary.rides == [items[0], items[-1]]
    assert [(ride.cost / ride.service.price, ride.code) for ride in result.itinerary.rides] == [(2, None)] * 2
    assert "估算" in result.warnings[0]
    assert parse_qs(urlsplit(items[0].links["search"]).query)["searchDepartureAirport"] == ["上海"]


def test_two_cities_have_one_flight_between_them_and_each_its_own_weather(planner):
    result = planner.ask("1月6号成都两天，再飞西安玩两天")
    days = result.itinerary.days
    assert [(ride.kind, ride.to_city.name) for ride in result.itinerary.rides] == [("flight", "西安")]
    assert [(day.city, day.weather.low < 0) for day in days] == [("成都", False)] * 2 + [("西安", True)] * 2
    assert all(km(place, result.request.city_on(day.date)) < 100 for day in days for _, place in day.sights)


def test_cities_with_two_currencies_are_summed_in_the_first(planner):
    result = planner.ask("2 days in London, then 2 in Paris by train, 2000 pounds, must see the Louvre")
    (ride,), louvre = result.itinerary.rides, visits(result)["Musée du Louvre"]
    assert result.itinerary.currency == "GBP"
    assert ride.end.utcoffset() - ride.start.utcoffset() == timedelta(hours=1)
    assert louvre.cost < visits(planner.ask("2 days in Paris, must see the Louvre"))["Musée du Louvre"].cost
    assert any("Prices in EUR are converted" in line for line in result.assumptions)


def test_a_stop_is_the_same_spot_in_amap_and_in_openstreetmap(planner):
    for item in visits(planner.ask(BASE)).values():
        amap, osm = (parse_qs(urlsplit(item.links[name]).query) for name in ("amap", "osm"))
        way = parse_qs(urlsplit(item.leg.link).query) if item.leg else {"to": amap["position"]}
        for written in (amap["position"][0], way["to"][0]):
            lon, lat = map(float, written.split(",")[:2])
            shifted = SimpleNamespace(lat=lat, lon=lon)
            lat, lon = prcoords.gcj_wgs((lat, lon), False)
            there = SimpleNamespace(lat=float(osm["mlat"][0]), lon=float(osm["mlon"][0]))
            assert km(SimpleNamespace(lat=lat, lon=lon), there) < 0.01 < 0.1 < km(shifted, there)


def test_nobody_walks_across_the_huangpu(planner):
    ways = list(planner.ask("上海一天，想去外滩和陆家嘴").itinerary.legs)
    crossings = [
        leg.mode for a, b, leg in ways if {a.name, b.name} == {"外滩", "陆家嘴"} or (a.lon < 121.49 < 121.495 < b.lon)
    ]
    assert crossings
    assert "walk" not in crossings


@pytest.mark.parametrize(
    ("wish", "expected"),
    [
        ("", ["FAST1", "FAST2"]),
        ("Budget 330 euros", ["SLOW1", "SLOW2"]),
        ("By plane", ["AIR1", "AIR2"]),
        ("By train, and fly back", ["FAST1", "AIR2"]),
        ("One way", ["FAST1"]),
        ("Arriving after 3pm", ["SLOW1", "FAST2"]),
        ("Home by 8pm, no flights", ["FAST1", "SLOW2"]),
        ("Our flight leaves Testholm Airport at 18:00", ["FAST1", "AIR2"]),
        ("330 euros excluding trains", ["FAST1", "FAST2"]),
    ],
)
def test_journeys_come_from_the_timetable_as_wishes_and_money_allow(ask, wish, expected):
    assert codes(ask(wish)) == expected


def test_a_ticket_that_the_timetable_lacks_is_kept_to_and_gets_no_number(ask):
    out = ask("Our train arrives at 13:10").itinerary.rides[0]
    assert out.code is None
    assert out.end.time() == time(13, 10)
    assert out.service.estimated is True


def test_a_time_that_nothing_keeps_to_gets_the_nearest_and_a_warning(ask):
    result = ask("Arriving by 8am")
    assert codes(result)[0] == "FAST1"
    assert "takes the nearest" in result.warnings[0]


def test_a_night_train_is_on_the_day_that_it_leaves_and_saves_a_bed(ask):
    result = ask(out="train,NIGHT,,Homeby Hbf,Testholm,Testholm Hbf,21:30,570,60\n", days=3)
    first, second, _ = result.itinerary.days
    assert [item.code for item in first.items] == ["NIGHT"]
    assert second.items[0].purpose == "bags"
    assert [item.kind for item in result.itinerary.items].count("stay") == 1


def test_conflicts_name_the_smallest_change_that_works(ask):
    dear = ask("By plane, 500 euros")
    least = re.search(r"least that would do is €([\d,]+)", dear.reply)[1].replace(",", "")
    assert dear.status == "infeasible"
    assert "without your choice of train or plane" in dear.reply
    assert codes(ask(f"By plane, {least} euros")) == ["AIR1", "AIR2"]
    hurried = ask(days=1, out=OUT.splitlines()[1], back=BACK.splitlines()[1])
    assert hurried.status == "infeasible"
    assert "With 2 days, it works" in hurried.reply
    assert "By train it can be done" in ask("By plane", out=OUT.splitlines()[0]).reply


def test_a_bad_row_of_a_timetable_is_reported_and_the_rest_are_used(ask):
    result = ask(out=OUT + "train,BAD,,Homeby Hbf,Testholm,Testholm Hbf,25:00,-5,1\n")
    assert codes(result) == ["FAST1", "FAST2"]
    assert any("homeby/journeys.csv, line 5: departs" in line for line in result.assumptions)


@pytest.mark.parametrize(
    ("wish", "hotel", "rooms"),
    [
        ("", "Harbour Hotel", 1),
        ("A twin room", "Twin Pines", 1),
        ("Two double rooms", "Harbour Hotel", 2),
        ("A hotel with a pool", "Lido Lodge", 1),
        ("Staying at Lido Lodge", "Lido Lodge", 1),
        ("Luxury, but at most 100 euros a night", "Twin Pines", 1),
    ],
)
def test_the_hotel_is_as_wished(ask, wish, hotel, rooms):
    result = ask(wish)
    assert [(name, item.rooms) for name, item in visits(result, "stay").items()] == [(hotel, rooms)]
    assert result.warnings == []


def test_hotel_wishes_that_cannot_both_be_had_are_said(ask):
    assert "twin beds" in ask("A twin room in a hotel with a pool").warnings[0]


def test_a_guides_own_category_can_be_asked_for_however_far_it_is(ask):
    meals = [{item.name for item in ask(wish).itinerary.items} for wish in ("", "We love tapas")]
    assert ["Casa Verde" in names for names in meals] == [False, True]
