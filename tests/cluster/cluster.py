"""PostgreSQL, Redis, two workers and nginx, as deploy/ arranges them, on free loopback ports."""

import re
import shutil
import ssl
import subprocess
import tempfile
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import psycopg

from tests.support.programs import require
from tests.support.server import ROOT, Server
from tests.support.services import Postgres, RedisServer
from tests.support.waiting import free_port, is_listening, wait_until

NGINX_FRAME = """
daemon off;
pid {folder}/nginx.pid;
events {{}}
http {{
    client_body_temp_path {folder}/body;
    proxy_temp_path {folder}/proxy;
    fastcgi_temp_path {folder}/unused;
    scgi_temp_path {folder}/unused;
    uwsgi_temp_path {folder}/unused;
    include {folder}/site.conf;
}}
"""


class Nginx:
    """Runs deploy/nginx.conf, with only its ports, its paths and its certificate replaced."""

    def __init__(self, port, workers, prefix):
        program, openssl = require("nginx"), require("openssl")
        self.plain_port = free_port()
        # Not under pytest's folder, which nginx's unprivileged processes could not enter.
        self.folder = folder = Path(tempfile.mkdtemp(prefix="bspoker-nginx-"))
        folder.chmod(0o755)
        certify = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost "
            "-addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
        )
        subprocess.run([openssl, *certify.split()], cwd=folder, check=True, capture_output=True)
        self.trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
        # With TLS 1.3's late session tickets, the threaded socket client's handshake can hang.
        self.trust.maximum_version = ssl.TLSVersion.TLSv1_2
        site = re.sub(r" *listen \[::\].*\n", "", (ROOT / "deploy" / "nginx.conf").read_text())
        for old, new in {
            "127.0.0.1:8001": f"127.0.0.1:{workers[0].port}",
            "127.0.0.1:8002": f"127.0.0.1:{workers[1].port}",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/letsencrypt/live/example.org": str(folder),
            "/var/lib/nginx": str(folder),
            "/var/log/nginx": str(folder),
            "location /": f"location {prefix}/",
        }.items():
            assert old in site
            site = site.replace(old, new)
        (folder / "site.conf").write_text(site)
        (folder / "nginx.conf").write_text(NGINX_FRAME.format(folder=folder))
        self.process = subprocess.Popen(
            [program, "-c", folder / "nginx.conf", "-e", folder / "error.log"]
        )
        wait_until(lambda: is_listening(port), "nginx to start")

    @property
    def access_log(self):
        return (self.folder / "bspoker.log").read_text()

    def close(self):
        self.process.terminate()
        self.process.wait()
        shutil.rmtree(self.folder)


@contextmanager
def running_cluster(data_dir, *, prefix="", **settings):
    with ExitStack() as stack:
        postgres = stack.enter_context(closing(Postgres()))
        redis = stack.enter_context(closing(RedisServer()))
        port = free_port()
        settings |= {
            "BSPOKER_SITE_URL": f"https://localhost:{port}{prefix}",
            "BSPOKER_TRUSTED_PROXIES": "127.0.0.1",
            "DATABASE_URL": postgres.new_database(),
            "REDIS_URL": redis.url,
        }
        # Together, on an empty database and an empty data folder.
        workers = [Server(data_dir, **settings) for _ in range(2)]
        for worker in workers:
            worker.launch()
            stack.push(worker)
        for worker in workers:
            worker.wait_until_up()

        def query(statement, *parameters):
            with psycopg.connect(settings["DATABASE_URL"]) as session:
                return session.execute(statement, parameters).fetchall()

        yield SimpleNamespace(
            url=settings["BSPOKER_SITE_URL"],
            postgres=postgres,
            database_url=settings["DATABASE_URL"],
            redis=redis,
            workers=workers,
            nginx=stack.enter_context(closing(Nginx(port, workers, prefix))),
            query=query,
        )
