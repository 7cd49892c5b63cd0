"""Serving static files, with no header that a browser cannot use."""

from django.http import HttpRequest, HttpResponse
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def serve(self, static_file: StaticFile, request: HttpRequest) -> HttpResponse:
        """A file that never changes is never checked again, and a table loads a hundred of them."""
        response: HttpResponse = super().serve(static_file, request)
        if "immutable" in response.get("Cache-Control", ""):
            del response["ETag"]
            del response["Last-Modified"]
        return response
