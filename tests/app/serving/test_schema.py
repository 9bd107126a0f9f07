"""Schemathesis sends what our own OpenAPI description allows, and much that it does not."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.served import bearer


@pytest.mark.slow
def test_no_request_gets_a_server_error_or_an_answer_that_is_not_described(serve):
    client = serve(token="secret")
    client.say("One day in Paris", bearer("secret"), thread="t")
    Path("schemathesis.toml").write_text(
        """
        [[operations]]
        include-method = "GET"
        parameters = { "path.thread" = "t" }
        """
    )
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    options = ["--checks", checks, "--seed", "1", "--max-examples", "40", "--header", "Authorization: Bearer secret"]
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{client.url}/openapi.json", *options]
    done = subprocess.run(
        [*command, "--phases", "examples,coverage,fuzzing", "--suppress-health-check", "all"],
        capture_output=True,
        text=True,
        env={},  # where it sees CI set, Hypothesis puts its own settings over these
    )
    assert done.returncode == 0, done.stdout[-6000:]
    assert f"Tested: {sum(map(len, client.get('/openapi.json').json()['paths'].values()))}" in done.stdout
