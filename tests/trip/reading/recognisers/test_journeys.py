import pytest

from tests.trip.reading.harness import facts, reads


def timing(earliest, latest="same", station=None, vehicle=None):
    latest = earliest if latest == "same" else latest
    times = {"earliest": earliest and f"{earliest}:00", "latest": latest and f"{latest}:00"}
    return times | {"station": station, "vehicle": vehicle}


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("成都三天，下午三点半落地双流机场", {"arrival": timing("15:30", station="双流机场", vehicle="flight")}),
        ("成都三天，最后一天晚上8点的高铁", {"departure": timing("20:00", vehicle="train")}),
        ("从上海去成都三天，中午12点前到", {"arrival": timing(None, "12:00")}),
        (
            "从上海去杭州一天，早上8点以后出发，晚上10点前到家",
            {"set_out": timing("08:00", None), "home_by": timing(None, "22:00")},
        ),
        ("成都三天，下午到", {"arrival": timing("13:00", "18:00")}),
        ("成都三天，每天9点出发", {"set_out": None, "departure": None}),
        ("3 days in New York, arriving at JFK at 9am", {"arrival": timing("09:00", station="JFK", vehicle="flight")}),
        (
            "3 days in Paris, we arrive at Gare du Nord at 11:20 and fly out at 6.30pm",
            {
                "arrival": timing("11:20", station="Gare du Nord", vehicle="train"),
                "departure": timing("18:30", vehicle="flight"),
                "journey_modes": [],
            },
        ),
    ],
)
def test_times_of_arriving_and_leaving(message, expected):
    reads(message, **expected)


@pytest.mark.parametrize(
    ("message", "modes", "ways"),
    [
        ("从北京坐火车去上海两天", ["train"], []),
        ("北京到上海两天，必须高铁(G)往返", ["fast_train"], []),
        ("打算从杭州飞到广州，待五天", ["flight"], []),
        ("北京到上海两天，不坐飞机", ["train"], []),
        ("北京到上海两天，高铁去，飞机回", ["fast_train"], [(None, "flight")]),
        ("从上海坐高铁去成都两天，再飞西安玩两天", ["fast_train"], [("西安", "flight")]),
        ("从上海去成都三天，住火车站附近，想看飞来峰", [], []),
        ("From London to Paris by train for 3 days, flying home", ["train"], [(None, "flight")]),
    ],
)
def test_train_or_plane(message, modes, ways):
    reads(message, journey_modes=modes, ways=[{"to": to, "mode": mode} for to, mode in ways])


def test_a_budget_can_leave_the_journeys_out():
    reads(
        "上海去重庆4天，除来回的高铁/飞机，花的钱不超过3400",
        journeys_extra=True,
        journey_modes=[],
        budget=(3400, "CNY"),
    )
    reads("London to Rome, 3 days, 600 euros excluding flights", journeys_extra=True, journey_modes=[])


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("成都两天，开两间双床房", {"rooms": 2, "beds": 2, "travellers": 1}),
        ("成都两天，住一间有泳池的大床房", {"rooms": 1, "beds": 1, "amenities": ["pool"]}),
        ("我一个人去成都两天，酒店要有可以带小孩玩的乐园", {"amenities": ["playground"], "travellers": 1}),
        ("成都两天，喜欢拍照，酒店要能看到江", {"interests": ["photo"], "amenities": ["river_view"]}),
        ("上海三天，想吃米其林，酒店就省些钱", {"interests": ["fine"], "amenities": ["budget"], "style": None}),
        ("成都两天，想吃韩国的料理，也想尝尝素食", {"interests": ["korean", "vegetarian"], "diet": []}),
        ("2 days in Rome, one twin room in a hotel with parking", {"rooms": 1, "beds": 2, "amenities": ["parking"]}),
    ],
)
def test_hotels_and_cuisines(message, expected):
    reads(message, **expected)


def test_more_cities_than_days_is_asked_about():
    assert facts("成都、西安、北京一共两天")["asks"] == "days_too_few"


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("武汉去广州3天，单餐人均消费上限60元", {"meal_price": 60, "budget": None}),
        ("广州两天，一顿一个人三四十就行，别超40", {"meal_price": 40, "budget": None}),
        ("杭州4天，酒店单价在300元以内", {"night_price": 300}),
        ("Rome 3 days from July 10, max €150 a night", {"days": 3, "start_date": "2026-07-10", "night_price": 150}),
        ("3个人去武汉3天，每人单独一间房", {"rooms": 3}),
        ("两对夫妻去成都四天，一家一间", {"rooms": 2}),
        ("广州三天，住一间但不想睡一张床", {"beds": 2}),
        ("深圳去南京三天，火车太久了，还是飞吧", {"journey_modes": ["flight"]}),
        ("北京去西安两天，去程坐夜车卧铺", {"journey_modes": ["night_train"]}),
        ("上海两天，打车太贵了，地铁就行", {"transport": ["transit"]}),
        ("杭州三天，对博物馆没啥兴趣，古迹看腻了", {"avoid": ["museum", "history"], "interests": []}),
        ("苏州两天，苏博、虎丘、平江路", {"must_see": ["苏博", "虎丘", "平江路"]}),
        ("上海去北京三天，下班后出发", {"set_out": timing("19:00", "23:00")}),
        ("Boston to New York, 2 days, no flights before 10am", {"set_out": timing("10:00", None), "journey_modes": []}),
        ("Kyoto, 2 days, train home at half past four", {"departure": timing("16:30", vehicle="train")}),
    ],
)
def test_everyday_wordings(message, expected):
    reads(message, **expected)


def test_the_way_back_can_lead_elsewhere():
    assert facts("从北京出发去上海玩两天，然后回深圳")["return_to"]["name"] == "深圳"
