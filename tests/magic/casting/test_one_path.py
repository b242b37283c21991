"""A power does the same in a fight as out of one, printed or invented, and what its panel promised."""

import random
import re
from dataclasses import replace

import pytest
from django.db import transaction

from characters.harm.actions import hurt
from characters.harm.effects import add_effect
from characters.models import Character, Effect, Item, PendingRoll
from characters.sheet.corrections import set_tags
from combat.fights.actions import bring_in, start_fight, take_out
from combat.models import Fight
from combat.rounds.declarations import declare_for_all
from combat.rounds.melee import melee
from combat.rounds.runs import run_rounds
from magic.models import Casting, CastParticipant
from magic.own_powers.actions import save_power
from rules import tnt
from rules.clock import format_span
from rules.tnt.combat import CombatAction, Declaration, Side
from rules.tnt.powers import Part as PowerPart, Power
from rules.tnt.powers.composition import KINDS, faults, in_order
from rules.tnt.powers.conditions import CONDITIONS
from tests.combat.field import row

PRINTED = [power for power in tnt.standard_book().powers if not power.ritual]
# No save beats a caster's 61, which also does not divide between two.
MIGHT, ARMOUR = 61, 10
MIGHTY = {"STR": 90, "DEX": 12, "CON": 900, "INT": MIGHT, "LUC": 12, "CHA": MIGHT, "ESS": MIGHT}
UNHOLY = ("undead", "supernatural", "evil")


class Scene:
    """A caster, two wounded and armoured targets of the other kind, and a corpse."""

    def __init__(self, group, caster):
        self.group, self.gm, gm = group, group.gm, group.gm
        # Signed in here, or the first cast would take the session back with it.
        gm.get("table")
        if caster == "hero":
            dagger = tnt.Item("Dagger", tnt.Where.WIELDED)
            self.caster = group.hero("sefa", attributes=MIGHTY, items=(dagger,))
            self.targets = [group.creature(name, 10, con_mr=900, armour=ARMOUR) for name in ("Ann", "Bob")]
        else:
            self.caster = group.creature("Hag", 490, con_mr=900)
            mail, scores = tnt.Item("Mail", tnt.Where.WORN), MIGHTY | {"INT": 10}
            self.targets = [
                group.hero("sefa", name=name, attributes=scores, items=(mail,), edges=())
                for name in ("Ann", "Bob")
            ]
        self.corpse = group.creature("Rat", 1)
        gm.do(hurt, self.corpse, 1)
        for target in self.targets:
            gm.do(set_tags, target, UNHOLY)
            gm.do(hurt, target, 300)
        self.hex = gm.do(
            lambda act, who: add_effect(act, Effect(character=who, name="Hex", magical=True)), target
        )

    def fields(self, power):
        """None where this scene has nothing to cast it on."""
        count = {"none": 0, "one": 1, "optional": 1}.get(power.targets, 2)
        self.aimed = ([self.corpse] if power.on_dead else self.targets[::-1])[:count]
        fields = {"power": power.name, "targets": [each.pk for each in self.aimed], "overrule": "Any list"}
        fields |= {"size": "grow", "name": "Imp", "words": "Dagger", "even_if_idle": "on"}
        if power.part("dispel"):
            fields["effect"] = self.hex.pk
        if part := power.part("raise", "lower", "rearrange"):
            size = (part.flat or MIGHT) * part.factor
            fields |= {"STR": -1, "DEX": 1} if part.kind == "rearrange" else {"STR": size}
        if power.part("store", "transmute", "enchant"):
            owner = self.aimed[0] if power.part("enchant") else self.caster
            if not (item := Item.objects.filter(purse=owner.purse_id).first()):
                return None
            fields["item"] = item.pk
        return fields

    def cast(self, fields, fighting):
        """What the panel promised, and what came of it. Nothing of it is kept."""
        with transaction.atomic():
            if fighting:
                self.draw_up()
            promise = self.gm.get("cast", self.caster, preview=1, **fields).text
            answer = self.gm.post("cast", self.caster, **fields)
            assert answer.status_code in (200, 422)
            if fighting and answer.status_code == 200:
                self.gm.do(run_rounds, Fight.objects.get(), 1)
            for roll in PendingRoll.objects.all():
                self.gm.post("answer_save", roll)
            assert not (Casting.objects.exists() or CastParticipant.objects.exists())
            result = self.state() if answer.status_code == 200 else answer.json()["errors"]
            transaction.set_rollback(True)
        return promise, result

    def draw_up(self):
        def still(act, fight):
            now = melee(act.seat, fight)
            declare_for_all(act, now, now.combatants.values(), Declaration(CombatAction.NOTHING))

        fight = self.gm.do(start_fight, [self.caster], "Decoy 1")
        self.gm.do(bring_in, fight, self.targets, Side.FOES)
        self.gm.do(take_out, row("Decoy"))
        self.gm.do(still, fight)

    def state(self):
        now, people = self.gm.seat.now, Character.objects.exclude(name="Decoy")
        effects = Effect.objects.select_related("character")
        return {
            "lost": {each.name: each.lost for each in people},
            "people": sorted(people.values_list("name", "mr", "dismissed", "standing")),
            "items": sorted(Item.objects.values_list("name", "where", "quantity")),
            "effects": [(each.character.name, each.name, each.summary, each.ticks) for each in effects],
            "left": [each.ends and each.ends - now for each in effects if each.name != "Hex"],
        }

    def both_ways(self, power):
        """Whether it could be cast at all."""
        if (fields := self.fields(power)) is None:
            return False
        promise, outside = self.cast(fields, fighting=False)
        promise_inside, inside = self.cast(fields, fighting=True)
        assert inside == outside, power
        if "lost" not in outside:
            return False
        for said in (promise, promise_inside):
            self.kept(power, said, outside)
        return True

    def kept(self, power, promise, result):
        def number(pattern):
            return int(re.search(pattern, promise)[1].replace(",", ""))

        assert result["lost"][self.caster.name]["ESS"] == number(r"Costs ([\d,]+) ESS"), power
        for left in filter(None, result["left"]):
            assert f"Duration: {format_span(left)}" in promise, power
        hurts, heals = power.part("damage"), power.part("heal")
        if self.aimed and bool(hurts) != bool(heals):
            change = sum(result["lost"][each.name].get("CON", 0) - 300 for each in self.aimed)
            stopped = 0 if "through any armour" in promise else ARMOUR * len(self.aimed)
            promised = number(r"([\d,]+) damage,") - stopped if hurts else -number(r"Heals ([\d,]+)")
            assert change == promised, power
        if part := power.part("condition"):
            assert part.condition.capitalize() in promise, power
            bearers = {who for who, _, summary, _ in result["effects"] if part.condition in summary}
            gone = {name for name, _, dismissed, _ in result["people"] if dismissed}
            assert bearers | gone >= {each.name for each in self.aimed or [self.caster]}, power


