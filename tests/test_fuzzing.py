"""Seeded mutations of good input. A parser may refuse in its own words, and nothing else: no crash, and no hang."""

import asyncio
import faulthandler
import gzip
import io
import json
import re
import shutil
from contextlib import suppress
from datetime import date
from random import Random
from zipfile import ZipFile

import openpyxl
import pytest

from tests.acts import edit, trip, wish
from tests.app.test_importing import PARIS
from tests.conftest import BASE, TODAY
from tests.guides import all_guides
from tests.loopback import open_meteo, qweather_routes
from tests.maps import TESTHOLM, YUNXI, amap, museum, node, osrm, poi, sitelinks, wikivoyage
from tests.scripted import Says, task
from tests.tools.lookup.test_itineraries import ENGLISH, STOPS, TABLE
from tests.tools.providers.test_motis import TRIP
from tests.tools.providers.test_open_data import ARTICLE, KNOWN
from tripwright import InputError, SettingsError, TripwrightError
from tripwright.tools.guides.atlas import STARTER_GUIDES, LocalAtlas
from tripwright.tools.guides.check import check_guides
from tripwright.tools.lookup.itineraries import audit
from tripwright.tools.lookup.itinerary_files import as_text
from tripwright.tools.providers.prose.hours import read_hours
from tripwright.tools.providers.prose.prices import read_price
from tripwright.tools.runtime.http import Http
from tripwright.tools.services import Services
from tripwright.tools.settings import load_settings
from tripwright.trip.model.hours import open_spans, tidy_hours

pytestmark = pytest.mark.slow

NOISE = [
    *"\0\n\"'\\,;:-/+()[]{}#=.%$ 𝟗٣²½İ\u202e日点第天", "-1", "0", "24:00", "99:99", "9" * 30, "1e999", "nan",
    "null", "true",
    "[]", "{}", "9999-12-31", "0001-01-01", "Feb 29", "PH", "sunset", "[" * 300, " " * 300, "1," * 200, "#E1",
]  # fmt: skip
MESSAGES = [
    BASE,
    "From London to Paris 14-16 July 2026, 2 adults and a child, €150 a day each, arriving at 11:30",
    "第2天下午3点把卢浮宫挪到第1天，预算加500，再加两个人，推迟3天",
    "It's 3 pm on day 1 and I'm at the Louvre; swap day 1 and day 2, one day longer, keep day 2 free after 14:00",
    "Why the Louvre? How much is day 2? Go back to version 1",
    "I have Louvre tickets for 15 July at 10:30, our train leaves at 18:05, the kids are 4 and 9, I spent €35 on lunch",
    "3月12号从武汉自驾去长沙和张家界5天，已订G1001次8:00出发，至少2个博物馆，每餐不超过80元",
    "Where should I go for 7 days in April from Shanghai, under 3 hours by train, 5000 yuan?",
]
CALENDAR = """BEGIN:VCALENDAR
BEGIN:VEVENT
DTSTART:20260714T080000Z
DTEND;TZID=Europe/Paris:20260714T120000
GEO:48.86;2.33
SUMMARY:Louvre
END:VEVENT
END:VCALENDAR
"""
JOURNEYS = "mode,code,to_city,departs,minutes,price\ntrain,AP 121,Porto,8:00 am,170,31.5\n飞机,,Madrid,09:30,75,\n"
ACTS = [
    trip("Rome", 2, "2026-07-14", travellers=3, allowance={"amount": 900, "currency": "EUR"}),
    wish("must_see", place="Colosseum", day=2, earliest="10:00"),
    wish("count", topic="museum", least=1, most=2),
    edit("move", place="Pantheon", day=1),
    {"act": "spend", "amount": 12.5, "what": "lunch"},
]
CHAT = "甲：七月十四 周二 上午9点卢浮宫（22元）\n乙：好[呲牙]\n甲：D2 ①奥赛→②铁塔 19点半\n乙：合计44元"
ACROSS = "| | Day 1 (14/7) | Day 2 |\n|---|---|---|\n| 0900 | Louvre | Orsay |\n| Total | 1.021,50 | 0.8125 |"


