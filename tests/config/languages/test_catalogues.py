"""The command that keeps the catalogues, and what its check refuses."""

import re

import polib
import pytest
from django.core.management import call_command

from config.languages.catalogues import Catalogue, all_catalogues
from config.languages.checks import problems
from config.languages.messages import source_messages
from tests.support.programs import require
from tests.support.server import ROOT

GREETING = polib.POEntry(msgid="Hello, <b>%(name)s</b>.", occurrences=[("static/js/a.js", "")])
CARDS = polib.POEntry(
    msgid="%(count)s card", msgid_plural="%(count)s cards", msgstr_plural={0: "", 1: ""}
)
MESSAGES = [GREETING, CARDS]
POLISH_CARDS = {0: "jedna karta", 1: "%(count)s karty", 2: "%(count)s kart", 3: "%(count)s kart"}


@pytest.fixture
def polish(settings, tmp_path):
    """A catalogue with nothing amiss. It has Django's plural rule, as a new language would."""
    require("msgmerge")
    settings.LOCALE_PATHS = [tmp_path]
    catalogue = Catalogue("pl", "djangojs")
    catalogue.update(MESSAGES)
    edit(catalogue, GREETING, msgstr="Cześć, <b>%(name)s</b>.")
    edit(catalogue, CARDS, msgstr_plural=POLISH_CARDS)
    assert list(problems(catalogue, MESSAGES)) == []
    return catalogue


def edit(catalogue, message, **fields):
    file = catalogue.read()
    vars(file.find(message.msgid)).update(fields)
    catalogue.write(file)


@pytest.mark.parametrize(
    ("message", "change", "problem"),
    [
        (GREETING, {"msgstr": ""}, "missing"),
        (GREETING, {"flags": ["fuzzy"]}, "fuzzy"),
        (GREETING, {"msgstr": "Cześć, <b>%(imie)s</b>."}, "wrong placeholder %(imie)s"),
        (GREETING, {"msgstr": "Cześć, <b>%(name)d</b>."}, "wrong placeholder %(name)d"),
        (GREETING, {"msgstr": "100% <b>%(name)s</b>."}, "wrong placeholder %"),
        (GREETING, {"msgstr": "<b>Cześć</b>."}, "lacks the placeholder %(name)s"),
        (GREETING, {"msgstr": "Cześć, <b>%(name)s."}, "different markup"),
        (GREETING, {"occurrences": [("static/js/b.js", "")]}, "stale"),
        (CARDS, {"msgstr_plural": POLISH_CARDS | {1: ""}}, "missing"),
        (CARDS, {"msgstr_plural": POLISH_CARDS | {1: "karty"}}, "lacks the placeholder"),
        (CARDS, {"msgstr_plural": {0: "karta", 1: "%(count)s kart"}}, "needs 4 plural forms"),
    ],
)
def test_the_check_names_a_faulty_entry(polish, message, change, problem):
    edit(polish, message, **change)
    [found] = problems(polish, MESSAGES)
    assert found.startswith(problem)
    assert message.msgid in found


def test_an_update_follows_the_source_and_keeps_the_translations(polish):
    changed = [CARDS, polib.POEntry(msgid="Bye.")]
    assert list(problems(polish, changed)) == ["missing: 'Bye.'", f"stale: {GREETING.msgid!r}"]

    polish.update(changed)

    assert list(problems(polish, changed)) == ["missing: 'Bye.'"]


def test_a_reworded_message_keeps_its_translation_unshown_until_someone_checks_it(polish):
    reworded = polib.POEntry(msgid="Hello again, <b>%(name)s</b>.")

    for _ in range(2):
        polish.update([reworded])

    [entry] = polish.read()
    assert entry.previous_msgid == GREETING.msgid
    assert entry.msgstr == "Cześć, <b>%(name)s</b>."
    assert list(problems(polish, [reworded])) == [f"fuzzy: {reworded.msgid!r}"]
    assert list(polib.mofile(polish.compiled_path)) == []


def test_the_check_sees_a_correction_that_was_not_compiled(polish):
    polish.path.write_bytes(polish.path.read_bytes().replace(b"jedna karta", b"1 karta"))
    assert list(problems(polish, MESSAGES)) == ["stale: djangojs.mo"]


def test_every_language_is_whole_and_compiled():
    require("xgettext")
    call_command("translations", "--check")


def test_no_catalogue_has_line_numbers():
    for catalogue in all_catalogues():
        assert not re.search(r"(?m)^#: .*:\d", catalogue.path.read_text(encoding="utf-8"))


def test_every_message_in_the_scripts_is_found():
    """xgettext gives no warning when a regular expression or a template literal derails it."""
    require("xgettext")
    marked = re.compile(r'\b(?:n?gettext\(|pgettext\(\s*"[^"]+",)\s*"([^"]+)"[,)]')
    scripts = (path.read_text(encoding="utf-8") for path in (ROOT / "static/js").rglob("*.js"))
    written = {text for script in scripts for text in marked.findall(script)}
    assert "Call BS" in written
    assert written - {message.msgid for message in source_messages("djangojs")} == set()
