"""The switches that a dice-pool campaign may set. Each field's metadata has its `label` and `help`."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    very_hard: Annotated[int, Field(ge=4, le=5)] = field(
        default=4,
        metadata={"label": "Very Hard", "help": "The successes that a Very Hard test needs: 4 or 5."},
    )
    emotion: bool = field(
        default=False,
        metadata={"label": "Emotion", "help": "Adds an attribute for nerve, and 2 points at creation."},
    )
    magic: bool = field(
        default=False,
        metadata={"label": "Magic", "help": "Adds an attribute for sorcery, and 2 points at creation."},
    )
