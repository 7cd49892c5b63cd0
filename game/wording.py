"""The rules' phrases in the active language."""

from django.utils.translation import gettext, ngettext

from game.rules import Phrase, Rules


def in_words(phrase: Phrase) -> str:
    return phrase.render(gettext, ngettext)


def summary_sentences(rules: Rules) -> list[str]:
    return [in_words(sentence) for sentence in rules.summary()]


def rules_difference(rules: Rules) -> str:
    """How these rules differ from the standard game, or "" if they do not."""
    return " · ".join(map(in_words, rules.differences()))
