"""From pressing Enter to the first trace record in the page, on a warm server.

uv run python -m bench.first_record
"""

import os
import shutil
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.served import spawned

RUNS = 20
WATCH = """() => {
    addEventListener("keydown", () => (window.pressed = performance.now()), true);
    window.waited = new Promise((resolve) => new MutationObserver(() => {
        if (document.querySelector(".trace li")) resolve(performance.now() - window.pressed);
    }).observe(document.body, { childList: true, subtree: true }));
}"""

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as home,
        spawned(Path(home, "log"), home=home, offline=True, today="2026-07-01") as server,
        sync_playwright() as playwright,
    ):
        page = playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium")
        ).new_page()
        waits = []
        for _ in range(1 + RUNS):
            page.goto(server.url)
            page.fill("#message", "我想7月6号在成都玩三天，预算3000元左右")
            page.evaluate(WATCH)
            page.press("#message", "Enter")
            waits.append(page.evaluate("window.waited"))
            page.wait_for_selector(".sight")
    print(f"Median {median(waits[1:]):.0f} ms, slowest {max(waits[1:]):.0f} ms; the very first turn {waits[0]:.0f} ms")
