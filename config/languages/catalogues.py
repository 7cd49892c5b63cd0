"""A language's `.po` file, which people edit, and the `.mo` file that Django reads.

Both are committed, so that no way of installing the site needs gettext.
"""

import gettext
import subprocess
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import polib
from django.conf import settings
from django.utils.translation import to_locale
from django.utils.translation import trans_real as django_catalogues

# The server's words, and the scripts'.
DOMAINS = ("django", "djangojs")
# Enough to show a plural rule, which repeats with every hundred after the first.
COUNTS = range(200)


@dataclass(frozen=True)
class Catalogue:
    language: str
    domain: str

    @property
    def path(self) -> Path:
        locales = Path(settings.LOCALE_PATHS[0])
        return locales / to_locale(self.language) / "LC_MESSAGES" / f"{self.domain}.po"

    @property
    def compiled_path(self) -> Path:
        return self.path.with_suffix(".mo")

    def read(self) -> polib.POFile:
        """For a new language, an empty file with Django's own plural rule."""
        if self.path.exists():
            return polib.pofile(self.path, wrapwidth=0)
        file = polib.POFile(wrapwidth=0)
        file.header = "Model-made, and not checked by native speakers. See docs/languages.md."
        file.metadata = {
            "Language": to_locale(self.language),
            "Content-Type": "text/plain; charset=UTF-8",
            "Plural-Forms": django_catalogues.translation(self.language).info()["plural-forms"],
        }
        return file

    def write(self, file: polib.POFile) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        file.save(str(self.path), newline="\n")
        file.save_as_mofile(str(self.compiled_path))

    def update(self, messages: Sequence[polib.POEntry]) -> None:
        """Makes its entries those of the source, keeping the translations that it has.

        A message that was reworded keeps its old translation, marked fuzzy and so not shown.
        """
        template = polib.POFile(wrapwidth=0)
        template.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
        template.extend(messages)
        self.write(self.read())  # A new language has no file yet.
        command = ["msgmerge", "--quiet", "--previous", str(self.path), "-"]
        merged = subprocess.check_output(command, input=str(template), encoding="utf-8")
        file = polib.pofile(merged, wrapwidth=0)
        file[:] = [entry for entry in file if not entry.obsolete]
        self.write(file)


def all_catalogues() -> Iterator[Catalogue]:
    for language, _name in settings.LANGUAGES:
        if language != settings.LANGUAGE_CODE:
            yield from (Catalogue(language, domain) for domain in DOMAINS)


def key_of(entry: polib.POEntry) -> tuple[str | None, str, str]:
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def count_of_forms(file: polib.POFile) -> int:
    return int(file.metadata["Plural-Forms"].removeprefix("nplurals=").partition(";")[0])


def plural_rule(file: polib.POFile) -> Callable[[int], int]:
    """Gives the number of the form that a count takes."""
    return gettext.c2py(file.metadata["Plural-Forms"].partition("plural=")[2].rstrip(";"))
