"""The ways in which the rules say no."""

from game.rules.phrases import Phrase

LONGEST_QUOTE = 40


class RuleError(ValueError):
    """Carries a `code` for programs and a `phrase` for people."""

    def __init__(self, code: str, phrase: Phrase) -> None:
        super().__init__(code, phrase)
        self.code = code
        self.phrase = phrase

    def __str__(self) -> str:
        return str(self.phrase)


class Malformed(RuleError):
    """The text is not a card, a bid or a move."""


class IllegalMove(RuleError):
    """The move is well formed, but not allowed now."""


class InvalidRules(RuleError):
    """No game can be played with these house rules and this many players."""


def malformed(template: str, **values: object) -> Malformed:
    return Malformed("malformed_move", Phrase(template, **values))


def invalid_rules(reason: Phrase) -> InvalidRules:
    return InvalidRules("invalid_rules", reason)


def quoted(text: str) -> str:
    """Someone's input, made short and printable for an error message."""
    return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…")
