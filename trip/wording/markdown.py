"""Sets a page as Markdown that also reads well as plain text."""

import re
from collections.abc import Iterable, Iterator

from tripwright.trip.wording.page import Page, Row

_MARKUP = re.compile(r"[\\`*\[\]<>|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[#+=-]")


def escape(text: str) -> str:
    """Names and notes come from users and guides, and must stay text."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def unescape(markdown: str) -> str:
    return re.sub(r"\\(.)", r"\1", markdown)


def paragraphs(lines: Iterable[str]) -> str:
    return "\n\n".join(map(escape, lines))


def prose(text: str) -> str:
    """A model's answer keeps its lists and emphasis, but can hold no HTML, image or disguised link."""
    return re.sub(r"[\\<>\[\]]", r"\\\g<0>", text)


def render(page: Page) -> str:
    return "\n\n".join(_blocks(page))


def _blocks(page: Page) -> Iterator[str]:
    yield f"# {escape(page.title)}"
    yield escape(page.summary)
    if page.warnings:
        yield "\n".join(f"- ⚠ {escape(warning)}" for warning in page.warnings)
    for day in page.days:
        yield f"## {escape(day.title)}"
        yield escape(day.weather)
        yield "\n".join(map(_row, day.rows))
    yield f"## {page.costs_title}"
    yield "\n".join(f"- {part} {amount}" for part, amount in page.costs)
    yield page.costs_note
    for title, lines in page.sections:
        yield f"## {title}"
        yield "\n".join(f"- {escape(line)}" for line in lines)


def _row(row: Row) -> str:
    title = f"**{escape(row.title)}**" if row.kind == "sight" else escape(row.title)
    line = " · ".join(filter(None, [f"- {row.time or '↓'} {title}", row.cost]))
    return f"{line}  \n  {escape(row.detail)}" if row.detail else line
