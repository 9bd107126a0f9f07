"""SmolLM2-360M behind llama.cpp. It is too small to plan well, which makes it a good test of the guarantees."""

import pytest

from tests.conftest import BASE
from tests.guides import visits
from tests.loopback import free_port, running

pytestmark = pytest.mark.slow


def test_a_real_model_goes_through_the_product(outside_data, planner_with, tmp_path):
    """One test, so that the model is started once."""
    url = f"http://127.0.0.1:{(port := free_port())}"
    command = ["bash", outside_data / "local-model/serve", str(port)]
    with running(command, f"{url}/health", tmp_path / "model.log", seconds=1200):
        planner = planner_with(model="smol", base_url=f"{url}/v1", model_timeout=300, max_rounds=1, max_model_calls=2)

        *records, trip = planner.stream("One day in Paris on 8 July for two, 400 euros")
        calls = [step for step in trip.trace if step.name == "model"]
        assert any(record.name == "model" and record.status == "running" and record.content for record in records)
        assert (len(calls), trip.usage.tokens > trip.usage.prompt_tokens > 500) == (2, True)
        # The route's reply was whole and valid, or there would be this warning.
        assert (calls[0].status, [w for w in trip.warnings if "not in the form" in w]) == ("done", [])
        assert (trip.status, trip.request.travellers, "Tour Eiffel" in visits(trip)) == ("planned", 2, True)
        assert trip.itinerary.total <= 400

        # A model this small calls a tool only when it is shown how.
        shown = '<tool_call>\n{"name": "find_place", "arguments": {"name": "Paris"}}\n</tool_call>\n'
        found = planner.ask(f"{shown}Now the same for Lyon.", mode="react")
        assert [step.input for step in found.trace if step.name == "find_place"] == [{"name": "Lyon"}]

        result = planner.ask(BASE, mode="react")
        assert (result.status, [day.date.day for day in result.itinerary.days]) == ("planned", [6, 7, 8])
        assert result.itinerary.total <= 3000
