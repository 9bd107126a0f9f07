import ast

import pytest

from tests.conftest import ROOT

LAYERS = ["app", "graph", "nodes", "tools", "trip"]


def imports(layer):
    for path in (ROOT / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                yield from ((path, f"{node.module}.{alias.name}") for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS[1:])
def test_imports_point_down(layer):
    allowed = tuple(f"tripwright.{lower}." for lower in LAYERS[LAYERS.index(layer) :])
    ours = [(path, name) for path, name in imports(layer) if name.split(".")[0] == "tripwright"]
    assert ours
    assert [(path, name) for path, name in ours if not name.startswith(allowed)] == []


def test_the_domain_has_no_io_and_no_langgraph():
    outside = {"langgraph", "langchain_core", "httpx", "asyncio", "os", "pathlib", "sqlite3", "socket", "time"}
    assert [(path, name) for path, name in imports("trip") if name.split(".")[0] in outside] == []
