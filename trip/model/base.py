"""What the product's types are made from."""

from datetime import time
from typing import Annotated

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    SerializerFunctionWrapHandler,
    WithJsonSchema,
    model_serializer,
)

# JSON Schema's own "time" demands an offset, and strict clients hold a result to that.
LocalTime = Annotated[
    time,
    AfterValidator(lambda clock: clock.replace(tzinfo=None)),
    WithJsonSchema({"type": "string", "examples": ["09:30:00"]}),
]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Tagged(Frozen):
    """A member of a union. Its first field says which, and is written even where defaults are left out."""

    @model_serializer(mode="wrap")
    def _with_tag(self, write: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]  # a type would replace the schema
        tag, value = next(iter(self))
        return {tag: value, **write(self)}
