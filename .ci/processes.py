"""Runs the installed commands in a scratch folder, and ends whatever it started."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from visitor import PATIENCE, wait_for


class Processes:
    def __init__(self, folder: Path, installed: str) -> None:
        self.folder = folder
        self.running: dict[str, subprocess.Popen[bytes]] = {}
        self.services = ExitStack()
        self.environment = {
            "PATH": f"{installed}:{os.environ['PATH']}",
            "HOME": str(folder),
            "LANG": "C.UTF-8",
        }
        self.empty = folder / "empty"
        self.empty.mkdir()

    def run(self, command: list[str], env: dict[str, str], **options: Any) -> str:
        options = {"cwd": self.empty, "env": self.environment | env, "timeout": PATIENCE} | options
        return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout

    def start(self, name: str, command: list[str], env: dict[str, str], **options: Any) -> None:
        options = {"cwd": self.empty, "env": self.environment | env, "start_new_session": True} | options
        with (self.folder / f"{name}.log").open("w") as log:
            self.running[name] = subprocess.Popen(command, stdout=log, stderr=log, **options)

    def log(self, name: str) -> str:
        return (self.folder / f"{name}.log").read_text(errors="replace")

    def check_alive(self) -> None:
        for name, process in self.running.items():
            assert process.poll() is None, f"{name} has stopped."

    def serve(self, name: str, command: list[str], env: dict[str, str]) -> str:
        """Start a `delvekeep serve` on a free port, and return its address once it answers."""

        def greetings() -> list[str]:
            self.check_alive()
            return [line for line in self.log(name).split("\n")[:-1] if line.startswith("{")]

        self.start(name, [*command, "--port", "0", "--json"], env)
        wait_for(name, greetings)
        return json.loads(greetings()[0])["url"]

    def stop(self, name: str) -> None:
        process = self.running.pop(name)
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(5)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def processes(installed: str) -> Iterator[Processes]:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        # Postgres may run as another user.
        Path(folder).chmod(0o711)
        started = Processes(Path(folder), installed)
        try:
            yield started
        except Exception:
            for log in sorted(started.folder.glob("*.log")):
                print(f"-- {log.name}\n{started.log(log.stem)[-4000:]}", file=sys.stderr)
            raise
        finally:
            for name in reversed(list(started.running)):
                started.stop(name)
            started.services.close()
