"""The switches that a dice-pool campaign may set. Each field's metadata has its `label` and `help`."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.tables import house_rule


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    very_hard: Annotated[int, Field(ge=4, le=5)] = house_rule(
        4, "Very Hard", "The successes that a Very Hard test needs: 4 or 5."
    )
    emotion: bool = house_rule(False, "Emotion", "Adds an attribute for nerve, and 2 points at creation.")
    magic: bool = house_rule(False, "Magic", "Adds an attribute for sorcery, and 2 points at creation.")
