"""50 clients and 1,000 turns on PostgreSQL, over loopback. It starts a cluster and the servers itself.

uv run python -m bench.load [one] [two] [faults]
"""

import asyncio
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import quantiles

import httpx
import psutil

from tests.postgres import cluster
from tests.served import bearer, message, spawned

CLIENTS, TRIPS = 50, 4
CITIES = ["Chengdu", "Paris", "Beijing", "Tokyo", "Lisbon"]
# Each turn, and the version that it must end at.
SCRIPT = [
    ("3 days in {} from 14 July", 1),
    ("One more person", 2),
    ("How much is it?", 2),
    ("A day later", 3),
    ("Undo", 2),
]
TURNS = CLIENTS * TRIPS * len(SCRIPT)


class Trial:
    def __init__(self, servers, http):
        self.servers, self.http = servers, http
        self.acknowledged, self.setbacks, self.wrong = {}, Counter(), []
        self.seconds, self.health, self.memory = [], [], []

    async def turn(self, number, thread, step):
        """Each turn of a thread goes to the other server; after a setback, so does the same turn."""
        text, version = SCRIPT[step]
        body = message(text.format(CITIES[number % len(CITIES)]), thread=thread)
        headers, started = bearer(f"token{number}") | {"Idempotency-Key": f"{thread}/{step}"}, time.monotonic()
        for attempt in range(60):
            url = self.servers[(number + step + attempt) % len(self.servers)].url
            try:
                answer = await self.http.post(f"{url}/api/chat", json=body, headers=headers)
            except httpx.TransportError as error:
                self.setbacks[type(error).__name__] += 1
                continue
            if answer.status_code != 503:
                break
            self.setbacks[503] += 1
            await asyncio.sleep(int(answer.headers["Retry-After"]))
        self.seconds.append(time.monotonic() - started)
        if answer.json().get("version") == version:
            self.acknowledged.setdefault((number, thread), []).append(body["messages"][0]["content"])
        else:
            self.wrong.append((thread, text, answer.text[:200]))

    async def client(self, number):
        for trip in range(TRIPS):
            for step in range(len(SCRIPT)):
                await self.turn(number, f"{number}-{trip}", step)

    def watch(self, done):
        """On a thread, so that the clients' own loop is not what is timed."""
        while not done.is_set():
            for server in self.servers:
                with suppress(httpx.TransportError):
                    started = time.monotonic()
                    server.get("/health").raise_for_status()
                    self.health.append(time.monotonic() - started)
            if len(self.seconds) >= (len(self.memory) + 1) * TURNS // 5 - 5:
                process = psutil.Process(self.servers[-1].process.pid)
                self.memory.append(sum(each.memory_info().rss for each in (process, *process.children())) / 1e6)
            time.sleep(0.05)

    async def harm(self, database):
        for share in (1 / 2, 3 / 4):
            while len(self.seconds) < share * TURNS:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            if share == 1 / 2:
                self.servers[0].process.kill()
            else:
                await asyncio.to_thread(lambda: (database.stop(), time.sleep(5), database.start()))

    def lost(self):
        """The threads whose saved turns are not exactly those that were acknowledged."""
        saved = {
            (number, thread): self.servers[-1].get(f"/api/trips/{thread}/turns", headers=bearer(f"token{number}"))
            for number, thread in self.acknowledged
        }
        return [
            key for key, said in self.acknowledged.items() if [t["message"] for t in saved[key].json()["turns"]] != said
        ]


async def load(servers, database):
    async with httpx.AsyncClient(trust_env=False, timeout=300, limits=httpx.Limits(keepalive_expiry=2)) as http:
        trial, done, started = Trial(servers, http), asyncio.Event(), time.monotonic()
        watching = asyncio.create_task(asyncio.to_thread(trial.watch, done))
        await asyncio.gather(*map(trial.client, range(CLIENTS)), *([trial.harm(database)] if database else []))
        done.set()
        await watching
    return trial, time.monotonic() - started


def run(name):
    tokens = ",".join(f"user{number}:token{number}" for number in range(CLIENTS))
    with cluster() as database, tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        settings = {
            "database_url": database.url,
            "home": home,
            "tokens": tokens,
            "offline": True,
            "today": "2026-07-01",
        }
        count = 1 if name == "one" else 2
        workers = max(1, psutil.cpu_count() // count)
        servers = [stack.enter_context(spawned(Path(home, "log"), workers=workers, **settings)) for _ in range(count)]
        trial, seconds = asyncio.run(load(servers, database if name == "faults" else None))
        lost = trial.lost()
    turn, health = quantiles(trial.seconds, n=100), quantiles(trial.health, n=100)
    print(f"{name}: {TURNS / seconds:.1f} turns a second; median {turn[49]:.1f} s, 99th percentile {turn[98]:.1f} s")
    print(f"  wrong answers {len(trial.wrong)}, threads with a loss {len(lost)}, retries {dict(trial.setbacks)}")
    print(f"  /health: median {1000 * health[49]:.0f} ms, 99th percentile {1000 * health[98]:.0f} ms")
    print(
        f"  a server with its workers, after each fifth: {', '.join(f'{mb:.0f}' for mb in trial.memory)} MB", flush=True
    )
    if trial.wrong or lost:
        raise SystemExit(f"{trial.wrong[:3]} {lost[:3]}")


if __name__ == "__main__":
    for name in sys.argv[1:] or ("one", "two", "faults"):
        run(name)
