"""Rendering a part of the home page with no request, as for an open page's socket."""

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import set_script_prefix
from django.utils import translation


def home_part(name: str, language: str, **context: object) -> str:
    set_script_prefix(settings.PATH_PREFIX)
    with translation.override(language):
        html = render_to_string(f"rooms/home/{name}.html", context)
    return " ".join(map(str.strip, html.splitlines())).strip()
