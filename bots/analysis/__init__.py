"""One measure of a move: the chance that the seat which makes it takes this round's card."""

from bots.analysis.risks import move_risks

__all__ = ["move_risks"]
