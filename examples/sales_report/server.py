"""An MCP server that has nothing to do with travel: it queries sales, charts them, writes a report and mails it."""

import argparse
import hashlib
import json
import os
import smtplib
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from email.message import EmailMessage
from html import escape
from pathlib import Path
from random import Random

from mcp.server.fastmcp import FastMCP
from mcp.types import ToolAnnotations
from pydantic import BaseModel

DATA = Path(os.environ.get("SALES_DATA", Path(__file__).with_name("data")))
# Charts and reports go to the server's own scratch folder, named by their content. Nobody's data changes.
READS = ToolAnnotations(readOnlyHint=True)

server = FastMCP("sales", log_level="ERROR")


class Row(BaseModel):
    day: date
    revenue: float


@server.tool(annotations=READS)
def query_sales(start: date, end: date) -> list[Row]:
    """Revenue for each day from start to end, from the live database."""
    with closing(sqlite3.connect(f"{(DATA / 'sales.db').resolve().as_uri()}?mode=ro", uri=True)) as database:
        query = "SELECT day, SUM(amount) FROM orders WHERE day BETWEEN ? AND ? GROUP BY day ORDER BY day"
        return [Row(day=day, revenue=total) for day, total in database.execute(query, (str(start), str(end)))]


@server.tool(annotations=READS)
def cached_sales(start: date, end: date) -> list[Row]:
    """The same rows from last night's export. It may be stale: use it only if the database fails."""
    rows = map(Row.model_validate, json.loads((DATA / "export.json").read_text()))
    return [row for row in rows if start <= row.day <= end]


@server.tool(annotations=READS)
def draw_chart(rows: list[Row]) -> str:
    """Draw the rows as a bar chart. Gives the chart's file name."""
    if not rows:
        raise ValueError("There are no rows to draw.")
    top = max(row.revenue for row in rows) or 1
    bars = "".join(
        f'<rect x="{60 * n + 10}" y="{180 - (height := 150 * row.revenue / top):.0f}" width="44" height="{height:.0f}"'
        f' fill="#2a7f9e"/><text x="{60 * n + 32}" y="{174 - height:.0f}">{row.revenue:,.0f}</text>'
        f'<text x="{60 * n + 32}" y="196">{row.day:%m-%d}</text>'
        for n, row in enumerate(rows)
    )
    style = 'font-family="sans-serif" font-size="12" text-anchor="middle"'
    return _save(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{60 * len(rows) + 4}" height="204" {style}>{bars}</svg>', "svg"
    )


@server.tool(annotations=READS)
def write_report(title: str, rows: list[Row], chart: str) -> dict[str, str | float]:
    """Write an HTML report with the total, the best day and the chart. Gives `file`, `total` and `best_day`."""
    total, best = round(sum(row.revenue for row in rows), 2), max(rows, key=lambda row: row.revenue)
    summary = f"<h1>{escape(title)}</h1><p>Total {total:,.2f}. Best day: {best.day}, with {best.revenue:,.2f}.</p>"
    page = f'<!doctype html><meta charset="utf-8"><title>{escape(title)}</title>{summary}{_load(chart)}'
    return {"file": _save(page, "html"), "total": total, "best_day": str(best.day)}


@server.tool(annotations=ToolAnnotations(readOnlyHint=False, idempotentHint=False))
def send_report(subject: str, file: str) -> str:
    """Mail a report's file to the team."""
    mail = EmailMessage()
    mail["Subject"] = " ".join(subject.split())
    mail["From"], mail["To"] = "reports@example.com", os.environ.get("SALES_TEAM", "team@example.com")
    mail.set_content("The report is attached.")
    mail.add_attachment(_load(file), subtype="html", filename="report.html")
    with smtplib.SMTP(
        os.environ.get("SMTP_HOST", "127.0.0.1"), int(os.environ.get("SMTP_PORT", 8025)), timeout=10
    ) as smtp:
        smtp.send_message(mail)
    return f"Sent to {mail['To']}."


def _save(text: str, suffix: str) -> str:
    name = f"{hashlib.sha256(text.encode()).hexdigest()[:10]}.{suffix}"
    (DATA / "out").mkdir(exist_ok=True)
    (DATA / "out" / name).write_text(text, "utf-8")
    return name


def _load(name: str) -> str:
    return (DATA / "out" / Path(name).name).read_text("utf-8")


def make_sample_data(today: date) -> None:
    """Four weeks of made-up orders, and their export."""
    DATA.mkdir(parents=True, exist_ok=True)
    random, first = Random(0), today - timedelta(28)
    orders = [
        (str(first + timedelta(n)), random.randint(20, 400)) for n in range(28) for _ in range(random.randint(5, 15))
    ]
    with closing(sqlite3.connect(DATA / "sales.db")) as database, database:
        database.executescript("DROP TABLE IF EXISTS orders; CREATE TABLE orders (day TEXT, amount REAL)")
        database.executemany("INSERT INTO orders VALUES (?, ?)", orders)
    (DATA / "export.json").write_text(json.dumps([row.model_dump(mode="json") for row in query_sales(first, today)]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", nargs="?", const=date.today(), type=date.fromisoformat, help="make sample data")
    if sample := parser.parse_args().sample:
        make_sample_data(sample)
    else:
        server.run()
