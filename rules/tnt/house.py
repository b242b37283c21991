"""The switches that a campaign may set. Each field's metadata has its `label` and `help`."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

Percent = Annotated[int, Field(ge=0, le=100)]


def _about(label: str, help: str) -> dict[str, str]:
    return {"label": label, "help": help}


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    dex_penalty: bool = field(
        default=True,
        metadata=_about("Load lowers DEX", "Each full STR × 10 carried costs a point of DEX, down to 3."),
    )
    injuries_reduce_adds: bool = field(
        default=False,
        metadata=_about("Injuries reduce adds", "Lost CON comes off melee and missile adds."),
    )
    spent_ess_is_harmless: bool = field(
        default=False,
        metadata=_about("Spent ESS is harmless", "Low ESS neither incapacitates nor kills."),
    )
    monster_criticals: bool = field(
        default=False,
        metadata=_about("Monsters score criticals", "A monster's matching dice add and roll again."),
    )
    interrupted_spell_costs: bool = field(
        default=True,
        metadata=_about("An interrupted spell still costs ESS", "A wounded caster pays for the lost spell."),
    )
    selling_percent: Percent = field(
        default=50,
        metadata=_about("Selling price", "The share of its price that gear fetches after creation."),
    )
    materials_percent: Percent = field(
        default=50,
        metadata=_about("Crafting materials", "The share of an item's price that making it costs."),
    )
