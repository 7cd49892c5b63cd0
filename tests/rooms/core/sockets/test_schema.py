"""The frames' JSON Schema, as served. Every test's socket checks what it receives against it."""

import jsonschema_rs
import pytest

from tests.support.client import start_pair


@pytest.fixture
def schemas(client):
    served = {way: client.get(f"/api/schema/frames-{way}.json").json() for way in ("in", "out")}
    for schema in served.values():
        jsonschema_rs.meta.validate(schema)
    return {way: jsonschema_rs.validator_for(schema) for way, schema in served.items()}


@pytest.mark.parametrize(
    ("frame", "is_valid"),
    [
        ({"type": "move", "id": "a", "turn": 0, "move": "bs"}, True),
        ({"type": "move", "turn": 0, "move": "bs"}, False),
        ({"type": "move", "id": "\0", "turn": 0, "move": "bs"}, False),
        ({"type": "rules", "rules": {"flush": "low", "turn_seconds": None}}, True),
        ({"type": "rules", "rules": {"flush": "sideways"}}, False),
        ({"type": "rules", "rules": {"antes": 1}}, False),
        ({"type": "abandon"}, True),
        ({"type": "ping", "id": 7}, True),
        ({"type": "dance"}, False),
        ({}, False),
    ],
)
def test_the_schema_tells_a_good_request_from_a_bad_one(schemas, frame, is_valid):
    assert schemas["in"].is_valid(frame) == is_valid


def test_the_schema_takes_a_real_state_with_later_keys_but_not_one_that_lacks_any(schemas, server):
    mover, _other = start_pair(server)
    state = mover.state
    assert schemas["out"].is_valid(state | {"later": 1})
    for key in state:
        assert not schemas["out"].is_valid({k: v for k, v in state.items() if k != key}), key
    assert not schemas["out"].is_valid(state | {"phase": "lunch"})


def test_a_chat_line_comes_without_the_state(server):
    ann, bo = start_pair(server)
    ann.do("chat", text="Hello")
    bo.do("ping")
    ann.move("pair:K")
    bo.until(lambda state: state["turn"] == 1)
    states = [frame for frame in bo.frames if frame.get("phase") == "bidding"]
    assert [state["turn"] for state in states] == [0, 1]
    assert [frame["lines"][0]["text"] for frame in bo.frames if "lines" in frame] == ["Hello"]
