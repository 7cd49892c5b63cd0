"""Each test has a seed, which decides its deals here and in the servers that it uses."""

import os
import random
from importlib import import_module
from pathlib import Path

# The module and the name of the generator that shuffles, and that bots draw from.
DEAL_GENERATOR = ("rooms.core.table.phases", "rng")
# The variable that tells the tests' launcher which file holds the running test's seed.
SEED_FILE = "TEST_SEED_FILE"


def seed_this_process(seed):
    module, name = import_module(DEAL_GENERATOR[0]), DEAL_GENERATOR[1]
    assert isinstance(getattr(module, name), random.Random)
    setattr(module, name, random.Random(seed))
    random.seed(seed)  # Guests' names, and bots' faces.


def seed_servers(seed):
    Path(os.environ[SEED_FILE]).write_text(seed, encoding="utf-8")


def seed_for_servers():
    return Path(os.environ[SEED_FILE]).read_text(encoding="utf-8")
