"""Cuts text as people write it into lines: Markdown, forum tags, e-mails, emoji and arrows."""

import re
import unicodedata
from collections.abc import Iterator
from html import unescape
from itertools import groupby

from tripwright.trip.errors import InputError
from tripwright.trip.importing.markers import marker_in
from tripwright.trip.importing.outline import Style, TextLine
from tripwright.trip.importing.tables import table_lines

MOST_LINES, LONGEST_PARAGRAPH = 10_000, 4000
_SYMBOL = "[\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff\u2300-\u23ff\u25a0-\u25ff][\ufe0f\u200d]*"
_CIRCLED = {ord(first) + n: f" {n + 1}) " for first in "①❶➀➊" for n in range(10)}
_SPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        (r"(?i)((?:day|d|第) ?) (\d+)\) ", r"\1\2 "),  # Day❶
        (r"^ (\d+\) )", r"\1"),
        (r"^([#* ]*)\d\ufe0f?\u20e3", r"\1"),
        (r"[\ufe0f\u20e3\u2800\u200b]|\\(?=\W)", ""),
        (r"!\[[^]]{0,300}\]{1,2}(?:\([^)]{0,999}\))?", ""),
        (r"~~[^~]{1,200}~~|%%[^%]{1,200}%%|<(?:s|del)>[^<]{0,200}", ""),
        (r"\[[^][]{0,20}\]\[\d+\] *$|^\[\d+\]: .*|\[\^?\d+\]|\[[^][]{1,5}R\]", ""),
        (r"(?<=\])\([^)]{0,999}\)|https?://[!-~]+", ""),
        (r"(?i)\[\*\]", "- "),
        (r"(?i)</?(?:b|strong|em)>|\[/?b\]", "**"),
        (r"(?i)\[/?(?:[ui]|list|size|color|url)(?:=[^]]{0,99})?\]|</?[a-z]{1,8}(?: [^<>]{0,200})?/?>", ""),
        (r"(?i)\bno\. ?\d\d?: ", ""),
        (r"(?<=\S )#[^\s#]+|^#[^\s#]+(?: ?#[^\s#]*)+", ""),
        (r"-{1,2}>|=>|(?<=\S) ?>{1,3} ?(?=[^\s\d])|[➡➜➔➝➞⇒⟶🔜👉➕]", " → "),
        (r"\.{3,}|…+", ", "),
        (r"[│├└─┃]", " "),
    )
]
_MARKED = re.compile(
    r"\*{1,3}([^*]{2,60})\*{1,3}|\[\[?([^][]{2,60})\]\]?|[【《「]([^】》」]{2,40})[】》」]|==([^=]{2,60})=="
)
_ASIDE = re.compile(r"[\s*+-]*(?:[↓❌🚫🙅⛔💡⚠❗🏨🛏🎒☔※△▲]|\[quote)")
_BULLET = re.compile(
    rf"(?:[-*•·+](?![*\d])|\(?\d\d?[.)、](?!\d)|\(?[一二三四五六七八九十][.)、]|\[[ xX]\]|{_SYMBOL}| )+"
)
_RULE = re.compile(r"[-=_*.~— ]*")
_SENTENCE_END = re.compile(
    r"(?<=[。!?])|(?<=[^A-Z.]\.)(?<!\b[SsM]t\.)(?<!\b[DM]r\.)(?<!\bMrs\.)(?<!\bvs\.)(?<!\bSta\.)(?<!\b[ap]\.m\.)"
    r"(?<!\b(?i:Jan|Feb|Mar|Apr|Aug|Sep|Oct|Nov|Dec|Mon|Tue|Wed|Thu|Fri|Sat|Sun)\.) +"
)


