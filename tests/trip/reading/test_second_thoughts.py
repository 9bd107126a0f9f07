"""Sentences in which the first reading of a word is the wrong one."""

import pytest

from tests.trip.reading.harness import reads


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Paris 5 days from July 17", {"start_date": "2026-07-17", "days": 5}),
        ("Paris for 2 days from tomorrow", {"start_date": "2026-07-02", "days": 2}),
        ("Prague a week on Friday for 3 days", {"start_date": "2026-07-10", "days": 3}),
        ("Tuesday the 11th, Vienna, 3 days", {"start_date": "2026-08-11"}),
        ("孩子7月10号放假，我们7月12号出发去青岛", {"start_date": "2026-07-12"}),
        ("下个月第二个周末去南京", {"start_date": "2026-08-08", "days": 2}),
        ("这个月最后一天去拉萨，半个月", {"start_date": "2026-07-31", "days": 15}),
        ("周五晚上出发去苏州，周日晚上回上海", {"start_date": "2026-07-03", "days": 3, "from": "Shanghai"}),
        ("上次去厦门玩了5天花了8000，这次想去泉州玩3天", {"to": ["Quanzhou"], "days": 3, "budget": None}),
        ("本来想去三亚的，太贵了，改去北海吧", {"to": ["Beihai"]}),
        ("平时在成都上学 想去北京玩4天", {"to": ["Beijing"], "from": "Chengdu"}),
        ("想去开封，大同小异的古镇就不去了，两天", {"to": ["Kaifeng"]}),
        ("Hi, I'm Austin, planning 3 days in Munich", {"to": ["Munich"]}),
        ("去上海还是杭州好？三天", {"asks": "which_of"}),
        ("Rome or Athens, 4 days", {"asks": "which_of"}),
        ("Florence for 4 days, actually make that 5", {"days": 5}),
        ("在7天酒店住，去郑州玩两天半", {"days": 3}),
        ("去重庆三天，预算3000，哦不对，是5000", {"budget": (5000, "CNY")}),
        ("巴黎3天 俩人 预算一万人民币", {"travellers": 2, "budget": (10000, "CNY")}),
        ("去苏州两天 预算一千五一个人 四个人", {"travellers": 4, "budget": (6000, "CNY")}),
        ("两对夫妻去成都，每对预算八千", {"travellers": 4, "budget": (16000, "CNY")}),
        ("三男两女去成都", {"travellers": 5}),
        ("72 hours in Hong Kong, HK$5000", {"days": 3, "budget": (5000, "HKD")}),
        ("成都两天，一点辣都碰不了", {"diet": ["no_spicy"], "interests": []}),
        ("成都两天，我不是不能吃辣", {"diet": []}),
        ("成都两天 花生过敏", {"allergies": ["花生"]}),
        ("Paris, no churches except Sainte-Chapelle", {"avoid": ["temple"], "must_see": ["Sainte-Chapelle"]}),
        ("Paris 2 days by bike", {"unread": ["bike"]}),
        ("Paris 4 days 2 people 500", {"budget": (500, "EUR")}),
    ],
)
def test_reading(message, expected):
    reads(message, **expected)
