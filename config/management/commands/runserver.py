from typing import Any

from daphne.management.commands.runserver import Command as DaphneRunserver

from config.server.startup import prepared_site
from config.server.static_files import serve_static_files_live


class Command(DaphneRunserver):  # type: ignore[misc]
    help = "Serve the site for development, reloading code, templates and static files."

    def get_application(self, options: dict[str, Any]) -> Any:
        serve_static_files_live()
        return super().get_application(options | {"use_static_handler": False})

    def inner_run(self, *args: Any, **options: Any) -> None:
        with prepared_site(self.addr):
            super().inner_run(*args, **options)
