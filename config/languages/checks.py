"""What can be wrong with a catalogue."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

import polib

from config.languages.catalogues import COUNTS, Catalogue, count_of_forms, key_of, plural_rule

# A lone % is caught too, as it would break the formatting.
_PLACEHOLDER = re.compile(r"%\(\w+\)[\d.]*[a-z]|%[%sd]?|\{\w*\}")
_TAG = re.compile(r"<[^>]*>?")


def problems(catalogue: Catalogue, messages: Sequence[polib.POEntry]) -> Iterator[str]:
    file = catalogue.read()
    entries = {key_of(entry): entry for entry in file}
    for message in messages:
        entry = entries.pop(key_of(message), None)
        if entry is None or entry.obsolete:
            yield f"missing: {message.msgid!r}"
        elif catalogue.domain == "djangojs" and entry.occurrences != message.occurrences:
            yield f"stale, as other scripts use it now: {entry.msgid!r}"
        elif fault := fault_in(entry, file):
            yield f"{fault}: {entry.msgid!r}"
    yield from (f"stale: {entry.msgid!r}" for entry in entries.values())
    compiled = catalogue.compiled_path
    if not compiled.exists() or compiled.read_bytes() != file.to_binary():
        yield f"stale: {compiled.name}"


def fault_in(entry: polib.POEntry, file: polib.POFile) -> str | None:
    if entry.fuzzy:
        return "fuzzy"
    if not entry.translated():
        return "missing"
    if not entry.msgid_plural:
        return _mismatch(entry.msgid, entry.msgstr)
    if list(entry.msgstr_plural) != list(range(count_of_forms(file))):
        return f"needs {count_of_forms(file)} plural forms"
    counts_in_form = Counter(map(plural_rule(file), COUNTS))
    for form, translation in entry.msgstr_plural.items():
        # A form that stands for one number, or for 0 and 1 as in French, may say it in a word.
        optional = _counts_in(entry.msgid_plural) if counts_in_form[form] <= 2 else set()
        if fault := _mismatch(entry.msgid_plural, translation, optional):
            return fault
    return None


def _counts_in(english: str) -> set[str]:
    """The placeholder that may be a plural's count: one of that name, or else the only one."""
    placeholders = set(_PLACEHOLDER.findall(english))
    return placeholders if len(placeholders) == 1 else {"%(count)s", "%(count)d"}


def _mismatch(english: str, translation: str, optional: Collection[str] = ()) -> str | None:
    wanted, found = set(_PLACEHOLDER.findall(english)), set(_PLACEHOLDER.findall(translation))
    if unknown := found - wanted:
        return f"wrong placeholder {min(unknown)}"
    if lacking := wanted - found - {"%%", "%", *optional}:
        return f"lacks the placeholder {min(lacking)}"
    if sorted(_TAG.findall(english)) != sorted(_TAG.findall(translation)):
        return "different markup"
    return None
