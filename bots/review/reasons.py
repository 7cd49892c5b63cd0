"""Why a move was as risky as it was: the cards held, the cards hidden, and the bidding."""

from django.utils.translation import get_language_bidi, ngettext
from django.utils.translation import gettext as _

from bots.review.grades import Fault, Grade
from bots.review.judgement import Judgement, Option
from game.rules import Rules, bid_phrase, parse_bid
from game.wording import in_words

LONG_SHOT, UNLIKELY, LIKELY = 0.2, 0.42, 0.58
# A raise that is believed this much more than another is the likelier one.
LIKELIER = 0.1
_SYMBOLS = str.maketrans({"T": "10", "c": "♣", "d": "♦", "h": "♥", "s": "♠"})


def reasons(judgement: Judgement, rules: Rules) -> list[str]:
    def about(option: Option) -> list[str]:
        return [_holding(option, judgement.unseen, rules), *_odds(option, judgement)]

    played, best = judgement.played, judgement.other
    if best is None or judgement.grade is Grade.BEST:
        return about(played)
    if played.is_call or best.is_call:
        call, raised = (played, best) if played.is_call else (best, played)
        is_raise_told = not raised.missing if played.is_call else call.belief > UNLIKELY
        return [*about(call), *(about(raised) if is_raise_told else [])]
    names = {"bid": name_of(played, rules), "other": name_of(best, rules)}
    if judgement.shortcoming is Fault.UNDERBIDS:
        return [
            _("“%(bid)s” left the next player easier raises than “%(other)s” would have.") % names
        ]
    if best.belief - played.belief < LIKELIER:
        return [*about(played), _("“%(other)s” was less likely to be called.") % names]
    return [*about(played), *about(best)]


def name_of(option: Option, rules: Rules) -> str:
    return in_words(bid_phrase(parse_bid(option.bid, rules)))


def _holding(option: Option, unseen: int, rules: Rules) -> str:
    values = {"missing": option.missing, "unseen": unseen, "cards": _cards(option.backing)}
    sentence = _holding_sentence(option, unseen, has_common=bool(rules.common_cards))
    return sentence % (values | {"bid": name_of(option, rules)})


def _holding_sentence(option: Option, unseen: int, *, has_common: bool) -> str:
    if not option.missing and has_common:
        return _("With %(cards)s in hand or face up, “%(bid)s” was certain.")
    if not option.missing:
        return _("With %(cards)s in hand, “%(bid)s” was certain.")
    if not option.chance:
        return ngettext(
            "“%(bid)s” was impossible: it needed %(missing)d more, and only %(unseen)d card was "
            "hidden.",
            "“%(bid)s” was impossible: it needed %(missing)d more, and only %(unseen)d cards were "
            "hidden.",
            unseen,
        )
    if not option.backing:
        return ngettext(
            "With no help in hand, “%(bid)s” needed %(missing)d of the %(unseen)d hidden card.",
            "With no help in hand, “%(bid)s” needed %(missing)d of the %(unseen)d hidden cards.",
            unseen,
        )
    if has_common:
        return ngettext(
            "With %(cards)s in hand or face up, “%(bid)s” needed %(missing)d of the %(unseen)d "
            "hidden card.",
            "With %(cards)s in hand or face up, “%(bid)s” needed %(missing)d of the %(unseen)d "
            "hidden cards.",
            unseen,
        )
    return ngettext(
        "With %(cards)s in hand, “%(bid)s” needed %(missing)d of the %(unseen)d hidden card.",
        "With %(cards)s in hand, “%(bid)s” needed %(missing)d of the %(unseen)d hidden cards.",
        unseen,
    )


def _odds(option: Option, judgement: Judgement) -> list[str]:
    if not (option.missing and option.chance):
        return []
    if not judgement.is_opening and option.is_suggested and option.belief > UNLIKELY:
        return [_("The bidding suggested that it was there.")]
    if not judgement.is_opening and option.is_denied and option.belief < LIKELY:
        return [_("The bidding suggested that it was not there.")]
    if option.belief < LONG_SHOT:
        return [_("That was a long shot.")]
    if option.belief < UNLIKELY:
        return [_("That was unlikely.")]
    return [_("That was likely.") if option.belief > LIKELY else _("That was about even.")]


def _cards(cards: list[str]) -> str:
    text = " ".join("🃏" if card[0] == "X" else card.translate(_SYMBOLS) for card in cards)
    # Isolated, so that they read from left to right in Arabic too.
    return f"\u2066{text}\u2069" if get_language_bidi() else text
