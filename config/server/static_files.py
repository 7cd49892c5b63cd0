"""Static files: compressed once per release, and cached for ever under their digest."""

import shutil
import time
import warnings
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from filelock import FileLock

# A worker of the previous release may still be serving its own set.
KEEP_UNUSED_SECONDS = 7 * 24 * 3600

# WhiteNoise streams synchronously, so Django reads each small file whole. That is fine.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")


def collect_static_files() -> None:
    root = Path(settings.STATIC_ROOT)
    collected = root.with_suffix(".collected")
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(root.parent / "lock"):
        if not collected.exists():
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        collected.touch()
        for marker in root.parent.glob("*.collected"):
            if time.time() - marker.stat().st_mtime > KEEP_UNUSED_SECONDS:
                marker.unlink()
                shutil.rmtree(marker.with_suffix(""), ignore_errors=True)


def serve_static_files_live() -> None:
    """For development: read each file from the checkout whenever it is asked for."""
    settings.WHITENOISE_AUTOREFRESH = settings.WHITENOISE_USE_FINDERS = True
    settings.WHITENOISE_IMMUTABLE_FILE_TEST = None
    settings.WHITENOISE_MAX_AGE = 0
    settings.STATIC_ROOT = None
