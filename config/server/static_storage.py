"""Where static files are collected to. Scripts lose their comments, a third of their size."""

from typing import IO, Any

import rjsmin
from django.core.files.base import ContentFile
from whitenoise.storage import CompressedStaticFilesStorage


class MinifyingStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def save(self, name: str, content: IO[Any], max_length: int | None = None) -> str:
        if name.startswith("js/") and name.endswith(".js"):
            content = ContentFile(rjsmin.jsmin(content.read()))
        return str(super().save(name, content, max_length))
