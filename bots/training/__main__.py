"""`python -m bots.training CHECKPOINT` trains `hard`, or carries on from where it stopped."""

from argparse import ArgumentParser
from pathlib import Path

from bots.learned.policy import SHIPPED_MODEL
from bots.training.models import model_argument, save_network
from bots.training.run import Run
from bots.training.schedule import STEPS

STEPS_PER_CHECKPOINT = 500


def main() -> None:
    parser = ArgumentParser("python -m bots.training", description="Train the hard bot.")
    parser.add_argument("checkpoint", type=Path, help="a file to keep the run in and resume from")
    parser.add_argument("--model", type=Path, default=SHIPPED_MODEL, help="where to put the result")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument(
        "--polish", type=model_argument, metavar="MODEL", help="run only the last stage, on this"
    )
    options = parser.parse_args()
    if options.steps < 1 or options.seed < 0:
        parser.error("--steps must be above 0, and --seed must not be below 0.")
    for path in (options.checkpoint, options.model):
        if not path.parent.is_dir():
            parser.error(f"The folder {path.parent} does not exist.")
    try:
        run = Run.resume(options.checkpoint, options.seed, options.steps, options.polish)
    except ValueError as error:
        parser.error(str(error))

    while run.step < run.steps:
        run.advance(STEPS_PER_CHECKPOINT)
        run.save(options.checkpoint)
        print(run.report(), flush=True)
    save_network(run.model, options.model)
    print(f"Wrote {options.model}.")


if __name__ == "__main__":
    main()
