from bots.coach.models import Answer, Puzzle, Review

__all__ = ["Answer", "Puzzle", "Review"]
