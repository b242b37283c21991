"""A game's setting, as its file has it."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


def read_setting(name: str) -> dict[str, Any]:
    return tomllib.loads((files("world.settings") / name).read_text(encoding="utf-8"))


@cache
def setting_titles(name: str) -> tuple[str, ...]:
    return tuple(entry["title"] for entry in read_setting(name)["pages"])
