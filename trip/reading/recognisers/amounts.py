"""Sums of money."""

from collections.abc import Iterator
from typing import NamedTuple

from tripwright.trip.reading.recognisers.numbers import number
from tripwright.trip.reading.text import Claim, Text, longest

LEAST_BARE_AMOUNT = 20  # a smaller number with no currency counts something else


class Sum(NamedTuple):
    amount: float
    currency: str | None
    symbol: str | None


def read_amounts(text: Text, least: float = LEAST_BARE_AMOUNT) -> Iterator[Claim]:
    lexicon = text.lexicon
    for match in text.find("money.patterns"):
        start, end = match.start(), match.start() + len(match[0].rstrip())
        symbol = match["after"] or match["before"]
        amount = number(match["amount"].strip(), lexicon)
        if amount is not None and (symbol or (amount >= least and not (least and text.after("money.counted", end)))):
            code = symbol and lexicon.word("currency", symbol, lexicon.word("currency", symbol[1:]))
            yield Claim("money", Sum(amount, code or None, symbol), start, end)


def sum_of(text: Text) -> Sum | None:
    sums: list[Sum] = [claim.value for claim in longest(read_amounts(text, least=0))]
    return max(sums, key=lambda each: (bool(each.symbol), each.amount), default=None)


def rates_of(text: Text) -> set[str]:
    """What a sum is for each of."""
    return {rate for rate in ("night", "meal", "person", "couple", "day") if text.has(f"money.{rate}")}
