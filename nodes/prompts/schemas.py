"""The JSON that the model is asked for. Extra keys are ignored, and one bad entry does not spoil a list."""

from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, OnErrorOmit

from tripwright.trip.reading.clauses import LABELS, ROLES, Clause, Value

T = TypeVar("T")
Lenient = Annotated[list[OnErrorOmit[T]], BeforeValidator(lambda entries: [] if entries is None else entries)]


class Schema(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)


def _demanding(*names: str) -> ConfigDict:
    """A small model leaves out whatever the schema lets it, though a reply without these is still read."""
    return ConfigDict(json_schema_extra={"required": list(names)})


class QuotedValue(Schema):
    role: Annotated[str, Field(json_schema_extra={"enum": list(LABELS["roles"])})]
    words: str
    means: Annotated[str, BeforeValidator(lambda words: words or "")] = ""


class QuotedClause(Schema):
    model_config = _demanding("words", "act", "values")

    words: str
    act: Annotated[str, Field(json_schema_extra={"enum": list(ROLES)})]
    values: Lenient[QuotedValue] = []


class Extracted(Schema):
    clauses: Lenient[QuotedClause]

    @property
    def known_clauses(self) -> list[Clause]:
        return [
            Clause(
                act=c.act,
                words=c.words,
                values=tuple(Value(role=v.role, words=v.words, means=v.means[:200] or None) for v in c.values),
            )
            for c in self.clauses
            if c.act in ROLES
        ]

    @property
    def is_for_the_planner(self) -> bool:
        return any(clause.act not in ("story", "cannot", "ask_other") for clause in self.known_clauses)


class Routing(Extracted):
    model_config = _demanding("clauses", "route")

    clauses: Lenient[QuotedClause] = []
    route: Literal["trip", "answer", "react", "rewoo"]
    answer: str | None = None

    @property
    def is_for_the_planner(self) -> bool:
        return self.route == "trip"


class PlannedStep(Schema):
    expert: str
    reason: str = ""


class Steps(Schema):
    steps: Lenient[PlannedStep]
    answer: str | None = None


class Pick(Schema):
    id: str
    tip: str | None = None


class Ranking(Schema):
    ranking: Lenient[Pick]


class DayAdvice(Schema):
    date: str
    advice: str


class Advice(Schema):
    days: Lenient[DayAdvice]


class Proposed(Schema):
    sights: Lenient[str]
