"""How long edits take beside the first plan, and how a thread's time and size grow over 100 turns.

uv run python bench/conversation.py
"""

import tempfile
import time
from pathlib import Path
from statistics import median

from tripwright import Planner

RUNS, TURNS = 5, 100
FIRST = "我想7月6号在成都玩三天，预算3000元左右"
EDITS = [
    "第二天太累了，轻松点", "锦里去过了，换一个", "加上三星堆", "预算降到1200", "我不吃辣", "我住春熙路", "推迟一天",
    "改成两天", "第一天和第三天对调", "再加一位老人，他坐轮椅，不逛街了",
]  # fmt: skip


def seconds(planner: Planner, text: str, thread: str) -> float:
    started = time.perf_counter()
    if (result := planner.ask(text, thread=thread)).status != "planned":
        raise SystemExit(f"{text}: {result.reply}")
    return time.perf_counter() - started


def edits(planner: Planner) -> None:
    """Each edit follows a first plan of its own, so that a busy moment slows both alike."""
    seconds(planner, FIRST, "warm")
    for edit in EDITS:
        pairs = [[seconds(planner, text, f"{edit}{run}") for text in (FIRST, edit)] for run in range(RUNS)]
        first, later = (median(each) for each in zip(*pairs, strict=True))
        print(f"{later:.2f} s, {later / first:.2f} times the first plan's {first:.2f} s  {edit}")


def long_thread(home: Path) -> None:
    """Every turn makes a version. The last turns alternate with the second turns of new threads."""
    turns, sizes = ["推迟一天", "提前一天"], {}
    for part in range(4):
        with Planner(offline=True, today="2026-07-01", home=home) as planner:
            for turn in range(part * TURNS // 4, (part + 1) * TURNS // 4):
                seconds(planner, turns[(turn + 1) % 2] if turn else FIRST, "long")
        sizes[turn + 1] = sum(file.stat().st_size for file in home.glob("*.sqlite*")) / 1000
    print("; ".join(f"{size:,.0f} KB after {count} turns" for count, size in sizes.items()))
    with Planner(offline=True, today="2026-07-01", home=home) as planner:
        early, late = [], []
        for run in range(2 * RUNS):
            seconds(planner, FIRST, f"short{run}")
            early.append(seconds(planner, turns[0], f"short{run}"))
            late.append(seconds(planner, turns[(run + 1) % 2], "long"))
    second, last = median(early), median(late)
    print(f"Turn 2: {second:.2f} s; after turn {TURNS}: {last:.2f} s, {last / second:.2f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        with Planner(offline=True, today="2026-07-01", home=Path(folder, "edits")) as planner:
            edits(planner)
        long_thread(Path(folder, "long"))
