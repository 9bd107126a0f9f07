"""All that the handler of a clause works with."""

import re

from tripwright.trip.model.money import Money
from tripwright.trip.reading.clauses import Clause, Value
from tripwright.trip.reading.recognisers.amounts import rates_of, sum_of
from tripwright.trip.reading.resolving.dating import Dating
from tripwright.trip.reading.resolving.naming import Naming


class Resolver(Naming, Dating):
    def sums(self, clause: Clause, role: str) -> list[Value]:
        """Less the words such as "each" that were quoted apart from their sum."""
        values = clause.all(role)
        return [value for value in values if self.read(value, sum_of)] or values

    def money(self, clause: Clause, value: Value) -> tuple[Money, set[str]]:
        """A sum, and what it is for each of. Those words may stand outside the quote, but not past a comma."""
        said = self.need(value, sum_of)
        assert said, "a value that cannot be read has raised"
        words, start = clause.words, clause.words.find(value.words)
        others = [
            each.words
            for each in clause.values
            if each is not value and each.role != "nights" and re.search(r"\d", each.words)
        ]
        before, after = (words[:start], words[start + len(value.words) :]) if start >= 0 else ("", "")
        cuts = "|".join(
            [r"[,;。.!?\n]|\b(?:includ|with|plus|and|but)|包?[含括]", *map(re.escape, filter(None, others))]
        )
        around = re.split(cuts, before)[-1][-12:] + value.words + re.split(cuts, after)[0][:24]
        is_yen = said.symbol == "¥" and self.text.language == "en" and self.local_currency == "JPY"
        is_each = self.quoted(re.split(cuts, before)[-1]).has("money.we_each")
        rates = rates_of(self.quoted(around)) | ({"person"} if is_each else set())
        return Money(amount=said.amount, currency="JPY" if is_yen else said.currency), rates

    @property
    def local_currency(self) -> str | None:
        return self.trip.destinations[0].currency if self.trip.destinations else None
