"""Rewrites the times in a text, such as 上午九时 or 5.30pm, as 09:00 and 17:30."""

import re
from collections.abc import Iterable

_AM, _PM = r"上午|早上|早晨|清晨|凌晨|a\.?m\.?", r"中午|下午|傍晚|晚上|晚间|p\.?m\.?"
_NUMERAL = re.compile("(?<![周期])[一二两三四五六七八九十]{1,3}(?=[时点分月])")
_WORDS = {"noon": "12:00pm", "midnight": "24:00"}


def _clock(n: int) -> str:
    return (
        rf"(?:(?P<before{n}>(?<![a-z])(?:{_AM}|{_PM})) ?)?(?<!\d)(?<!\d[:.])(?P<hour{n}>\d\d?)"
        rf"(?P<mark{n}> ?: ?(?P<minute{n}>\d\d)|\.(?P<dotted{n}>\d\d)"
        rf"| ?[点时](?!间) ?(?:(?P<said{n}>\d\d?) ?分?|(?P<half{n}>半))?)?"
        rf"(?!\d)(?: ?(?P<after{n}>{_AM}|{_PM})(?![a-z])(?! ?\d\d?[:点时]))?"
    )


_TIMES = re.compile(rf"{_clock(0)}(?:(?:开放|起)? ?(?:-|至|到|to) ?(?:次日)?{_clock(1)}止?)?")


def with_clocks(text: str) -> str:
    """`text` is in lower case and simplified. Raises ValueError for a time that is none, or could be two."""
    text = _NUMERAL.sub(lambda number: _figure(number[0]), text)
    return _TIMES.sub(_rewritten, re.sub(r"\b(?:noon|midnight)\b", lambda word: _WORDS[word[0]], text))


def _rewritten(found: re.Match[str]) -> str:
    ends = [n for n in (0, 1) if found[f"hour{n}"]]
    halves = [found[f"before{n}"] or found[f"after{n}"] for n in ends]
    if not any(halves) and not any(found[f"mark{n}"] for n in ends):  # a date, a count or a floor
        return found[0]
    minutes = [_minute(found, n, half) for n, half in zip(ends, halves, strict=True)]
    if minutes[1:]:
        opens, closes = minutes
        if not halves[0] and found["after1"] and opens + 720 < closes:  # 6-11pm
            opens += 720
        if closes < opens and not halves[1] and halves[0] and closes + 720 > opens:  # 下午1时至5时
            closes += 720
        if closes < opens < 720 and closes > 180 and not halves[1]:
            raise ValueError("9:00-5:00 may end in the afternoon, or before dawn")
        minutes = [opens, 1440 if closes == 0 or (closes == 720 <= opens) else closes]
    return clock_span(minutes)


def clock_span(minutes: Iterable[int]) -> str:
    return "-".join("{:02}:{:02}".format(*divmod(minute, 60)) for minute in minutes)


def _minute(found: re.Match[str], n: int, half: str | None) -> int:
    hour = int(found[f"hour{n}"])
    minute = int(found[f"minute{n}"] or found[f"dotted{n}"] or found[f"said{n}"] or 30 * bool(found[f"half{n}"]))
    if half and hour <= 12 and not (half == "中午" and hour > 10):
        is_midnight = hour == 12 and half.startswith("晚")
        hour = 24 if is_midnight else hour % 12 + 12 * bool(re.fullmatch(_PM, half) or (hour, half) == (12, "上午"))
    if minute > 59 or hour * 60 + minute > 1440:
        raise ValueError(found[0])
    return hour * 60 + minute


def _figure(numeral: str) -> str:
    import cn2an  # slow to import, and a plan from a guide needs none of this

    return str(int(cn2an.cn2an(numeral, "normal")))
