"""The switches that a campaign may set. Each field's metadata has its `label` and `help`."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.tables import house_rule


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    dex_penalty: bool = house_rule(
        True, "Load lowers DEX", "Each full STR × 10 carried costs a point of DEX, down to 3."
    )
    injuries_reduce_adds: bool = house_rule(
        False, "Injuries reduce adds", "Lost CON comes off melee and missile adds."
    )
    spent_ess_is_harmless: bool = house_rule(
        False, "Spent ESS is harmless", "Low ESS neither incapacitates nor kills."
    )
    monster_criticals: bool = house_rule(
        False, "Monsters score criticals", "A monster's matching dice add and roll again."
    )
    interrupted_spell_costs: bool = house_rule(
        True, "An interrupted spell still costs ESS", "A wounded caster pays for the lost spell."
    )
    selling_percent: Annotated[int, Field(ge=0, le=100)] = house_rule(
        50, "Selling price", "The share of its price that gear fetches after creation."
    )
    materials_percent: Annotated[int, Field(ge=0, le=100)] = house_rule(
        50, "Crafting materials", "The share of an item's price that making it costs."
    )