def read_lines(text: str) -> list[TextLine]:
    if len(raw := text.splitlines()) > MOST_LINES:
        raise InputError(f"An itinerary may have {MOST_LINES:,} lines; this one has {len(raw):,}.")
    quoted = [TextLine(line.strip("> *")) for line in raw if line.startswith(">")]
    if 2 * len(quoted) > len(raw) or sum(bool(marker_in(each)) for each in quoted[:200]) > 1:  # the days are quoted
        raw = [line.lstrip("> ").rstrip("< ") if line.startswith(">") else line for line in raw]
    lines, is_first = list[TextLine](), True
    for is_table, group in groupby(map(_tidied, raw), lambda line: line.count("|") > 1 or line.strip().count("\t") > 1):
        rows = list(group)
        if is_table and rows[1:] and (cells := table_lines([_cells(row) for row in rows if row.strip("|-: ")])):
            lines += cells
            continue
        for row in _unwrapped(rows):
            found = [] if _RULE.fullmatch(row) else list(_read(row, is_first=is_first))
            lines += found
            is_first = not found
    return lines


def _tidied(line: str) -> str:
    line = unicodedata.normalize("NFKC", unescape(line[:LONGEST_PARAGRAPH]).translate(_CIRCLED))
    line = re.sub(r"(?i)<br ?/?>", " ; ", line)
    line = re.sub(r"^[│ ]*[├└]─+ ?", lambda branch: " " * (len(branch[0]) - 2) + "- ", line)
    for pattern, spelling in _SPELLINGS:
        line = pattern.sub(spelling, line)
    return line.rstrip()


def tidied_cell(cell: str) -> str:
    return "\n".join(_plain(_tidied(line)) for line in cell.splitlines())


def _cells(row: str) -> list[str]:
    cells = row.strip().removeprefix("|").removesuffix("|").split("|") if row.count("|") > 1 else row.split("\t")
    return [_plain(cell) for cell in cells]


def _unwrapped(rows: list[str]) -> Iterator[str]:
    """An e-mail breaks its paragraphs at the margin."""
    held, last = "", ""
    for row in rows:
        is_cut = 58 <= len(last) <= 82 and last.isascii() and last[-1] not in ".!?:)*" and last[0] not in "#-*"
        first = row.strip()[:1]
        runs_on = len(last) > 64 and len(row) > 25 and not last.lstrip()[:1].isdigit()
        is_rest = first.islower() or (first.isalpha() and runs_on)
        if is_cut and is_rest and len(held) < LONGEST_PARAGRAPH:
            held += " " + row.strip()
        else:
            yield from [held] if last or held else ()
            held = row or " "
        last = row
    yield held


def _plain(words: str) -> str:
    words = re.sub(r"(?<=[\dA-Za-z])[】\]」](?=[\dA-Za-z])", " ", words)
    words = re.sub(r"[*_`\[\]【】《》「」]|==+", "", re.sub(f"(?:{_SYMBOL})+", " | ", words))
    return re.sub(r"\s+", " ", words).strip(" |=")


def _read(row: str, *, is_first: bool) -> Iterator[TextLine]:
    words = row.lstrip()
    indent = len(row[: len(row) - len(words)].expandtabs(4))
    marked = tuple(_plain(next(filter(None, found))) for found in _MARKED.findall(words))
    if heading := re.match(r"(#{1,6}) |(?=(\*{1,2}|==+ )[^*]{1,90}(?:\*{1,2}| ==+):?$)", words):
        title = _plain(re.sub(r"^(?:0\d |\d\d?[.、)] ?(?!\d))", "", words[heading.end() :].lstrip("*")))
        yield TextLine(title, "heading", len(heading[1]) if heading[1] else 7, marked, is_first)
        return
    bullet = _BULLET.match(words)
    style: Style = "aside" if words[0] == ">" or _ASIDE.match(words) else "item" if bullet else "prose"
    sentences = filter(None, map(str.strip, _SENTENCE_END.split(_plain(words[bullet.end() if bullet else 0 :]))))
    for number, sentence in enumerate(sentences):
        yield TextLine(sentence, style, indent, marked, is_first and not number, goes_on=bool(number))
