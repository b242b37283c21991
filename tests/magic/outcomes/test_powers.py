"""Every power in the Book, cast by someone with INT 12 and CHA 16, does its own thing."""

from dataclasses import dataclass

import pytest

from campaign.clock import advance
from characters.harm import actions as harm, death, poison
from characters.models import Character, Effect, Item
from characters.sheet import corrections
from magic import outcomes
from magic.casting import actions as casting
from magic.casting.begin import Intent
from magic.models import Casting, CastParticipant
from rules import tnt

BOOK = tnt.standard_book()
SCORES = {"STR": 30, "DEX": 14, "CON": 30, "INT": 12, "LUC": 10, "CHA": 16, "ESS": 40}
EXPECTED = {}


@dataclass
class Scene:
    group: object
    name: str = ""

    def __post_init__(self):
        self.caster = self.group.hero("sefa", attributes=SCORES)
        self.ally = self.group.hero(
            "aldric", attributes=SCORES, lost={}, items=(tnt.Item("Dagger", tnt.Where.WIELDED),)
        )
        self.gm = self.group.gm

    def cast(self, *targets, name="", strength=1, **choices):
        def run(act, caster, targets):
            power = BOOK.powers[name or self.name]
            might = self.view(caster).current(power.might_attribute).value
            cast = outcomes.Cast(caster, power, strength, might, choices)
            outcomes.check(act, cast, targets)
            act.say("magic", "; ".join(outcomes.describe(cast)))
            return outcomes.take_effect(act, cast, targets)

        return self.gm.do(run, self.caster, list(targets))

    def foe(self, *tags, **details):
        foe = self.group.creature(mr=40, **details)
        self.gm.do(corrections.set_tags, foe, tags)
        return foe

    def corpse(self):
        self.gm.do(harm.hurt, self.ally, 30)
        self.gm.do(death.confirm_death, self.ally)
        return self.ally

    def view(self, who):
        return self.group.loaded(who).view

    def score(self, who, *names):
        return [self.view(who).current(name).value for name in names]

    def only_effect(self, who):
        effect = Effect.objects.get(character=who)
        return effect.summary, None if effect.ends is None else effect.ends - effect.started


class PlayedScene(Scene):
    """Cast as at the table, and paid for. Monsters botch their saves, and players waive theirs."""

    def cast(self, *targets, name="", strength=1, **choices):
        power = BOOK.powers[name or self.name]
        botches = "1 1 " * sum(each.npc for each in targets) if power.hostile and power.save else ""
        intent, now = Intent(power.name, strength, choices), "" if power.ritual else botches
        self.gm.do(casting.cast, self.caster, intent, list(targets), faces=now, overrule="Knows every list")
        for part in CastParticipant.objects.filter(reply="asked"):
            self.gm.do(casting.agree, part)
        for ritual in Casting.objects.all():
            self.gm.do(advance, ritual.ends - self.gm.seat.now, faces=botches)
        assert not Casting.objects.exists()


def expect(*names):
    return lambda check: EXPECTED.update(dict.fromkeys(names, check))


def listed_with_the_caster(name, summary, lasts):
    @expect(name)
    def check(at):
        at.cast(words="By the gate")
        assert at.only_effect(at.caster) == (summary, lasts)
        assert "By the gate" in " ".join(at.group.friend.reads())


def left_to_the_gm(name, reach):
    @expect(name)
    def check(at):
        at.cast(words="Gold?")
        log = " ".join(at.gm.reads())
        assert f"comes of {name}. “Gold?”" in log
        assert not Effect.objects.exists()
        assert f"Range: {reach}" in outcomes.describe(outcomes.Cast(at.caster, BOOK.powers[name], 1, 12))


def put_on_a_foe(name, summary, lasts, *tags):
    @expect(name)
    def check(at):
        foe = at.foe(*tags)
        at.cast(foe)
        assert at.only_effect(foe) == (summary, lasts)


