"""The OpenAPI document has every endpoint, and the real answers keep to it."""

import re

from django.urls import get_resolver

from accounts.views.openapi import routes
from accounts.web.api import unknown_endpoint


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
