"""A real HTTP server on loopback, and replies in the shapes of the weather services."""

import gzip
import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import httpx

HANG = object()


class Call(NamedTuple):
    path: str
    query: dict
    headers: dict
    body: dict | None = None


class Reply(NamedTuple):
    status: int
    body: object = ""
    headers: dict | None = None


class Server(ThreadingHTTPServer):
    """`routes` maps a path's start to a body, a Reply or HANG, or to a function of the call that gives one."""

    def __init__(self):
        self.request_queue_size = 64
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.routes, self.calls, self.closing = {}, [], Event()
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.do_GET(dict(parse_qsl(sent)) if "urlencoded" in self.headers.get("Content-Type", "") else json.loads(sent))

    def do_GET(self, sent=None):
        url = urlsplit(self.path)
        call = Call(
            url.path, dict(parse_qsl(url.query)), {name.lower(): value for name, value in self.headers.items()}, sent
        )
        self.server.calls.append(call)
        reply = next((r for start, r in self.server.routes.items() if url.path.startswith(start)), Reply(404))
        reply = reply(call) if callable(reply) else reply
        if reply is HANG:
            self.server.closing.wait(30)
            return
        status, body, headers = reply if isinstance(reply, Reply) else Reply(200, reply)
        data = gzip.compress((body if isinstance(body, str) else json.dumps(body)).encode())
        self.send_response(status)
        for name, value in {"Content-Encoding": "gzip", "Content-Length": len(data), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *args):
        pass


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running(command, health, log, *, seconds=90, **options):
    """Runs another program's server until its `health` address answers, and kills it afterwards."""
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True, **options)
    try:
        deadline = time.monotonic() + seconds
        while not _answers(health):
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.25)
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _answers(url):
    try:
        return httpx.get(url, trust_env=False).is_success
    except httpx.HTTPError:
        return False


def open_meteo(*, last="2026-07-16", wet=None, high=27):
    """A forecast that, like the real one, refuses any request past its last day. `wet` maps a date to its hours."""
    wet = wet or {}

    def reply(call):
        if call.query["end_date"] > last:
            return Reply(400, {"error": True, "reason": "Parameter 'end_date' is out of allowed range"})
        first, end = (date.fromisoformat(call.query[key]) for key in ("start_date", "end_date"))
        days = [str(first + timedelta(n)) for n in range((end - first).days + 1)]
        hours = [(day, hour) for day in days for hour in range(24)]
        return {
            "daily": {
                "time": days,
                "weather_code": [63 if day in wet else 1 for day in days],
                "temperature_2m_min": [19.5] * len(days),
                "temperature_2m_max": [high] * len(days),
                "precipitation_sum": [2 * len(wet.get(day, ())) for day in days],
                "precipitation_probability_max": [90 if day in wet else 5 for day in days],
            },
            "hourly": {
                "time": [f"{day}T{hour:02}:00" for day, hour in hours],
                "precipitation": [2 * (hour - 1 in wet.get(day, ())) for day, hour in hours],
                "precipitation_probability": [90 * (hour - 1 in wet.get(day, ())) for day, hour in hours],
            },
        }

    return reply


def qweather_routes():
    """Ten days for UTC+8 from 1 July 2026, with rain from 14:00 to 16:00 on the 6th."""
    midnight = datetime(2026, 6, 30, 16, tzinfo=UTC)

    def rain(wet):
        return {"amount": {"value": 3 * wet, "unit": "mm"}, "probability": 0.85 * wet}

    days = [
        {
            "forecastStartTime": f"{midnight + timedelta(n):%Y-%m-%dT%H:%MZ}",
            "temperatureMin": {"value": 20, "unit": "°C"},
            "temperatureMax": {"value": 21 + n, "unit": "°C"},
            "daytime": {"condition": {"code": "306" if n == 5 else "100"}, "precipitation": rain(n == 5)},
        }
        for n in range(10)
    ]
    hours = [
        {"forecastTime": f"{midnight + timedelta(hours=n):%Y-%m-%dT%H:%MZ}", "precipitation": rain(n in (134, 135))}
        for n in range(240)
    ]
    return {"/weather/v1/daily/": {"days": days}, "/weather/v1/hourly/": {"hours": hours}}
