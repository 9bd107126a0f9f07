from contextlib import asynccontextmanager

import httpx
import pytest
from a2a.client import ClientConfig, create_client
from a2a.helpers import get_data_parts, get_message_text, new_text_message
from a2a.types import CancelTaskRequest, GetTaskRequest, ListTasksRequest, Role, SendMessageRequest, TaskState
from a2a.utils.errors import TaskNotFoundError

from tests.served import bearer

TOKENS = "ann:aaaa,bob:bbbb"


@asynccontextmanager
async def agent(url, token="aaaa"):
    async with httpx.AsyncClient(headers=bearer(token), trust_env=False, timeout=60) as http:
        yield await create_client(url, ClientConfig(httpx_client=http))


def stream(client, text, **ids):
    return client.send_message(SendMessageRequest(message=new_text_message(text, role=Role.ROLE_USER, **ids)))


async def say(client, text, **ids):
    return [event async for event in stream(client, text, **ids)]


async def test_a_question_back_is_answered_at_another_server_and_the_plan_is_an_artifact(serve):
    one, two = serve(tokens=TOKENS), serve(tokens=TOKENS)
    async with agent(one.url) as first, agent(two.url) as second, agent(two.url, "bbbb") as bob:
        asked = (await say(first, "A day away"))[-1].status_update
        assert asked.status.state == TaskState.TASK_STATE_INPUT_REQUIRED
        assert get_message_text(asked.status.message) == "Where would you like to go?"
        *progress, artifact, end = await say(second, "Rome", task_id=asked.task_id, context_id=asked.context_id)
        assert "Scheduling the days" in [get_message_text(each.status_update.status.message) for each in progress]
        assert artifact.artifact_update.artifact.parts[0].text.startswith("# 1 day in Rome")
        assert end.status_update.status.state == TaskState.TASK_STATE_COMPLETED
        edited = (await say(first, "Make it two people", context_id=asked.context_id))[-2].artifact_update.artifact
        assert get_data_parts(edited.parts)[0]["request"]["travellers"] == 2
        assert (await first.get_task(GetTaskRequest(id=asked.task_id))).artifacts[0].name == "itinerary"

        assert [len((await each.list_tasks(ListTasksRequest())).tasks) for each in (first, bob)] == [2, 0]
        with pytest.raises(TaskNotFoundError):
            await bob.get_task(GetTaskRequest(id=asked.task_id))
        refused = (await say(bob, "What is on day 1?", context_id=asked.context_id))[-1].status_update.status
        assert refused.state == TaskState.TASK_STATE_REJECTED
        one.delete(f"/api/trips/{asked.context_id}", headers=bearer("aaaa"))
        assert not (await first.list_tasks(ListTasksRequest())).tasks


async def test_a_cancelled_task_stops_its_turn(held):
    server = held()
    async with agent(server.url) as client:
        async for event in stream(client, "Please do this job for me, would you?", context_id="t"):
            if get_message_text(event.status_update.status.message) == "Acting":
                task = await client.cancel_task(CancelTaskRequest(id=event.status_update.task_id))
    assert task.status.state == TaskState.TASK_STATE_CANCELED
    stopped = server.get("/api/trips/t/events")  # it may be just ending
    assert stopped.status_code == 204 or "Stopped" in stopped.text


def test_a_client_of_version_0_3(serve):
    client = serve()
    assert client.get("/.well-known/agent-card.json").json()["url"] == f"{client.url}/a2a"
    message = {"role": "user", "messageId": "m", "parts": [{"kind": "text", "text": "One day in Rome"}]}
    call = {"jsonrpc": "2.0", "id": 1, "method": "message/send", "params": {"message": message}}
    assert client.post("/a2a", json=call).json()["result"]["status"]["state"] == "completed"
