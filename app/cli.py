"""The command line."""

import gc
import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tripwright.guide_commands import guide_commands
from tripwright.trip.errors import InputError, TripwrightError
from tripwright.trip.messages import check_message

if TYPE_CHECKING:
    from tripwright.nodes.result import Result

EXIT_STATUS = {"planned": 0, "answered": 0, "failed": 1, "needs_input": 3, "infeasible": 4}
WRONG_USAGE = 2
COMMANDS = ("ask", "doctor", "guide")
OUT_FORMATS = (".md", ".json")

app = typer.Typer(
    help='Plan a trip from one sentence: tripwright "3 days in Paris from 14 July, 900 euros"',
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(guide_commands, name="guide")


@app.command("ask", no_args_is_help=True)
def turn(
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="The request, in Chinese or English.")],
    json: Annotated[bool, typer.Option("--json", help="Print the result as JSON, and nothing else.")] = False,
    thread: Annotated[str | None, typer.Option(metavar="ID", help="Go on with this thread.")] = None,
    user: Annotated[str, typer.Option(metavar="ID", help="Whose thread it is.")] = "local",
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Also save the result, as .md or .json.")] = None,
    mode: Annotated[str | None, typer.Option(metavar="NAME", help="auto, static, plan, react or rewoo.")] = None,
    today: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="Fix today's date.")] = None,
    offline: Annotated[bool, typer.Option("--offline", help="Let nothing leave this machine.")] = False,
    guides: Annotated[Path | None, typer.Option(metavar="FOLDER", help="A folder of your own guides.")] = None,
) -> None:
    """Plan a trip from one sentence, such as "3 days in Paris from 14 July, 900 euros".

    The word "ask" can be left out.
    """
    message = check_message(" ".join(text))
    if out and out.suffix.lower() not in OUT_FORMATS:
        raise InputError(f"--out takes a {' or '.join(OUT_FORMATS)} file, not {out.name}.")
    if out and not out.parent.is_dir():
        raise InputError(f"--out: the folder {out.parent} does not exist.")

    # Imported late, so that a usage error is quick. Imports make many objects and no garbage.
    gc.disable()
    from tripwright import terminal
    from tripwright.planner import Planner

    gc.freeze()
    gc.enable()
    with Planner(mode=mode, today=today, offline=offline or None, guides=guides) as planner:
        result = terminal.follow(planner.stream(message, thread=thread, user=user))
    if json:
        print(result.model_dump_json(indent=2))
    else:
        terminal.show(result)
    if out:
        _save(result, out)
    raise typer.Exit(EXIT_STATUS[result.status])


@app.command()
def doctor(offline: Annotated[bool, typer.Option("--offline", help="Let nothing leave this machine.")] = False) -> None:
    """Say what is set up, and what answers."""
    from tripwright.doctor import examine

    raise typer.Exit(0 if examine(offline=offline or None) else 1)


def _save(result: "Result", out: Path) -> None:
    """A question or a failure does not overwrite a plan that was saved before."""
    as_json = out.suffix.lower() == ".json"
    if not result.itinerary and not as_json:
        print(f"There is no plan, so {out} was not written.", file=sys.stderr)
        return
    try:
        out.write_text((result.model_dump_json(indent=2) if as_json else result.reply) + "\n", "utf-8")
    except OSError as error:
        raise InputError(f"--out: {out} cannot be written: {error.strerror}.") from None


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe's default encoding may lack Chinese
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    arguments = sys.argv[1:] or ["--help"]
    try:
        app(arguments if arguments[0] in (*COMMANDS, "--help") else ["ask", *arguments], prog_name="tripwright")
    except TripwrightError as error:
        print(f"tripwright: {error}", file=sys.stderr)
        sys.exit(WRONG_USAGE)
