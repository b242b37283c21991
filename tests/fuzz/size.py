"""How much the tests of odd input try: a seeded sample, or everything with FUZZ=full."""

import os

FULL = os.environ.get("FUZZ") == "full"
SEED = int(os.environ.get("FUZZ_SEED", "1"))
# Names of routes, between commas, to sweep these alone.
ONLY = set(filter(None, os.environ.get("FUZZ_ROUTES", "").split(",")))
