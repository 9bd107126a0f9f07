"""Reads a table as a spreadsheet program saves it."""

import csv
import re
import unicodedata
from collections.abc import Collection, Iterator
from io import StringIO
from pathlib import Path

from tripwright.tools.text_files import read_text
from tripwright.trip.errors import GuideError

_HEADER_WITHIN = 20  # lines; a title may stand above it
_FIGURE = re.compile(r"(?:[A-Z]{3}|[A-Z]{0,2}[¥$€£])? ?([-+]?[\d.,' ]*\d(?:[eE][-+]?\d+)?) ?(?:[A-Z]{3}|[元円¥$€£])?")
_GROUPED = r"[-+]?[1-9]\d{{0,2}}(?:[{}' ]\d{{3}})+(?:[{}]\d+)?"


class Sheet:
    def __init__(self, path: Path, required: Collection[str]) -> None:
        self.path = path
        try:
            self._text = read_text(path)
        except (OSError, UnicodeError) as error:
            raise GuideError(f"{path} cannot be read: {error}") from None
        self._header_line, self._delimiter, self._columns = self._find_header(required)

    def _find_header(self, required: Collection[str]) -> tuple[int, str, list[str]]:
        for number, line in enumerate(self._text.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN]):
            for delimiter in ",;\t|":
                columns = [re.sub(r"[\s-]+", "_", cell.strip(" \"'\xa0").lower()) for cell in line.split(delimiter)]
                if set(required) <= set(columns):
                    if twice := {column for column in columns if column and columns.count(column) > 1}:
                        raise GuideError(f"{self.path} has the column {min(twice)} twice.")
                    return number, delimiter, columns
        raise GuideError(f"{self.path} needs a header row with the columns {', '.join(required)}.")

    def rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's line number and its filled cells."""
        body = self._text.split("\n", self._header_line + 1)[self._header_line + 1 :]
        reader = csv.reader(StringIO("".join(body)), delimiter=self._delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                line, cells = self._header_line + 1 + reader.line_num, [" ".join(cell.split()) for cell in cells]
                if any(cells[len(self._columns) :]):
                    raise GuideError(
                        f"{self.path}, line {line}: more cells than columns. Quote any that hold {self._delimiter!r}."
                    )
                if any(cells):
                    yield line, {column: cell for column, cell in zip(self._columns, cells, strict=False) if cell}
        except csv.Error as error:
            raise GuideError(f"{self.path}, line {self._header_line + 1 + reader.line_num}: {error}.") from None

    def figure(self, cell: str, *, may_group: bool) -> float:
        """Takes ¥50, 1,200.50 and 30,66. Raises ValueError where the marks could mean two things."""
        if not (found := _FIGURE.fullmatch(unicodedata.normalize("NFKC", cell).replace("−", "-").lstrip("'"))):
            raise ValueError(f"{cell!r} is not a number")
        digits = found[1].strip()
        if may_group and self._delimiter == ";" and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits):
            raise ValueError(f"{cell!r} is ambiguous; write it without a thousands mark")
        for group, decimal in (",.", ".,") if may_group else ():
            if re.fullmatch(_GROUPED.format(group, decimal), digits) and not re.fullmatch(r"\d+\.\d{3}", digits):
                return float(re.sub(f"[{group}' ]", "", digits).replace(",", "."))
        try:
            return float(digits.replace(",", "."))
        except ValueError:
            raise ValueError(f"{cell!r} is not a number") from None
