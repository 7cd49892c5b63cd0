"""Writes nested CSS out flat, as Safari before 17.2 and Chrome before 120 cannot read it nested."""

import re
from collections.abc import Iterator
from itertools import groupby

import tinycss2
from tinycss2.ast import AtRule, Declaration, Node, ParseError

_CONDITIONS = {"container", "media", "supports"}
# As in `&-large`, or in an attribute's value. Neither can be replaced by the parent.
_ODD_AMPERSAND = re.compile(r"&[\w-]|\[[^\]]*&")


def flatten(css: str) -> str:
    return "".join(_flat_rules(css, []))


def _flat_rules(block: str | list[Node], selectors: list[str]) -> Iterator[str]:
    """`selectors` are those of the rule that the block is in, written in full."""
    nodes = tinycss2.parse_blocks_contents(block, skip_comments=True, skip_whitespace=True)
    for are_declarations, run in groupby(nodes, lambda node: isinstance(node, Declaration)):
        if are_declarations:
            declarations = ";".join(map(_declaration, run))
            yield f"{','.join(selectors)}{{{declarations}}}" if selectors else declarations
        else:
            yield from (_flat_rule(rule, selectors) for rule in run)


def _flat_rule(rule: Node, parents: list[str]) -> str:
    if isinstance(rule, ParseError):
        raise ValueError(f"Line {rule.source_line} of a style sheet: {rule.message}")
    if parents and not _can_be_unnested(rule, parents):
        raise ValueError(f"Line {rule.source_line} of a style sheet: this rule cannot be nested")
    if not isinstance(rule, AtRule):
        selectors = [_in_full(selector, parents) for selector in _selectors(rule.prelude)]
        return "".join(_flat_rules(rule.content, selectors))
    if rule.content is None:
        return str(rule.serialize())
    inside = "".join(_flat_rules(rule.content, parents))
    return f"@{rule.at_keyword} {_text(rule.prelude)}{{{inside}}}"


def _can_be_unnested(rule: Node, parents: list[str]) -> bool:
    if isinstance(rule, AtRule):
        return rule.lower_at_keyword in _CONDITIONS and rule.content is not None
    return not any(map(_ODD_AMPERSAND.search, [*parents, _text(rule.prelude)]))


def _selectors(prelude: list[Node]) -> list[str]:
    parts = groupby(prelude, lambda token: token == ",")
    return [_text(list(tokens)) for is_comma, tokens in parts if not is_comma]


def _in_full(selector: str, parents: list[str]) -> str:
    """`&` means `:is(parents)`. A lone parent at the start means the same without it."""
    if not parents:
        return selector
    if "&" not in selector or selector[0] in ">+~":
        selector = f"& {selector}"
    if len(parents) == 1 and selector.startswith("&"):
        selector = parents[0] + selector[1:]
    return selector.replace("&", f":is({','.join(parents)})")


def _declaration(node: Declaration) -> str:
    # An empty custom property keeps a space, which older browsers require.
    return f"{node.name}:{_text(node.value) or ' '}{'!important' if node.important else ''}"


def _text(tokens: list[Node]) -> str:
    return " ".join(line.strip() for line in tinycss2.serialize(tokens).strip().splitlines())