listed_with_the_caster("Light", "12 yards in radius", 3600)
listed_with_the_caster("Lock", "12 to beat with a STR save or Unlock", None)
listed_with_the_caster("Portal", "A way through of 12 square feet", 600)
listed_with_the_caster("Transmute", "Changes up to 12 cubic yards", None)
listed_with_the_caster("Wall", "12 square yards; Withstands 12 damage in one blow", 3600)
listed_with_the_caster("Ward", "2 acres; 12 damage a round", None)
listed_with_the_caster("Sanctify", "2 acres; 16 damage a round for the undead", None)
listed_with_the_caster("Desecrate", "2 acres; Heals 16 a round for the undead", None)
listed_with_the_caster("Detect", "waits for the GM's answer, within 12 yards", None)
listed_with_the_caster("Inspiration", "waits for the GM's answer", None)
listed_with_the_caster("Black Whispers", "waits for the GM's answer", None)
left_to_the_gm("Cantrip", "12 yards")
left_to_the_gm("Unlock", "touch")
for each in ("Command", "Word of Command", "Word of Power"):
    put_on_a_foe(each, "commanded", 10)
put_on_a_foe("Blasphemy", "stunned", 10)
put_on_a_foe("Oath", "stunned", 10, "supernatural")
put_on_a_foe("Rebuke", "fleeing", 600, "undead")
put_on_a_foe("Enslave", "enslaved", None)
put_on_a_foe("Conceal", "concealed", 600)
put_on_a_foe("Enhance Sense", "12 times as keen", 600)
put_on_a_foe("Magical Armour", "armour +12", 600)
put_on_a_foe("Unholy Shield", "armour +16", 600)


@expect("Wrath", "Unholy Fury")
def _(at):
    before = at.view(at.ally).melee.adds.value
    at.cast(at.ally)
    assert at.view(at.ally).melee.adds.value == before + 16


@expect("Creation")
def _(at):
    at.cast(words="a buckler")
    assert at.only_effect(at.caster) == ("Buckler", 3600)
    assert Item.objects.get(name="Buckler").purse_id == at.caster.purse_id


@expect("Teleport")
def _(at):
    sequels = at.cast(words="The roof")
    assert "Sefa vanishes, and appears elsewhere: “The roof”" in at.group.friend.reads()
    assert isinstance(at, PlayedScene) or sequels == [outcomes.Departure(at.caster, "teleported")]


@expect("Holy Shield")
def _(at):
    at.cast(at.ally)
    now = at.group.loaded(at.ally)
    assert [now.facing(tags).view.armour.value for tags in ([], ["undead"], ["evil"])] == [0, 16, 16]
    assert now.view.armour.lines[-1].why.startswith("only against the undead")


@expect("Confusion")
def _(at):
    at.cast(at.ally)
    assert at.group.loaded(at.ally).conditions == {"confused"}
    at.gm.do(harm.hurt, at.ally, 1)
    assert not at.group.loaded(at.ally).conditions


@expect("Healing")
def _(at):
    at.gm.do(harm.hurt, at.ally, 20)
    at.cast(at.ally)
    assert at.score(at.ally, "CON") == [26]


@expect("Black Sacrament")
def _(at):
    foes = [at.foe("undead", damage=20), at.foe("evil", damage=20)]
    at.cast(*foes)
    assert [at.view(foe).health.value for foe in foes] == [28, 28]


@expect("Magic Missile")
def _(at):
    foes = [at.foe(), at.foe(armour=2)]
    at.cast(*foes)
    assert [at.view(foe).health.value for foe in foes] == [34, 36]


@expect("Exorcism")
def _(at):
    foes = [at.foe("undead") for _ in range(3)]
    at.cast(*foes)
    assert [at.view(foe).health.value for foe in foes] == [34, 35, 35]


@expect("Harming")
def _(at):
    foe = at.foe(armour=9)
    at.cast(foe)
    assert at.view(foe).health.value == 24


@expect("Blessing")
def _(at):
    at.cast(at.ally, points={"STR": 10, "ESS": 6})
    assert at.score(at.ally, "STR", "ESS") == [40, 46]
    assert at.group.loaded(at.ally).spendable_ess == 40


@expect("Curse")
def _(at):
    at.cast(at.ally, points={"STR": 6, "LUC": 10})
    assert at.score(at.ally, "STR", "LUC") == [24, 3]


