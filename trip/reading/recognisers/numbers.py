"""Numbers as people write them: 3k, 1.500,00, twenty-two, 两千五, 1.5万."""

import re

from tripwright.trip.model.names import HAN
from tripwright.trip.reading.lexicon import Lexicon
from tripwright.trip.reading.text import Claim, Text, longest

_FIGURE = re.compile(r"(\d{1,3}(?:[,. ]\d{3})+(?!\d)|\d+)(?:[.,](\d{1,2}))?")
_ROUGHLY = re.compile(r"^[一二两三四五六七八](?=[二两三四五六七八九](?:$|[十百千万]))")  # 三四天 is "3 or 4"


def number(words: str, lexicon: Lexicon) -> float | None:
    if (known := lexicon.word("numbers", words)) is not None:
        return float(known)
    words = (
        re.sub(r"(?<=\d) ?k(?=\d|$)", "千", re.sub(r"(?<=\d) ?w", "万", words)) if "zh" in lexicon.languages else words
    )
    return _chinese(words) if HAN.search(words) else _western(words, lexicon)


def whole(words: str | None, lexicon: Lexicon) -> int | None:
    value = number(words, lexicon) if words else None
    return None if value is None else int(value)


def counts_of(text: Text) -> list[int]:
    found = longest(
        Claim("count", whole(match["count"], text.lexicon), *match.span()) for match in text.find("numbers.count")
    )
    return [claim.value for claim in found if claim.value is not None]


def count_of(text: Text) -> int | None:
    """Of "two or three", the larger."""
    return max(counts_of(text), default=None)


def nth_of(text: Text) -> int | None:
    """1 for the first, and -1 for the last."""
    return next(iter([*text.meanings("nth_word"), *counts_of(text)]), None)


def _chinese(words: str) -> float | None:
    import cn2an  # slow to import, and most requests hold only digits or a single numeral

    try:
        return float(cn2an.cn2an(_ROUGHLY.sub("", re.sub("[, ]", "", words)), "smart"))
    except (ValueError, KeyError, IndexError):
        return None


def _western(words: str, lexicon: Lexicon) -> float:
    total = part = 0.0
    if figure := _FIGURE.match(words):
        part = float(re.sub(r"\D", "", figure[1]) + "." + (figure[2] or "0"))
    for word in re.findall("[a-z]+", re.sub("a half|half a", "half", words)):
        if scale := lexicon.word("scales", word):
            total, part = (total + part * scale, 0) if scale >= 1000 else (total, part * scale)
        elif word in ("couple", "dozen"):
            part = lexicon.word("numbers", word)
        else:
            part += 0.5 if word == "half" else lexicon.word("numbers", word, 0)
    return total + part
