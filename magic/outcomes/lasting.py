"""The kinds of part that leave an effect behind. Each fills it in, and says whether there is one to keep."""

from collections.abc import Callable

from characters.gear import goods
from characters.models import EffectKind
from magic.outcomes.cast import Landing
from magic.outcomes.checks import chosen_item, enchants
from magic.outcomes.places import note_size
from magic.outcomes.things import item_gone
from rules.clock import HOUR
from rules.tnt.powers.sizes import LOWEST_CURSED, disease_ticks


def _bonus(at: Landing) -> bool:
    at.add({at.part.kind: at.size})
    at.effect.against = list(at.part.tags)
    return True


def _allocate(at: Landing) -> bool:
    at.add(at.cast.choices["points"])
    return True


def _rearrange(at: Landing) -> bool:
    at.effect.floor = max(at.effect.floor, 1)
    return _allocate(at)


def _lower(at: Landing) -> bool:
    at.add({name: -by for name, by in at.cast.choices["points"].items()})
    at.effect.floor = LOWEST_CURSED
    return True


def _resize(at: Landing) -> bool:
    factor = 2 * at.cast.strength
    at.effect.scale = factor if at.cast.choices.get("size", "grow") == "grow" else -factor
    return True


def _enchant(at: Landing) -> bool:
    item = chosen_item(at.cast, at.loaded)
    if item is None:
        return item_gone(at)
    at.add({enchants(at.act.book, item): at.size})
    at.effect.name = f"{at.effect.name} ({item})"[:80]
    at.effect.source = goods.marked(item).mark
    return True


def _disease(at: Landing) -> bool:
    effect = at.effect
    effect.attribute, effect.ticks, effect.tick_every = at.part.attribute, disease_ticks(at.size), HOUR
    effect.detail = f"wastes {effect.attribute} hourly"
    return bool(effect.ticks)


def _condition(at: Landing) -> bool:
    at.effect.condition, at.effect.ends_when_hurt = at.part.condition, at.part.ends_when_hurt
    return True


def _judged(at: Landing) -> bool:
    if at.cast.power.targets == "none":
        at.effect.kind = EffectKind.PLACE.value
    return note_size(at)


def _ground(at: Landing) -> bool:
    at.effect.against = list(at.part.tags)
    return _judged(at)


LASTING: dict[str, Callable[[Landing], bool]] = {
    "combat": _bonus,
    "armour": _bonus,
    "raise": _allocate,
    "rearrange": _rearrange,
    "lower": _lower,
    "resize": _resize,
    "enchant": _enchant,
    "disease": _disease,
    "condition": _condition,
    "sacrifice": note_size,
    "seal": note_size,
    "lock": _judged,
    "judged": _judged,
    "harming ground": _ground,
    "healing ground": _ground,
}
