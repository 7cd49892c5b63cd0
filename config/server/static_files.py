"""Static files: compressed once per release, and cached for ever under their digest."""

import atexit
import shutil
import warnings
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.core.management import call_command
from filelock import FileLock, Timeout

# WhiteNoise streams synchronously, so Django reads each small file whole. That is fine.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")


def collect_static_files() -> None:
    """Collects this release's set if it is new, and deletes the sets that no worker serves.

    Beside a whole set is the folder DIGEST.workers, where each worker that serves it holds a lock.
    The first release holds none, so its set has no such folder, and is never deleted.
    """
    root = Path(settings.STATIC_ROOT)
    workers = root.with_suffix(".workers")
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(root.parent / "lock"):
        if not workers.exists():
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            workers.mkdir()
        serving = FileLock(workers / uuid4().hex)
        serving.acquire()
        atexit.register(serving.release)
        for folder in root.parent.glob("*.workers"):
            _delete_if_unserved(folder)


def _delete_if_unserved(workers: Path) -> None:
    for file in list(workers.iterdir()):
        with suppress(Timeout):
            with FileLock(file, blocking=False):
                pass  # Its worker has gone. Windows cannot delete a file while it is open.
            file.unlink(missing_ok=True)
    if not any(workers.iterdir()):
        workers.rmdir()
        shutil.rmtree(workers.with_suffix(""), ignore_errors=True)


def serve_static_files_live() -> None:
    """For development: read each file from the checkout whenever it is asked for."""
    settings.WHITENOISE_AUTOREFRESH = settings.WHITENOISE_USE_FINDERS = True
    settings.WHITENOISE_IMMUTABLE_FILE_TEST = None
    settings.WHITENOISE_MAX_AGE = 0
    settings.STATIC_ROOT = None
