"""What can be held on another system about running on Windows."""

import subprocess

from tests.delvekeep.cli.server import ROOT

PACKAGES = [
    "delvekeep",
    "table",
    "world",
    "combat",
    "religions",
    "magic",
    "parties",
    "characters",
    "campaign",
    "accounts",
    "rules",
]
NOT_ON_WINDOWS = (
    "import fcntl",
    "import resource",
    "import pwd",
    "os.fork",
    "os.getuid",
    "signal.SIGHUP",
    "%-d",
)


def test_the_makefile_uses_the_folders_of_windows():
    dry_run = ["make", "--dry-run", "--always-make", "OS=Windows_NT", "run", "test", "lint"]
    recipes = subprocess.run(dry_run, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert '".venv/Scripts/python" -m delvekeep serve' in recipes
    assert ".venv/bin" not in recipes
    assert "\ntouch " not in recipes
    quoting = [line for line in recipes.splitlines() if '"' in line]
    assert quoting
    assert [line for line in quoting if line.startswith(".venv/")] == []


def test_the_source_uses_nothing_that_windows_lacks():
    sources = {path: path.read_text("utf-8") for name in PACKAGES for path in (ROOT / name).rglob("*.py")}
    assert len(sources) > 100
    # Without an encoding, Windows reads text in its own code page.
    unwanted = (*NOT_ON_WINDOWS, ".read_text()")
    found = [(path.name, word) for path, text in sources.items() for word in unwanted if word in text]
    # These stand under a check of the platform.
    assert sorted(found) == [("network.py", "import fcntl"), ("workbook_process.py", "import resource")]
