"""The command line."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tripwright.cli.guides import guide_commands
from tripwright.cli.saved import UserOption, memory, trips
from tripwright.exports import check_target, save
from tripwright.trip.errors import TripwrightError
from tripwright.trip.messages import LOCAL_USER, LONGEST_PASTE, check_message

if TYPE_CHECKING:
    from tripwright.engine import Asked

EXIT_STATUS = {"planned": 0, "answered": 0, "failed": 1, "needs_input": 3, "infeasible": 4}
WRONG_USAGE = 2
COMMANDS = ("ask", "backup", "restore", "chat", "check", "doctor", "guide", "import", "mcp", "memory", "serve", "trips")

ItineraryFile = Annotated[Path, typer.Argument(metavar="FILE", help="Text, Markdown, CSV, Excel, a calendar or JSON.")]
CityOption = Annotated[str | None, typer.Option(metavar="NAME", help="If the file does not tell.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON, and nothing else.")]
OutOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Save it too: .html, .ics, .gpx, .kml, .md or .json.")
]
ThreadOption = Annotated[str | None, typer.Option(metavar="ID", help="Go on with this thread.")]
ModeOption = Annotated[str | None, typer.Option(metavar="NAME", help="auto, static, plan, react or rewoo.")]
TodayOption = Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="Fix today's date.")]
OfflineOption = Annotated[bool, typer.Option("--offline", help="Let nothing leave this machine.")]
GuidesOption = Annotated[Path | None, typer.Option(metavar="FOLDER", help="A folder of your own guides.")]

app = typer.Typer(
    help='Plan a trip from one sentence: tripwright "3 days in Paris from 14 July, 900 euros"',
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(guide_commands, name="guide")
app.add_typer(trips, name="trips")
app.add_typer(memory, name="memory")


@app.command("ask", no_args_is_help=True)
def turn(
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="The request, in Chinese or English.")],
    json: JsonOption = False,
    thread: ThreadOption = None,
    user: UserOption = LOCAL_USER,
    out: OutOption = None,
    mode: ModeOption = None,
    today: TodayOption = None,
    offline: OfflineOption = False,
    guides: GuidesOption = None,
) -> None:
    """Plan a trip from one sentence, such as "3 days in Paris from 14 July, 900 euros".

    The word "ask" can be left out.
    """
    message = check_message(" ".join(text), LONGEST_PASTE)
    settings = {"mode": mode, "today": today, "offline": offline or None, "guides": guides}
    _take_turn(lambda: message, thread, user, out, settings, json=json)


@app.command("import")
def import_trip(
    file: ItineraryFile,
    city: CityOption = None,
    json: JsonOption = False,
    thread: ThreadOption = None,
    user: UserOption = LOCAL_USER,
    out: OutOption = None,
    mode: ModeOption = None,
    today: TodayOption = None,
    offline: OfflineOption = False,
    guides: GuidesOption = None,
) -> None:
    """Make a trip of anyone's itinerary, and mend what cannot be followed."""

    def message() -> "Asked":
        from tripwright.engine import as_import
        from tripwright.tools.lookup.itinerary_files import text_of

        return as_import(text_of(file), city)

    settings = {"mode": mode, "today": today, "offline": offline or None, "guides": guides}
    _take_turn(message, thread, user, out, settings, json=json)


def _take_turn(
    message: Callable[[], "Asked"],
    thread: str | None,
    user: str,
    out: Path | None,
    settings: dict[str, Any],
    *,
    json: bool,
) -> None:
    if out:
        check_target(out)

    # Imported late, so that a usage error is quick. Imports make many objects and no garbage.
    gc.disable()
    from tripwright.cli import terminal
    from tripwright.planner import Planner

    gc.freeze()
    gc.set_threshold(100_000)  # and one turn makes little
    gc.enable()
    with Planner(**settings) as planner:
        result = terminal.follow(planner.stream(message(), thread=thread, user=user))
        if json:
            print(result.model_dump_json(indent=2))
        else:
            terminal.show(result)
        if out:
            save(result, out, planner)
    raise typer.Exit(EXIT_STATUS[result.status])


@app.command()
def chat(
    thread: ThreadOption = None,
    user: UserOption = LOCAL_USER,
    mode: ModeOption = None,
    today: TodayOption = None,
    offline: OfflineOption = False,
    guides: GuidesOption = None,
) -> None:
    """Plan, change and ask in a conversation."""
    from tripwright.cli.chat import chat
    from tripwright.planner import Planner
    from tripwright.tools.settings import load_settings

    history = load_settings().home / "history" / user.encode(errors="replace").hex()[:200]
    with Planner(mode=mode, today=today, offline=offline or None, guides=guides) as planner:
        chat(planner, thread, user, history)


@app.command()
def serve(
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free one.")] = 8000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Any but loopback needs a token.")] = "127.0.0.1",
    mode: ModeOption = None,
    today: TodayOption = None,
    offline: OfflineOption = False,
    guides: GuidesOption = None,
) -> None:
    """Serve the web page, the HTTP API, MCP and A2A."""
    from tripwright.serving.server import serve
    from tripwright.tools.settings import load_settings

    serve(load_settings(mode=mode, today=today, offline=offline or None, guides=guides), host, port)


@app.command()
def mcp(
    user: UserOption = LOCAL_USER,
    mode: ModeOption = None,
    today: TodayOption = None,
    offline: OfflineOption = False,
    guides: GuidesOption = None,
) -> None:
    """Be an MCP server on standard input and output."""
    from tripwright.serving.mcp_server import serve_stdio
    from tripwright.tools.settings import load_settings

    serve_stdio(load_settings(mode=mode, today=today, offline=offline or None, guides=guides), user)


@app.command()
def check(
    file: ItineraryFile,
    city: CityOption = None,
    json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
    today: TodayOption = None,
    offline: OfflineOption = False,
    guides: GuidesOption = None,
) -> None:
    """Check anyone's itinerary for closed doors, impossible legs and wrong sums."""
    from tripwright.tools.lookup.itineraries import audit_file
    from tripwright.tools.settings import load_settings
    from tripwright.trip.wording.markdown import unescape

    found = audit_file(file, city, load_settings(today=today, offline=offline or None, guides=guides))
    print(found.model_dump_json(indent=2) if json else unescape(found.reply))
    raise typer.Exit(0 if found.ok else 1)


@app.command()
def backup(file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Save every user's trips, conversations and memory to one file."""
    from tripwright.planner import Planner

    with Planner() as planner:
        print(f"Saved to {file}. Threads: {planner.backup(file)}.")


@app.command()
def restore(file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Add what a backup holds to the home folder, or to the database if database_url is set."""
    from tripwright.planner import Planner

    with Planner() as planner:
        print("Threads restored: {}. Left as they were, since they exist: {}.".format(*planner.restore(file)))


@app.command()
def doctor(offline: OfflineOption = False) -> None:
    """Say what is set up, and what answers."""
    from tripwright.cli.doctor import examine

    raise typer.Exit(0 if examine(offline=offline or None) else 1)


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


def run() -> None:
    """`main`, as a process of its own."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the reader's matrices are too small to share out
    status: list[int] = []

    @atexit.register  # first, so that it runs last
    def leave() -> None:
        """Python would take a tenth of a second more to free every module."""
        if status:
            for stream in (each for each in (sys.stdout, sys.stderr) if not each.closed):
                stream.flush()
            os._exit(*status)

    try:
        main()
    except SystemExit as ended:
        status += [ended.code] if isinstance(ended.code, int) else []
        raise
