import pytest

from config.server.flat_css import flatten
from tests.support.client import http
from tests.support.people import link_in


@pytest.mark.parametrize(
    ("nested", "flat"),
    [
        ("a { top: 0; b { top: 1px } }", "a{top:0}a b{top:1px}"),
        ("a { &:hover, > b, b:hover { top: 0 } }", "a:hover,a > b,a b:hover{top:0}"),
        ("a, b { &::after { top: 0 } }", ":is(a,b)::after{top:0}"),
        ("a b { .dark & { top: 0 } }", ".dark :is(a b){top:0}"),
        ("a { + & { top: 0 } }", "a + :is(a){top:0}"),
        ("a { :is(b, i) { u { top: 0 } } }", "a :is(b, i) u{top:0}"),
        ("a { @media print { top: 0; b { top: 1px } } }", "@media print{a{top:0}a b{top:1px}}"),
        ("a { b { top: 0 } top: 1px }", "a b{top:0}a{top:1px}"),
        ("@keyframes k { from, 50% { top: 0 } }", "@keyframes k{from,50%{top:0}}"),
        ("@font-face { font-weight: 450 700 }", "@font-face {font-weight:450 700}"),
        ("a { --off: ; /* why */ top: 0 !important }", "a{--off: ;top:0!important}"),
        ('a { grid-area:\n  "x  y" 1fr\n  / auto }', 'a{grid-area:"x  y" 1fr / auto}'),
    ],
)
def test_flat_rules_mean_what_the_nested_ones_did(nested, flat):
    assert flatten(nested) == flat


def test_a_broken_style_sheet_is_refused_with_its_line():
    with pytest.raises(ValueError, match="Line 2"):
        flatten("a {\n top 0; }")


@pytest.mark.parametrize(
    "rule",
    [
        "@starting-style { top: 0 }",
        "@layer base { top: 0 }",
        "@scope (b) { i { top: 0 } }",
        "@keyframes k { from { top: 0 } }",
        "@media print { @starting-style { top: 0 } }",
        "@apply --mixin;",
        "@media print;",
        "&-large { top: 0 }",
        '[href*="&"] { top: 0 }',
    ],
)
def test_a_nested_rule_that_would_change_its_meaning_is_refused_with_its_line(rule):
    with pytest.raises(ValueError, match=r"Line 2 .* nested"):
        flatten(f"a {{\n {rule} }}")


def test_nothing_is_nested_under_a_selector_with_an_ampersand_in_its_text():
    with pytest.raises(ValueError, match="nested"):
        flatten('[href*="&"] { b { top: 0 } }')


def test_style_sheets_are_served_flat(server):
    sheet = http.get(server.url + link_in(http.get(server.url).text, "css/cards.css")).text
    assert ".card svg{" in sheet
    assert "&" not in sheet
