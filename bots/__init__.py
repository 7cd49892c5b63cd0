"""Bots: functions from a seat's view to a move."""

import os

# The bots' matrices are small. On a busy machine, numpy's threads spend far longer waiting for each
# other than one takes alone. This must be set before numpy loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
