"""Saves a result as a file, in the format that the file's name asks for."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from tripwright.trip.errors import InputError

if TYPE_CHECKING:
    from tripwright.nodes.result import Result

FORMATS = (".md", ".json")


def check_target(out: Path) -> None:
    if out.suffix.lower() not in FORMATS:
        raise InputError(f"A plan is saved as a {' or '.join(FORMATS)} file, not {out.name}.")
    if not out.parent.is_dir():
        raise InputError(f"The folder {out.parent} does not exist.")


def save(result: "Result", out: Path) -> None:
    """A question or a failure does not overwrite a plan that was saved before."""
    as_json = out.suffix.lower() == ".json"
    if result.status != "planned" and not as_json:
        print(f"There is no new plan, so {out} was not written.", file=sys.stderr)
        return
    try:
        out.write_text((result.model_dump_json(indent=2) if as_json else result.reply) + "\n", "utf-8")
    except OSError as error:
        raise InputError(f"{out} cannot be written: {error.strerror}.") from None
