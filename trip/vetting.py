"""Keeps links and figures that a model made up away from the traveller."""

import re
import unicodedata

LONGEST_TIP = 200

_LINK = re.compile(
    r"(?i)(?:[a-z][a-z0-9+.-]{1,15}://|www\.)[^\s<>\"')\]，。）]+"
    r"|\b[a-z0-9][a-z0-9.-]{0,60}\.(?:com|net|org|cn|io|fr|co|info|app|example)\b[!-~]*",
    re.ASCII,
)
_DIGITS = re.compile(r"\d+(?:\.\d+)?")
_SPELLED = re.compile(
    r"[一二两三四五六七八九十百千万]+多?(?:[元块折度]|[点](?=[前后半钟])|分钟|小时|欧|美元)"
    r"|(?i:\b(?:one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|twelve|\w+ty|hundred)[ -]"
    r"(?:euros?|dollars?|yuan|pounds?|minutes?|hours?|degrees?|o'clock|[ap]m)\b)"
)
_PRICE = re.compile(
    r"(?i)[¥$€£] ?(\d[\d,.]*)|(\d[\d,.]*) ?(?:[元块€]|欧|美元|(?:yuan|euros?|dollars?|pounds?|rmb|cny|usd|eur)\b)",
    re.ASCII,
)
_SENTENCE = re.compile(r"(?<=[。！？\n])|(?<=[.!?] )")


def _figures(text: str) -> set[float]:
    plain = re.sub(r"(?<=\d),(?=\d{3})", "", unicodedata.normalize("NFKC", text))
    return {float(figure) for figure in _DIGITS.findall(plain)}


def _known(evidence: str) -> set[float]:
    figures = {figure for figure in _figures(evidence) if figure < 1e15}
    return figures | {round(figure) for figure in figures}


def vetted_tip(tip: str, evidence: str) -> str | None:
    """A tip is dropped whole if it has any link, or a figure that the evidence lacks."""
    tip = " ".join(tip.split())
    sound = not _LINK.search(tip) and not _SPELLED.search(tip) and _figures(tip) <= _known(evidence)
    return tip if sound and 0 < len(tip) <= LONGEST_TIP else None


def vetted_answer(answer: str, evidence: str) -> str:
    """An answer may do its own sums, so it loses only the sentences with a link or a price that the evidence lacks."""
    known = _known(evidence)

    def is_sound(sentence: str) -> bool:
        prices = _figures(" ".join("".join(found) for found in _PRICE.findall(sentence)))
        return prices <= known and all(link.rstrip(".,;") in evidence for link in _LINK.findall(sentence))

    return "".join(filter(is_sound, _SENTENCE.split(answer))).strip()