@pytest.fixture(params=range(4))
def mutate(request):
    random = Random(request.param)

    def mutate(*texts):
        parts = re.findall(r"(?s)\d+|[A-Za-z]+|.", random.choice(texts))
        for _ in range(random.randint(1, 4)):
            at = random.randrange(len(parts))
            parts[at] = random.choice(["", parts[at] * 2, random.choice(parts), *random.choices(NOISE, k=3)])
        return "".join(parts)

    faulthandler.dump_traceback_later(600, exit=True)  # a runaway regular expression cannot be interrupted
    yield mutate
    faulthandler.cancel_dump_traceback_later()


@pytest.fixture
def mutate_json(mutate):
    """Spoils one value, and keeps the JSON whole."""
    random = Random(mutate("a seed of 1, 2 or 3"))

    def spoil(value):
        if isinstance(value, dict | list) and value and random.random() < 0.9:
            copy, key = value.copy(), random.choice(list(value) if isinstance(value, dict) else range(len(value)))
            copy[key] = spoil(value[key])
            return copy
        if isinstance(value, str) and value and random.random() < 0.7:
            return mutate(f"{value} a b c d").removesuffix(" a b c d")
        return random.choice([None, True, -1, 0, 0.5, 10**30, 1e308, float("nan"), "", "x", [], {}, [value]])

    return spoil


def test_requests(mutate, planner):
    thread = planner.ask("2 days in Paris from 14 July").thread
    for _ in range(20):
        text = mutate(*MESSAGES)
        for result in (planner.ask(text), planner.ask(text, thread=thread)):
            assert result.status != "failed" or "--guides" in result.reply, text
        planner.ask("go back to version 1", thread=thread)


def test_hours(mutate):
    guide, read = (atlas := LocalAtlas()).guide(atlas.towns("beijing")[0].city), 0
    for _ in range(1000):
        osm = mutate("Apr-Oct Tu-Su 09:00-17:30,19:00-02:00; PH off", "Mo[1] (sunrise+01:00)-sunset; 2026 Dec 25 off")
        for text in (
            osm,
            read_hours(mutate("周二至周日 08:30-17:00 最晚进入16:00；04/01-10/31 周一 全天不开放")).hours,
        ):
            try:
                hours = tidy_hours(text or "")
            except ValueError:
                continue
            spans = open_spans(guide.places[0].model_copy(update={"hours": hours}), date(2026, 10, 1), guide.city)
            assert all(0 <= start <= end <= 1800 for start, end in spans or ()), text
            read += 1
    assert read > 20


def test_a_holiday_that_follows_a_weekday_with_no_comma():
    guide = (atlas := LocalAtlas()).guide(atlas.towns("paris")[0].city)
    place = guide.places[0].model_copy(update={"hours": tidy_hours("10:00-18:00; Su PH off")})
    assert [open_spans(place, date(2026, 7, day), guide.city) for day in (12, 13, 14)] == [(), ((600, 1080),), ()]


def test_prose(mutate):
    read = 0
    for _ in range(1000):
        hours = read_hours(mutate("Apr-Oct: Tu-Su 10AM-5:30PM (last entry 4:30PM); Nov 1-Mar 31 9-16, closed Mondays"))
        price = read_price(mutate("Adults €8.50, children 6-12 €4; ¥1,200-1,500", "旺季60元，淡季40元"), "sight", "EUR")
        assert all(figure is None or figure >= 0 for figure in price)
        read += bool(hours.hours)
    assert read > 20


