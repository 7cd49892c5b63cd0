"""Work that is done for a caller on another thread, and may refuse in the caller's language."""

from collections.abc import Callable
from contextvars import copy_context
from typing import ParamSpec, TypeVar

from django.utils import translation

P = ParamSpec("P")
T = TypeVar("T")


class CallersContext:
    """A copied context is not enough: asgiref shows Django's language to one thread only."""

    def __init__(self) -> None:
        self._context = copy_context()
        self._language = translation.get_language()

    def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        self._context.run(translation.activate, self._language)
        return self._context.run(work, *args, **kwargs)
