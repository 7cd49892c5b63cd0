"""nginx as it is often first set up: it passes requests on, but no WebSocket."""

import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.cluster.cluster import NGINX_FRAME
from tests.support.programs import require
from tests.support.waiting import free_port, is_listening, wait_until

SITE = """
server {{
    listen 127.0.0.1:{port};
    access_log off;
    proxy_buffering off;
    proxy_set_header Host $http_host;
    location / {{ proxy_pass {url}; }}
}}
"""


@contextmanager
def proxy_without_upgrade(server):
    program, port = require("nginx"), free_port()
    with tempfile.TemporaryDirectory(prefix="bspoker-nginx-") as name:
        folder = Path(name)
        (folder / "site.conf").write_text(SITE.format(port=port, url=server.url))
        (folder / "nginx.conf").write_text(NGINX_FRAME.format(folder=folder))
        process = subprocess.Popen([program, "-c", folder / "nginx.conf", "-e", folder / "errors"])
        try:
            wait_until(lambda: is_listening(port), "nginx to start")
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()
            process.wait()
