"""What lets a small model finish its work. Each reply here is of a kind that one has given."""

from jsonschema import Draft202012Validator

from tests.scripted import calls, clause, task

TRIP = "2 days in Paris from 15 July for two, 900 euros"


def test_a_task_is_held_to_its_tools_parameters(thinking, model):
    model.script |= {"plan": {"tasks": [task("E1", "find_place", name="Lyon")]}, "solve": "Paris time."}
    thinking(mode="rewoo").ask("Which time zone is Lyon in? Look it up.")
    schema = Draft202012Validator(model.asked("plan")[0]["response_format"]["json_schema"]["schema"])

    def is_allowed(id="E1", **params):
        return schema.is_valid({"tasks": [{"id": id, "tool": "get_weather", "params": params}]})

    assert is_allowed(city="Lyon", days=2)
    assert is_allowed(city="#E2.cities.0.name", days="#E3")
    assert not is_allowed(cities=["Lyon"])
    assert not is_allowed(city={"name": "Lyon"})
    assert not is_allowed("T1", city="Lyon")


def test_one_call_to_the_checker_plans_a_trip_and_todays_date_is_no_finding(thinking, model):
    model.script["react"] = [calls(("checker", {"days": 2, "start_date": "2026-07-01"})), "Done."]
    result = thinking(mode="react").ask("I want to go to Lisbon")
    assert (result.request.days, str(result.request.start_date)) == (2, "2026-07-08")
    assert not any("model" in warning for warning in result.warnings)


def test_a_model_that_stops_short_is_told_to_go_on(thinking, model):
    model.script["react"] = [calls(("analyzer", {})), calls(("checker", {})), "Done."]
    thinking(mode="react").ask(TRIP)
    assert ["Call checker now" in body["messages"][-1]["content"] for body in model.asked("react")[1:]] == [True, False]


def test_a_question_of_the_weather_is_offered_no_experts(thinking, model):
    model.script["react"] = "Rome."
    thinking(mode="react").ask("Is Rome or London usually warmer on 10 October?")
    offered = {tool["function"]["name"] for tool in model.asked("react")[0]["tools"]}
    assert offered == {"current_time", "find_place", "get_weather"}


def test_a_reading_with_a_misquote_brings_no_question(thinking, model):
    said = [clause("2 days in Paris", "trip", days="Two days"), clause("from 15 July for two", "story")]
    model.script["extract"] = {"clauses": [*said, clause("900 euros", "spent", paid="900 euros")]}
    result = thinking(mode="static").ask(TRIP)
    assert (result.status, result.request.travellers, result.request.budget.amount) == ("planned", 2, 900)


def test_a_route_that_promises_an_answer_and_has_none_goes_to_react(thinking, model):
    model.script |= {"route": {"route": "answer"}, "react": "Paris time."}
    assert thinking().ask("Which time zone is Lyon in? Look it up.").reply.startswith("Paris time.")
