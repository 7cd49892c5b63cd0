"""A judgement in the reader's words: how the move compares with the best, and why.

A bid's name stands in quotes, where no language need decline it. No sentence says who moved, so
each is true of any seat.
"""

from django.utils.translation import gettext as _

from bots.coach.reviews.reasons import name_of, reasons
from bots.review.grades import NOISE, Grade
from bots.review.judgement import Judgement, Option
from game.rules import Rules


def explain(judgement: Judgement, rules: Rules) -> str:
    """Empty for a good bid that the known cards prove."""
    played = judgement.played
    if judgement.grade.is_good and not (played.is_call or played.missing):
        return ""
    return " ".join([comparison(judgement, rules), *reasons(judgement, rules)])


def comparison(judgement: Judgement, rules: Rules) -> str:
    played, other = judgement.played, judgement.other
    values = {"bid": name_of(played, rules), "risk": _percent(played.risk)}
    if other is None:
        return _alone(judgement) % (values | {"other_risk": _percent(judgement.best_risk)})
    sentence = _best(played, other) if judgement.grade is Grade.BEST else _bettered(played, other)
    return sentence % (
        values | {"other": name_of(other, rules), "other_risk": _percent(other.risk)}
    )


def _alone(judgement: Judgement) -> str:
    if not judgement.is_out_of_turn:
        return _("Nothing outranks “%(bid)s”, so calling BS was the only move.")
    if judgement.grade is Grade.BEST:
        return _(
            "Calling BS on “%(bid)s” out of turn was sound: the risk of taking the card was "
            "%(risk)s."
        )
    return _(
        "Waiting, instead of calling BS on “%(bid)s” out of turn, would have cut the risk of "
        "taking the card from %(risk)s to %(other_risk)s."
    )


def _best(played: Option, other: Option) -> str:
    if played.is_call and played.risk < other.risk:
        return _(
            "Every raise was riskier than calling BS. The risk of taking the card was %(risk)s, "
            "against %(other_risk)s for the best raise, “%(other)s”."
        )
    is_clear = other.risk - played.risk > NOISE
    if is_clear and other.is_call:
        return _(
            "This was the safest move. The risk of taking the card was %(risk)s, against "
            "%(other_risk)s for calling BS."
        )
    if is_clear:
        return _(
            "This was the safest move. The risk of taking the card was %(risk)s, against "
            "%(other_risk)s for “%(other)s”."
        )
    if other.is_call:
        return _(
            "No move was clearly safer. The risk of taking the card was %(risk)s, against "
            "%(other_risk)s for calling BS."
        )
    return _(
        "No move was clearly safer. The risk of taking the card was %(risk)s, against "
        "%(other_risk)s for “%(other)s”."
    )


def _bettered(played: Option, best: Option) -> str:
    if played.is_call:
        return _(
            "Bidding “%(other)s”, instead of calling BS, would have cut the risk of taking the "
            "card from %(risk)s to %(other_risk)s."
        )
    if best.is_call:
        return _(
            "Calling BS, instead of bidding “%(bid)s”, would have cut the risk of taking the card "
            "from %(risk)s to %(other_risk)s."
        )
    return _(
        "Bidding “%(other)s”, instead of “%(bid)s”, would have cut the risk of taking the card "
        "from %(risk)s to %(other_risk)s."
    )


def _percent(risk: float) -> str:
    # Translators: a percentage, such as 40%.
    return _("%(number)d%%") % {"number": round(100 * risk)}
