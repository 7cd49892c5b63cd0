"""Training for `hard`. Only this package needs PyTorch, and nothing else imports it."""

import os

# One thread for PyTorch, so that a seeded run does not depend on the machine's core count.
os.environ.setdefault("OMP_NUM_THREADS", "1")
