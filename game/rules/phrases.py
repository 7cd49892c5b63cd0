"""English text that a caller can translate, since the rules cannot import Django."""

from collections.abc import Callable

Translate = Callable[[str], str]


def gettext_noop(text: str) -> str:
    """Mark text for `makemessages`, which looks for this name."""
    return text


class Phrase:
    """A template and its values, which may be phrases themselves. `str()` gives the English."""

    def __init__(self, template: str, **values: object) -> None:
        self.template = template
        self.values = values

    def render(self, translate: Translate) -> str:
        values = {
            name: value.render(translate) if isinstance(value, Phrase) else value
            for name, value in self.values.items()
        }
        return translate(self.template) % values

    def __str__(self) -> str:
        return self.render(str)
