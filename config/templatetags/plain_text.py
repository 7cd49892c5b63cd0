from html import unescape

from django import template

register = template.Library()


@register.simple_block_tag
def plain_text(content: str) -> str:
    """Its content as one line of text, which is escaped wherever it is written.

    With `as`, this lets a template write one block in several places.
    """
    return " ".join(unescape(content).split())
