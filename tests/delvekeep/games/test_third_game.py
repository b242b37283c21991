import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[2]


@pytest.mark.slow
def test_a_third_game_needs_only_its_own_folder(tmp_path):
    for name in ("delvekeep", "templates", "static"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copytree(HERE / "coin", tmp_path / "delvekeep" / "games" / "coin")
    # The other packages come from the real tree, and the database is the copy's own.
    variables = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    variables["PYTHONPATH"] = os.pathsep.join([str(tmp_path), str(ROOT)])
    options = [
        "-q",
        "--tb=short",
        "-o",
        "pythonpath=",
        "-o",
        "django_find_project=false",
        "-p",
        "no:cacheprovider",
        "--import-mode=append",
    ]
    command = [sys.executable, "-m", "pytest", *options, str(HERE / "play_coin.py")]
    done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True, check=False)
    assert "1 passed" in done.stdout, done.stdout + done.stderr
