"""Making fights ready ahead of time, and setting them loose."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal, beside
from campaign.log.lines import GMS
from characters.models import Character, Shown
from combat.fights import actions as fights
from combat.models import Encounter, Fight, MonsterGroup
from rules.homebrew.amendments import write_entry
from rules.tnt import Creature, Side
from rules.tnt.combat import MAX_FIGHTERS
from rules.tnt.monsters import Monster


@gm_only
def prepare(act: ActionContext, name: str, line: str = "", notes: str = "") -> Encounter:
    encounter = Encounter.objects.create(name=name, notes=notes)
    _note(act, f"The GM prepares the encounter {name}.")
    if line:
        add_line(act, encounter, line)
    return encounter


@gm_only
def describe(act: ActionContext, encounter: Encounter, changes: Mapping[str, str]) -> None:
    if changes:
        encounter.name = changes.get("name", encounter.name)
        encounter.notes = changes.get("notes", encounter.notes)
        encounter.save()
        _note(act, f"The GM edits the encounter {encounter}.")


def copy(act: ActionContext, encounter: Encounter) -> Encounter:
    twin = prepare(act, f"{encounter.name[:73]} (copy)", notes=encounter.notes)
    for group in _groups(encounter):
        MonsterGroup.objects.create(
            encounter=twin, count=group.count, side=group.side, shown=group.shown, entry=group.entry
        )
    return twin


@gm_only
def discard(act: ActionContext, encounter: Encounter) -> None:
    MonsterGroup.objects.filter(encounter=encounter).delete()
    encounter.delete()
    _note(act, f"The GM deletes the encounter {encounter}.")


@gm_only
def add_line(act: ActionContext, encounter: Encounter, line: str) -> None:
    """`line` is such as `6 orcs 20, 3 ghouls`. A number that is dice is rolled now, once."""
    counted = fights.count_line(act, line, sum(group.count for group in _groups(encounter)))
    with beside("line"):
        for each in counted:
            if each.count:
                add_monsters(act, encounter, _as_entry(act, each.creature), each.count)
    fights.log_counts(act, counted)


def _as_entry(act: ActionContext, creature: Creature) -> Monster:
    """The bestiary's monster with any CON MR and armour that were typed, or else a plain one."""
    known = act.book.monsters.find(creature.name)
    if known is None or replace(known.creature, con_mr=creature.con_mr, armour=creature.armour) != creature:
        known = Monster(name=creature.name, description="", mr=creature.mr)
    return replace(known, con_mr=creature.con_mr, armour=creature.armour)


@gm_only
def add_monsters(act: ActionContext, encounter: Encounter, monster: Monster, count: int) -> None:
    """They join a group of foes just like them, if there is one."""
    _must_fit(encounter, count)
    plain = (monster, Side.FOES, Shown.NAMED)
    alike = (each for each in _groups(encounter) if (each.monster, each.side, each.shown) == plain)
    group = next(alike, None) or MonsterGroup(
        encounter=encounter, count=0, side=Side.FOES.value, entry=write_entry(monster)
    )
    group.count += count
    group.save()
    _note(act, f"The GM adds {count} × {monster.name} to {encounter}.")


@gm_only
def change_group(
    act: ActionContext, group: MonsterGroup, monster: Monster, count: int, side: str, shown: str
) -> None:
    group.entry, group.side, group.shown = write_entry(monster), str(side), str(shown)
    recount(act, group, count - group.count)


@gm_only
def recount(act: ActionContext, group: MonsterGroup, more: int) -> None:
    """A group with nobody left in it is removed."""
    encounter = group.encounter
    _must_fit(encounter, more)
    if group.count + more > 0:
        group.count += more
        group.save()
        _note(act, f"{encounter} now has {group}.")
    else:
        group.delete()
        _note(act, f"The GM takes {group} out of {encounter}.")


@gm_only
def start(act: ActionContext, encounter: Encounter, characters: Sequence[Character]) -> Fight:
    waves = _waves(encounter)
    if not waves or waves[0][0] != Side.FOES:
        raise Refusal(f"{encounter} has no foes yet. Add some monsters to it first.")
    _, shown, creatures = waves[0]
    fight = fights.start_fight(act, characters, creatures, shown)
    for side, shown, creatures in waves[1:]:
        fights.add_foes(act, fight, creatures, shown, side=side)
    return fight


@gm_only
def reinforce(act: ActionContext, encounter: Encounter, fight: Fight, melee: int | None = None) -> None:
    waves = _waves(encounter)
    if not waves:
        raise Refusal(f"{encounter} is empty. Add some monsters to it first.")
    for side, shown, creatures in waves:
        fights.add_foes(act, fight, creatures, shown, side, melee)


def _waves(encounter: Encounter) -> list[tuple[Side, str, list[Creature]]]:
    """Those who are announced together. The hidden come last, so that numbers in sight have no gaps."""
    groups = sorted(_groups(encounter), key=lambda g: (g.side != Side.FOES, g.shown == Shown.HIDDEN, g.shown))
    return [
        (Side(side), shown, [one for group in alike for one in [group.monster.creature] * group.count])
        for (side, shown), alike in groupby(groups, lambda group: (group.side, group.shown))
    ]


def _groups(encounter: Encounter) -> list[MonsterGroup]:
    return list(MonsterGroup.objects.filter(encounter=encounter))


def _must_fit(encounter: Encounter, more: int) -> None:
    if sum(group.count for group in _groups(encounter)) + more > MAX_FIGHTERS:
        raise Refusal(f"A fight holds at most {MAX_FIGHTERS} combatants.", "count")


def _note(act: ActionContext, text: str) -> None:
    act.say("encounter", text, to=GMS)
