"""A power that stays listed until it ends."""

from campaign.block import Act
from characters.figures import figure
from characters.models import Character
from magic.outcomes import Cast, take_effect
from table.demo.stage import Stage


def play(stage: Stage) -> None:
    stage.do(stage.gm, _light_the_way, max(stage.party, key=lambda each: each.attributes["INT"]))


def _light_the_way(act: Act, caster: Character) -> None:
    might = figure(act.seat, caster).view.current("INT").value
    words = {"words": "Woken from a rune on the well's lip"}
    take_effect(act, Cast(caster, act.book.powers["Light"], 1, might, words), [])