def test_guides(mutate, tmp_path):
    folder, outcomes = shutil.copytree(STARTER_GUIDES / "lisbon", tmp_path / "guide"), set()
    lines = {
        name: (folder / name).read_text("utf-8").splitlines(keepends=True) for name in ("guide.toml", "places.csv")
    }
    good = {"guide.toml": "".join(lines["guide.toml"]), "places.csv": "".join(lines["places.csv"][:4])}
    good |= {"advice.toml": (folder / "advice.toml").read_text("utf-8"), "journeys.csv": JOURNEYS}
    for n in range(300):
        for odd, (name, text) in enumerate(good.items()):
            (folder / name).write_text(mutate(text) if n % len(good) == odd else text, "utf-8")
        [report] = check_guides(folder)
        try:
            all_guides(LocalAtlas(folder, starter_guides=False))
        except SettingsError:
            assert report.errors
        outcomes.add(bool(report.errors))
    assert outcomes == {True, False}


async def test_itineraries(mutate):
    services, checked = Services(load_settings(today=TODAY)), 0
    for _ in range(150):
        with suppress(InputError):
            text = mutate(ENGLISH, TABLE, json.dumps(STOPS), PARIS, CALENDAR, CHAT, ACROSS)
            checked += (await audit(text, "Paris", services)).checked
    await services.close()
    assert checked > 100


def test_imports(mutate, planner):
    statuses = {planner.import_trip(mutate(ENGLISH, PARIS, CALENDAR, ACROSS), city="Paris").status for _ in range(12)}
    assert "planned" in statuses


def test_workbooks(mutate):
    book, saved, read = openpyxl.Workbook(), io.BytesIO(), 0
    for row in (["Date", "Time", "Place", "Cost"], [date(2026, 7, 14), 0.375, "Louvre", 22.5]):
        book.active.append(row)
    book.save(saved)
    parts = {name: ZipFile(saved).read(name).decode() for name in ZipFile(saved).namelist()}
    for spoilt in [*parts] * 15:
        with ZipFile(file := io.BytesIO(), "w") as archive:
            for name, text in parts.items():
                archive.writestr(name, mutate(text) if name == spoilt else text)
        with suppress(InputError):
            read += "Louvre" in as_text(file.getvalue())
    assert read > 15


def test_acts(mutate_json, planner):
    thread, taken = planner.ask(ACTS[:1]).thread, 0
    for act in ACTS * 12:
        with suppress(InputError):
            taken += planner.ask([mutate_json(act)], thread=thread).status == "planned"
            planner.ask([{"act": "undo", "version": 1}], thread=thread)
    assert taken


def test_ready_requests(mutate_json, planner):
    ready = {"destinations": [{"name": "Rome", "lat": 41.9, "lon": 12.5}], "start_date": "2026-07-14", "days": 1}
    ready |= {"travellers": 2, "budget": {"amount": 500, "currency": "EUR"}, "wishes": [ACTS[2]["wish"]]}
    statuses = set()
    for _ in range(40):
        with suppress(InputError):
            statuses.add(planner.ask(mutate_json(ready)).status)
    assert statuses >= {"planned", "failed"}


def test_backups(mutate_json, planner, planner_with, tmp_path):
    planner.ask(ACTS[:1], thread="kept")
    planner.backup(file := tmp_path / "backup")
    records, refused = list(map(json.loads, gzip.decompress(file.read_bytes()).splitlines())), 0
    for n in range(40):
        lines = (json.dumps(mutate_json(each) if n % 3 == at else each) for at, each in enumerate(records))
        file.write_bytes(gzip.compress("\n".join(lines).encode()))
        with planner_with(home=tmp_path / str(n)) as other:
            try:
                other.restore(file)
            except TripwrightError:
                refused += 1
                assert not other.trips()
    assert refused


