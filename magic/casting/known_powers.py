"""A caster's powers as they are listed."""

from typing import NamedTuple

from characters.loaded import LoadedCharacter
from rules.explain import Number
from rules.tnt import Power
from rules.tnt.powers.casting import cost_of, powers_known
from rules.tnt.powers.sizes import duration_in_words, range_in_words


class KnownPower(NamedTuple):
    """At strength 1. A creature may cast any power, and its `own` are those that its entry names."""

    power: Power
    cost: Number
    reach: str
    own: bool


def known_powers(loaded: LoadedCharacter) -> list[KnownPower]:
    own = [loaded.book.powers.find(name) for name in loaded.character.powers]
    known = [
        KnownPower(power, cost_of(loaded.being, loaded.book, power), _reach(loaded, power), power in own)
        for power in powers_known(loaded.being, loaded.book)
    ]
    return sorted(known, key=lambda each: not each.own)


def _reach(loaded: LoadedCharacter, power: Power) -> str:
    might = loaded.view.current(power.might_attribute).value
    return f"Range: {range_in_words(power, 1, might)} · Duration: {duration_in_words(power)}"
