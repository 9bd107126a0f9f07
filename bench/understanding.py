"""The same conversations with a real model and with none.

uv run python bench/understanding.py OUTSIDE_DATA [--cases 40], with the model set in the environment
"""

import argparse
import json
import os
import runpy
import tempfile
from collections import Counter
from pathlib import Path

from tripwright import Planner

KINDS = ("right", "declined", "wrong")


class LastTurnOnly:
    """Only the judged message goes to the model, since a call can take a minute."""

    def __init__(self, plain: Planner, thinking: Planner, last: str) -> None:
        self.plain, self.thinking, self.last = plain, thinking, last

    def ask(self, text: str, thread: str | None):
        return (self.thinking if text == self.last else self.plain).ask(text, thread=thread)


def main(outside: Path, count: int) -> None:
    judge = runpy.run_path(str(outside / "judge/conversations.py"))
    cases = [json.loads(line) for line in judge["CASES"].read_text("utf-8").splitlines()]
    model, totals = os.environ.pop("TRIPWRIGHT_MODEL"), {"no model": Counter(), "the model": Counter()}
    with tempfile.TemporaryDirectory() as home:
        settings = {"offline": True, "today": judge["TODAY"], "home": Path(home)}
        # One call a turn is the reading. The ranking of sights is not what is measured.
        with (
            Planner(**settings) as plain,
            Planner(**settings, model=model, model_timeout=900, max_model_calls=1) as thinking,
        ):
            for case in cases[:: len(cases) // count][:count]:
                pair = [
                    judge["outcome"](case, each)[0]
                    for each in (plain, LastTurnOnly(plain, thinking, case["turns"][-1]))
                ]
                for total, outcome in zip(totals.values(), pair, strict=True):
                    total[outcome] += 1
                print(case["kind"], *pair, flush=True)
    for name, total in totals.items():
        print(f"With {name}:", ", ".join(f"{total[kind]} {kind}" for kind in KINDS))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("outside", type=Path)
    parser.add_argument("--cases", type=int, default=40)
    args = parser.parse_args()
    main(args.outside, args.cases)
