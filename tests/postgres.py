"""A PostgreSQL cluster of its own, on loopback, from the system's programs."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.loopback import free_port

_FOUND = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
PROGRAMS = Path(_FOUND).parent if _FOUND else None
OWNER = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root


class Cluster:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"postgresql://tripwright@127.0.0.1:{self.port}/postgres"

    def _run(self, program, *arguments):
        command = [PROGRAMS / program, "-D", f"{self.folder}/data", *arguments]
        subprocess.run(command, check=True, user=OWNER, cwd=self.folder, stdout=subprocess.DEVNULL)

    def create(self):
        self._run("initdb", "--username=tripwright", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")

    def start(self):
        self._run("pg_ctl", "start", "-l", "log", "-o", f"-p {self.port} -h 127.0.0.1 -k {self.folder}")

    def stop(self):
        """As a power cut would."""
        self._run("pg_ctl", "stop", "--mode=immediate")


@contextmanager
def cluster():
    with tempfile.TemporaryDirectory() as folder:
        if OWNER:
            shutil.chown(folder, OWNER)
        made = Cluster(folder)
        made.create()
        made.start()
        try:
            yield made
        finally:
            made.stop()
