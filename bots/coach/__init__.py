"""The site's reviews, puzzles and progress. The analysis is in `bots.review`, free of Django."""
