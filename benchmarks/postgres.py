"""A throwaway PostgreSQL server on loopback. `python -m benchmarks.postgres COMMAND…` runs a command against one."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.sites import free_port

OWNER = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root


class Postgres:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.port = free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"

    def create(self) -> None:
        if OWNER:
            shutil.chown(self.folder, OWNER)
        self._run("initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync")

    def start(self) -> None:
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1 -c fsync=off -c max_connections=300"
        self._run("pg_ctl", "start", "--wait", f"--log={self.folder / 'log'}", f"--options={options}")

    def crash(self) -> None:
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _run(self, program: str, *arguments: str) -> None:
        command = [_find(program), f"--pgdata={self.folder / 'data'}", *arguments]
        subprocess.run(command, cwd="/", user=OWNER, stdout=subprocess.DEVNULL, check=True)


def _find(program: str) -> str:
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which(program) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"), default=None)
    if not found:
        raise SystemExit(f"{program} is missing: install the PostgreSQL server.")
    return str(found)


@contextmanager
def running_postgres() -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(Path(folder))
        server.create()
        server.start()
        try:
            yield server
        finally:
            server.crash()


if __name__ == "__main__":
    with running_postgres() as postgres:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.url}))
