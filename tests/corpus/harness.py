"""Drives cufir-corpus in an empty folder, as a user would."""

import json
import os
import sqlite3
import subprocess
import tempfile
import time
import unittest
from contextlib import closing
from pathlib import Path

RUNNER = os.environ["CUFIR_CORPUS"]
PATIENCE = 60


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


class CorpusTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.database = self.folder / "cufir-corpus.db"
        self.scratch = self.folder / "scratch space"
        self.scratch.mkdir()
        inherited = {
            k: v for k, v in os.environ.items() if not k.startswith(("GIT_", "CUFIR_"))
        }
        self.environment = {
            **inherited,
            "TMPDIR": str(self.scratch),
            "HERE": str(self.folder),
        }

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(os.fsencode(text))
        return path

    def cases(self, **commands):
        for name, command in commands.items():
            self.write(f"c/{name}.test", f"// RUN: {command}\n")

    def start(self, *command, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        process = subprocess.Popen(
            command, cwd=self.folder, env=self.environment, encoding="utf-8", **options
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, status=0):
        """Returns standard output, or the message of an error."""
        out, error = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, status, f"{out}{error}")
        return error if status == 2 else out

    def corpus(self, *arguments, status=0, **options):
        return self.finish(self.start(RUNNER, *arguments, **options), status)

    def query(self, *arguments, status=0):
        return json.loads(self.corpus(*arguments, "--json", status=status))

    def statuses(self, *arguments):
        results = self.query("list", *arguments)["results"]
        return {Path(result["name"]).stem: result["status"] for result in results}

    def sql(self, statement, database=None):
        with (
            closing(sqlite3.connect(database or self.database)) as connection,
            connection,
        ):
            return connection.execute(statement).fetchall()

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def wait_for_number(self, name):
        path = self.folder / name
        self.wait_until(lambda: path.exists() and path.read_text().endswith("\n"))
        return int(path.read_text())