@expect("Transform")
def _(at):
    at.cast(at.ally, points={"STR": -12, "INT": 12})
    at.gm.do(advance, 86400)
    assert at.score(at.ally, "STR", "INT") == [18, 24]


@expect("Alter Size")
def _(at):
    at.cast(at.ally, size="grow")
    assert at.score(at.ally, "STR", "CON", "DEX") == [60, 60, 7]


@expect("Enchant")
def _(at):
    before = at.view(at.ally).melee.adds.value
    at.cast(at.ally, item=Item.objects.get(purse=at.ally.purse).pk)
    assert at.view(at.ally).melee.adds.value == before + 12


@expect("Corruption")
def _(at):
    at.cast(at.ally)
    seen = []
    for _ in range(4):
        at.gm.do(advance, 3600)
        seen += at.score(at.ally, "STR")
    assert seen == [18, 12, 9, 8]
    assert not Effect.objects.exists()


@expect("Purification")
def _(at):
    at.gm.do(poison.poison, at.ally, 2, faces="2 4")
    at.cast(at.ally, name="Corruption")
    at.cast(at.ally)
    assert at.score(at.ally, "CON") == [27]
    assert not Effect.objects.exists()


@expect("Dispel")
def _(at):
    at.cast(at.ally, name="Magical Armour", strength=2)
    at.cast(at.ally, effect=Effect.objects.get().pk)
    assert at.view(at.ally).armour.value == 24
    at.cast(at.ally, effect=Effect.objects.get().pk, strength=2)
    assert at.view(at.ally).armour.value == 0


@expect("Store")
def _(at):
    before = at.view(at.caster).load.value
    at.cast(item=Item.objects.get(purse=at.caster.purse, name="Dagger").pk)
    assert at.view(at.caster).load.value == before - BOOK.items["Dagger"].weight
    assert at.group.player.post("release_power", Effect.objects.get()).status_code == 200
    assert at.view(at.caster).load.value == before


@expect("Banish")
def _(at):
    at.cast(at.foe("supernatural"))
    assert Character.objects.get(name="Orc").dismissed


@expect("Summon")
def _(at):
    at.cast(abilities=["flight"])
    servant = Character.objects.get(mr=28)
    assert (servant.tags, servant.npc, servant.player) == (["supernatural"], False, at.group.player.user)
    at.group.player.post("release_power", Effect.objects.get())
    assert Character.objects.get(mr=28).dismissed


@expect("Animate Undead")
def _(at):
    at.cast(at.corpse())
    assert Character.objects.get(mr=56).tags == ["undead"]


@expect("Black Mass")
def _(at):
    at.cast(at.ally)
    ess = at.score(at.caster, "ESS")[0]
    at.corpse()
    at.gm.do(harm.hurt, at.caster, 5, "ESS")
    at.gm.do(advance, 86400)
    assert at.score(at.caster, "ESS") == [ess + 40 - 5]


@expect("Rites")
def _(at):
    at.cast(at.corpse())
    cast = outcomes.Cast(at.caster, BOOK.powers["Resurrection"], 1, 16)
    assert [line.amount for line in outcomes.surcharge(cast, [at.ally])] == [16]
    at.gm.do(lambda act, who: (death.make_whole(act, who), act.say("heal", "Whole.")), at.ally)
    assert outcomes.surcharge(cast, [at.ally]) == []


@expect("Resurrection")
def _(at):
    raisings = at.cast(at.corpse())
    if isinstance(at, PlayedScene):
        assert [(each.means, each.xp, each.gold) for each in at.ally.resurrections.all()] == [
            ("by Sefa's miracle", 100, 0)
        ]
        assert at.score(at.ally, "CON") == [30]
    else:
        assert raisings == [outcomes.PendingResurrection(at.ally, "by Sefa's miracle")]


@pytest.mark.parametrize("scene", [Scene, PlayedScene])
@pytest.mark.parametrize("name", BOOK.powers.names)
def test_every_power_has_its_own_result(group, name, scene):
    EXPECTED[name](scene(group, name))


def test_the_lists_hold_25_spells_and_13_miracles_of_each_kind():
    lists = [name for power in BOOK.powers for name in power.lists]
    assert [lists.count(name) for name in ("spells", "good", "evil")] == [25, 13, 13]
