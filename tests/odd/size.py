"""How much the tests of odd input try: a seeded sample, or everything with ODD=full."""

import os

FULL = os.environ.get("ODD") == "full"
SEED = int(os.environ.get("ODD_SEED", "1"))
# Names of routes, between commas, to sweep these alone.
ONLY = set(filter(None, os.environ.get("ODD_ROUTES", "").split(",")))
