"""Where static files are collected to. Scripts and style sheets lose their comments."""

from typing import IO, Any

import rjsmin
from django.core.files.base import ContentFile
from whitenoise.storage import CompressedStaticFilesStorage

from config.server.flat_css import flatten


class MinifyingStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def save(self, name: str, content: IO[Any], max_length: int | None = None) -> str:
        if name.startswith("js/") and name.endswith(".js"):
            content = ContentFile(rjsmin.jsmin(content.read()))
        elif name.startswith("css/") and name.endswith(".css"):
            content = ContentFile(flatten(content.read().decode()).encode())
        return str(super().save(name, content, max_length))
