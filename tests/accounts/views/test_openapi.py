"""The OpenAPI document has every endpoint, and the real answers keep to it."""

import re
from itertools import product

import pytest
import requests
import schemathesis
from django.urls import get_resolver
from hypothesis import HealthCheck, given, settings
from schemathesis import GenerationMode, checks

from accounts.views.openapi import routes
from accounts.web.api import unknown_endpoint
from tests.support.client import Program, is_my_turn

CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def test_every_route_of_the_api_is_described(client, db):
    document = client.get("/api/schema/openapi.json").json()
    served = {
        re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route)
        for route, pattern in routes(get_resolver().url_patterns)
        if route.lstrip("/^").startswith("api/") and pattern.callback is not unknown_endpoint
    }
    assert set(document["paths"]) == served
    operations = [each for path in document["paths"].values() for each in path.values()]
    assert [each["operationId"] for each in operations if "summary" not in each] == []
    assert len({each["operationId"] for each in operations}) == len(operations)


@pytest.fixture(scope="module")
def played(server):
    """A program, with the path parameters and bodies for which each endpoint says yes."""
    program = Program(server, "Tester")
    finished = program.join(program.create_room(["easy"], lose_at=3, jokers=1, common_cards=1))
    finished.do("start")
    game = finished.play_to_the_end()["game"]
    playing = program.join(program.create_room(["easy"], jokers=1))
    playing.do("start")
    playing.move()
    playing.until(is_my_turn)
    lobby = program.post("/api/rooms", {"standing": True, "listed": True, "name": "Schema"})
    yield program, {"code": [playing.state["code"], lobby.json()["code"]], "game_id": [game]}
    for socket in (finished, playing):
        socket.close()


def test_the_real_answers_keep_to_the_document(server, played):
    program, known = played
    schema = schemathesis.openapi.from_dict(program.get("/api/schema/openapi.json").json())
    schema.validate()
    session, never_said_yes = requests.Session(), set()
    session.trust_env = False

    def check(case):
        answer = case.call(base_url=server.url, headers=program.headers, session=session)
        case.validate_response(answer, checks=CHECKS)
        if answer.status_code < 300:
            never_said_yes.discard(case.operation.label)

    for operation in (result.ok() for result in schema.get_all_operations()):
        never_said_yes.add(operation.label)
        names = [parameter.name for parameter in operation.path_parameters]
        for values in product(*(known[name] for name in names)):
            real = dict(zip(names, values, strict=True))
            check(operation.Case(path_parameters=real, query={"text": "two kings"}))
        in_real_room = {name: known[name][-1] for name in names}
        cases = (
            operation.as_strategy()
            | operation.as_strategy(path_parameters=in_real_room)
            | operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)
        )
        settings(max_examples=12, suppress_health_check=list(HealthCheck))(given(cases)(check))()
    # The first refuses any program. The second needs one on offer: see tests/bots/online/.
    assert never_said_yes == {"POST /api/rooms/{code}/carry", "POST /api/rooms/{code}/programs"}
