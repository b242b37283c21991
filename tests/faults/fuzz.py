"""The tests in tests/fuzz, at their full size."""

import os
import subprocess
import sys
from pathlib import Path


def in_full(rig, options):
    variables = {"FUZZ": "full", "FUZZ_SEED": str(options.seed)}
    variables["DATABASE_URL"] = rig.postgres.fresh_database("fuzz") if rig.postgres else ""
    command = [sys.executable, "-m", "pytest", "-qs", "--tb=line", str(Path(__file__).parents[1] / "fuzz")]
    assert subprocess.run(command, env=os.environ | variables).returncode == 0, "See the faults above."
    return "No odd value or spoilt file did harm."
