import regex
from django import template
from django.utils.translation import get_language_bidi

register = template.Library()

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")


@register.filter
def isolated(name: str) -> str:
    """What `<bdi>` does, for plain text: a name that runs the other way reorders nothing."""
    may_run_other_way = get_language_bidi() or _RIGHT_TO_LEFT.search(name)
    return f"\u2068{name}\u2069" if may_run_other_way else name