def invented(rng):
    """A power that the GM's form would take. Half of them deal damage beside whatever else they do."""
    while True:
        kinds = rng.sample(sorted(KINDS), rng.randint(1, 2)) + ["damage"] * rng.randint(0, 1)
        details = {"flat": rng.choice([0, 45]), "factor": rng.randint(1, 2), "pierces": rng.random() < 0.5}
        details["condition"] = rng.choice(CONDITIONS)
        parts = [
            PowerPart(kind=kind, **{name: details[name] for name in KINDS[kind][1] if name in details})
            for kind in kinds
        ]
        power = Power(
            name="Whim",
            description="Made up.",
            lists=(rng.choice(["spells", "good"]),),
            parts=in_order(parts),
            cost=rng.randint(1, 5),
            duration=rng.choice([0, 10, 600]),
            targets=rng.choice(["none", "one", "many"]),
            save=rng.choice(["", "INT"]),
            hostile=rng.random() < 0.7,
        )
        if not any(faults(power)):
            return power


@pytest.mark.slow
@pytest.mark.parametrize("caster", ["hero", "monster"])
def test_every_printed_power(group, caster):
    scene = Scene(group, caster)
    uncast = [power.name for power in PRINTED if not scene.both_ways(power)]
    assert uncast == ([] if caster == "hero" else ["Store"])


@pytest.mark.parametrize(
    ("caster", "count"),
    [
        ("hero", 6),
        ("monster", 6),
        *(pytest.param(who, 30, marks=pytest.mark.slow) for who in ("hero", "monster")),
    ],
)
def test_random_invented_powers(group, caster, count):
    scene, rng, cast = Scene(group, caster), random.Random(f"{caster} {count}"), 0
    for number in range(count):
        power = replace(invented(rng), name=f"Whim {number}")
        group.gm.do(save_power, power)
        cast += scene.both_ways(power)
    assert cast >= count * 2 // 3
