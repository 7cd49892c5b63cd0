"""Static files: compressed once per release, and cached for ever under their digest."""

import shutil
import warnings
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from filelock import FileLock

# WhiteNoise streams synchronously, so Django reads each small file whole. That is fine.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")


def collect_static_files() -> None:
    """Collects this version's set if it is new, and deletes the others."""
    root = Path(settings.STATIC_ROOT)
    whole = root.with_suffix(".whole")
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(root.parent / "lock"):
        if not whole.exists():
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            whole.touch()
        for path in set(root.parent.glob("[0-9a-f]" * len(root.name) + "*")) - {root, whole}:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def serve_static_files_live() -> None:
    """For development: read each file from the checkout whenever it is asked for."""
    settings.WHITENOISE_AUTOREFRESH = settings.WHITENOISE_USE_FINDERS = True
    settings.WHITENOISE_IMMUTABLE_FILE_TEST = None
    settings.WHITENOISE_MAX_AGE = 0
    settings.STATIC_ROOT = None
