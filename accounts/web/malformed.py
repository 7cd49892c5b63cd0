"""Says in plain words why JSON does not fit its shape: which key is at fault, and what it takes."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from msgspec import inspect

# msgspec gives an error's place and kind only in its text.
_ERROR = re.compile(r"(?P<problem>.*?)(?: - at `\$(?P<path>[\w.\[\]]*)`)?", re.DOTALL)
_KEY_PROBLEM = re.compile(
    r"Object (?P<kind>contains unknown|missing required) field `(?P<key>.*)`", re.DOTALL
)
_PATH_STEP = re.compile(r"\w+|\[.*?\]")
LONGEST_KEY_SHOWN = 40


def explain(error: msgspec.ValidationError, shape: Any) -> str:
    parts = _ERROR.fullmatch(str(error))
    assert parts  # The pattern matches any text.
    path = (parts["path"] or "").removeprefix(".")
    key_problem = _KEY_PROBLEM.fullmatch(parts["problem"])
    if key_problem and key_problem["kind"] == "contains unknown":
        return _unknown_key(shape, path, key_problem["key"])
    if key_problem:
        path = _join(path, key_problem["key"])
        message = _("“%(key)s” is missing. It takes %(what)s.")
    elif path:
        message = _("“%(key)s” takes %(what)s.")
    else:
        message = _("Send %(what)s.")
    choices = dict.fromkeys(_describe(each) for each in _types_at(shape, path))
    return message % {"key": path, "what": _(" or ").join(choices)}


def _unknown_key(shape: Any, path: str, key: str) -> str:
    structs = [each for each in _types_at(shape, path) if isinstance(each, inspect.StructType)]
    known = dict.fromkeys(field.encode_name for struct in structs for field in struct.fields)
    return _("“%(key)s” is not a known key. The keys are: %(keys)s.") % {
        "key": _join(path, Truncator(key).chars(LONGEST_KEY_SHOWN)),
        "keys": ", ".join(known),
    }


def _join(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key


def _types_at(shape: Any, path: str) -> list[inspect.Type]:
    """Every type that is allowed at a path such as `rules.lose_at` or `bots[0]`."""
    types = list(_alternatives(inspect.type_info(shape)))
    for step in _PATH_STEP.findall(path):
        inner_types = [inner for outer in types for inner in _inside(outer, step)]
        types = [each for inner in inner_types for each in _alternatives(inner)]
    return types


def _alternatives(kind: inspect.Type) -> Iterator[inspect.Type]:
    if isinstance(kind, inspect.Metadata):
        yield from _alternatives(kind.type)
    elif isinstance(kind, inspect.UnionType):
        for each in kind.types:
            yield from _alternatives(each)
    else:
        yield kind


def _inside(outer: inspect.Type, step: str) -> list[inspect.Type]:
    match outer:
        case inspect.StructType(tag=str(tag)) if step == outer.tag_field:
            return [inspect.LiteralType((tag,))]
        case inspect.StructType():
            return [field.type for field in outer.fields if field.encode_name == step]
        case inspect.CollectionType():
            return [outer.item_type]
        case inspect.DictType():
            return [outer.value_type]
    return []


def _describe(kind: inspect.Type) -> str:
    match kind:
        case inspect.IntType(ge=int(least), le=int(most)):
            return _("a whole number from %(least)d to %(most)d") % {"least": least, "most": most}
        case inspect.IntType():
            return _("a whole number")
        case inspect.StrType(max_length=int(most)):
            bounds = {"least": kind.min_length or 0, "most": most}
            return _("plain text of %(least)d to %(most)d characters") % bounds
        case inspect.StrType():
            return _("text")
        case inspect.BoolType():
            return _("true or false")
        case inspect.NoneType():
            return "null"
        case inspect.LiteralType():
            return _(" or ").join(msgspec.json.encode(value).decode() for value in kind.values)
        case inspect.CollectionType():
            return _("a list")
        case inspect.StructType() | inspect.DictType():
            return _("a JSON object")
    return _("another kind of value")