@pytest.fixture
def spoilt_services(mutate_json, server, monkeypatch):
    """Settings for every service, each of whose replies has a value spoilt."""

    def spoiling(reply):
        return lambda call: json.dumps(mutate_json(reply(call) if callable(reply) else reply))

    mapped = [
        museum(f"Hall {n}", n / 3, opening_hours="Tu-Su 10:00-17:00", charge="8 EUR", wikidata="Q11") for n in range(4)
    ]
    listed = [
        poi("云溪博物馆", "140100", business={"opentime_week": "09:00-17:00"}),
        poi("老灶火锅", "050117", 1, business={"cost": "88"}),
    ]
    routes = {
        "/overpass": {"elements": [*mapped, node("The Net", 0.2, amenity="restaurant", cuisine="fish")]},
        "/wikidata_query": KNOWN,
        "/wikidata": sitelinks({"Q11": 30}),
        "/wikivoyage": wikivoyage({"Testholm": ARTICLE}),
        "/osrm": osrm(5),
        "/open_meteo": open_meteo(),
        "/v5/place": amap(pois=listed),
        **qweather_routes(),
    }
    server.routes |= {path: spoiling(reply) for path, reply in routes.items()}
    monkeypatch.setattr(Http, "_wait_for_turn", lambda *_: asyncio.sleep(0))
    names = ("overpass", "wikidata_query", "wikidata", "wikivoyage", "osrm_foot", "open_meteo")
    return {f"{name}_url": f"{server.url}/{name}" for name in names}


def test_services(spoilt_services, server, planner_with, tmp_path):
    chinese = {"amap_url": server.url, "amap_key": "k", "qweather_url": server.url, "qweather_key": "k"}
    statuses = []
    for n, (city, more) in enumerate([(TESTHOLM, {}), (TESTHOLM, {}), (YUNXI, chinese)] * 8):
        with planner_with(home=tmp_path / str(n), **spoilt_services, **more) as planner:
            request = {"destinations": [city.model_dump(mode="json")], "start_date": "2026-07-07", "days": 1}
            statuses.append(planner.ask(request).status)
    assert statuses.count("planned") > 12


def test_trains(mutate_json, server, planner_with, outside_data, tmp_path):
    recorded = json.loads((outside_data / "services/motis/plan_v6_berlin_hamburg.json").read_text("utf-8"))
    server.routes["/api"] = lambda _: json.dumps({"itineraries": list(map(mutate_json, recorded["itineraries"]))})
    for n in range(6):
        with planner_with(home=tmp_path / str(n), motis_url=server.url) as planner:
            assert planner.ask(TRIP).status == "planned"


@pytest.mark.parametrize("mode", ["auto", "plan", "react", "rewoo"])
def test_a_models_output(mutate, thinking, model, mode):
    values = [{"role": "days", "words": "One day"}, {"role": "to", "words": "Rome", "means": "Roma"}]
    clauses = [{"words": "One day in Rome", "act": "trip", "values": values}]
    replies = {
        "route": {"route": "trip", "clauses": clauses},
        "extract": {"clauses": clauses},
        "steps": {"steps": [{"expert": "scout", "reason": "places"}]},
        "rank": {"ranking": [{"id": "s1", "tip": "Go early"}]},
        "advise": {"days": [{"date": "2026-07-08", "advice": "Take a hat"}]},
        "plan": {"tasks": [task("E1", "current_time"), task("E2", "get_weather", "E1", city="#E1.zone", days=2)]},
        "replan": {"tasks": [task("E3", "analyzer", days=1)]},
        "solve": "It is **warm**, at 25 °C.",
    }
    model.script = {name: lambda _, reply=reply: mutate(json.dumps(reply)) for name, reply in replies.items()}
    model.script["react"] = lambda _: Says(
        calls=[("get_weather", mutate('{"city": "Rome", "start_date": "2026-07-09", "days": 2}'))], finish="tool_calls"
    )
    planner = thinking(mode=mode, max_rounds=3)
    assert {planner.ask("One day in Rome, on a shoestring").status for _ in range(5)} <= {
        "planned",
        "infeasible",
        "needs_input",
    }
