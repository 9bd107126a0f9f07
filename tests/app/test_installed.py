"""The product as others get it: installed elsewhere, and under `langgraph dev`."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest
from langgraph_sdk import get_sync_client

from tests.conftest import BASE, ROOT
from tests.loopback import open_meteo

pytestmark = pytest.mark.slow

UV = os.environ.get("UV") or shutil.which("uv")


def run(*command, **options):
    done = subprocess.run([str(part) for part in command], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_plans_when_installed_outside_the_checkout(source, tmp_path):
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run("git", "clone", ROOT, tmp_path / "clone")
        run(UV, "build", "--out-dir", tmp_path / "dist", tmp_path / "clone")
        package = next((tmp_path / "dist").glob("*.whl"))
    run(UV, "venv", "--python", sys.executable, tmp_path / "venv")
    run(UV, "pip", "install", "--python", tmp_path / "venv", package)
    (tmp_path / "tools.py").write_text("raise SystemExit('shadowed')")
    command = (tmp_path / "venv/bin/tripwright", BASE, "--json", "--today", "2026-07-01")
    result = json.loads(run(*command, env=os.environ | {"PYTHONPATH": str(tmp_path)}))
    assert (result["status"], len(result["itinerary"]["days"])) == ("planned", 3)


@pytest.fixture
def dev_server(tmp_path, server):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    shutil.copy(ROOT / "langgraph.json", tmp_path)
    command = [Path(sys.executable).with_name("langgraph"), "dev", "--no-browser", "--no-reload", "--port", str(port)]
    quiet = {"LANGGRAPH_CLI_NO_ANALYTICS": "1", "LANGGRAPH_NO_VERSION_CHECK": "true", "LANGSMITH_TRACING": "false"}
    settings = {"TRIPWRIGHT_TODAY": "2026-07-01", "TRIPWRIGHT_OPEN_METEO_URL": server.url}
    log = tmp_path / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=os.environ | quiet | settings, stdout=output, stderr=output, start_new_session=True
        )
    try:
        for _ in range(240):
            assert process.poll() is None, log.read_text()
            try:
                httpx.get(f"http://127.0.0.1:{port}/ok").raise_for_status()
                break
            except httpx.HTTPError:
                time.sleep(0.25)
        yield get_sync_client(url=f"http://127.0.0.1:{port}")
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_plain_messages_go_in_and_the_reply_comes_out_under_langgraph_dev(dev_server, server):
    server.routes["/v1/forecast"] = open_meteo()

    def say(thread, content=None, **options):
        message = {"messages": [{"role": "user", "content": content}]} if content else None
        return dev_server.runs.wait(thread, "tripwright", input=message, **options)

    planned = say(None, [{"type": "text", "text": BASE}])
    assert planned["messages"][-1]["content"].startswith("# 成都3日游")
    assert planned["result"]["itinerary"]["days"][0]["weather"]["basis"] == "forecast"
    assert say(None, "Paris at Easter 2027 for a day, $300")["result"]["status"] == "planned"
    for answer in ({"content": "北京"}, {"command": {"resume": "北京"}}):
        thread = dev_server.threads.create()["thread_id"]
        assert say(thread, "想出去玩两天")["messages"][-1]["content"] == "你想去哪个城市？"
        assert dev_server.threads.get(thread)["status"] == "interrupted"
        assert say(thread, **answer)["messages"][-1]["content"].startswith("# 北京2日游")
