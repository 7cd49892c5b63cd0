import pytest

from tests.support.moderation import new_moderator


@pytest.fixture
def moderator(site):
    return new_moderator()
