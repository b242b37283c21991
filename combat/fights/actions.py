"""Starting a fight, putting it by, and who is in it."""

from collections.abc import Sequence

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal, beside
from campaign.log.lines import EVERYONE, GMS, NOT_GMS, LineData
from characters.creation.enrolment import dismiss, spawn
from characters.lines import tell
from characters.loaded import LoadedCharacter, load_characters
from characters.models import Character, Shown, Standing
from combat import access
from combat.counts import log_count
from combat.fights.on_table import whose
from combat.fights.side_by_side import (
    make_room,
    monsters_elsewhere,
    monsters_of,
    must_be_free_to_join,
    seat_monsters,
)
from combat.models import Combatant, Fight
from combat.models.fights import TAKEN_OUT
from combat.monster_names import renumber, roll_call
from magic.casting.interruptions import break_rituals, stop_waiting
from magic.outcomes import Departure
from rules.tnt import Creature, RangedWeapon, Weapon, Where
from rules.tnt.combat import MAX_FIGHTERS, Declaration, Side
from rules.tnt.combat.foe_lines import read_line
from rules.tnt.combat.foes import Counted, count_foes, muster

# A line such as `6 orcs 20, Murgo 80/80`, or creatures that are ready made.
Monsters = str | Sequence[Creature]


@gm_only
def start_fight(
    act: ActionContext, characters: Sequence[Character], monsters: Monsters, shown: str = Shown.NAMED.value
) -> Fight:
    if not characters:
        raise Refusal("Choose at least one character to fight.", "characters")
    fight = Fight.objects.create(summary={"opened": act.event.number})
    enlist(act, fight, characters, Side.PARTY, 1)
    make_room(act, fight)
    foes, counted = _spawn(act, fight, monsters, shown, Side.FOES, 1)
    wordings = {EVERYONE: (roll_call(foes), foes)}
    if shown == Shown.HIDDEN:
        wordings = {
            GMS: (f"{roll_call(foes)}, hidden from the players", foes),
            NOT_GMS: ("something unseen", []),
        }
    for to, (against, named) in wordings.items():
        sides = f"{roll_call(characters)} against {against}."
        act.say(
            "fight",
            f"A fight begins: {sides}",
            *characters,
            *named,
            to=to,
            data=LineData(begins=sides, opened=act.event.number),
        )
    log_counts(act, counted)
    _catch_unready(act, fight, characters)
    break_rituals(act, characters)
    return fight


@gm_only
def add_foes(
    act: ActionContext,
    fight: Fight,
    monsters: Monsters,
    shown: str = Shown.NAMED.value,
    side: Side = Side.FOES,
    melee: int | None = None,
) -> list[Character]:
    """With no `melee` they join the first."""
    foes, counted = _spawn(act, fight, monsters, shown, side, melee or access.melee_numbers(fight)[0])
    announce(act, foes, "joins", "join", "the fight" + (" on the party's side" if side == Side.PARTY else ""))
    log_counts(act, counted)
    return foes


def count_line(act: ActionContext, line: str, already: int) -> list[Counted]:
    with beside("line"):
        return count_foes(read_line(line, act.book), already, act.dice)


def log_counts(act: ActionContext, counted: Sequence[Counted]) -> None:
    for each in counted:
        log_count(act, each.creature.name, each.rolled)


@gm_only
def bring_in(
    act: ActionContext,
    fight: Fight,
    characters: Sequence[Character],
    side: Side = Side.PARTY,
    melee: int | None = None,
) -> None:
    enlist(act, fight, characters, side, melee or access.melee_numbers(fight)[0])
    where = "the fight" + (" against the party" if side == Side.FOES else "")
    announce(act, characters, "joins", "join", where)
    break_rituals(act, characters)


@gm_only
def take_out(act: ActionContext, combatant: Combatant) -> None:
    _tell_leaving(act, combatant, f"{combatant} leaves the fight.")
    _remove(act, combatant)


@gm_only
def take_all_out(act: ActionContext, fight: Fight, characters: Sequence[Character]) -> None:
    again = f", and round {fight.round} is worked out again" * fight.rolled
    announce(act, characters, "leaves", "leave", f"the fight{again}")
    for combatant in access.combatants(fight).filter(character__in=characters):
        _remove(act, combatant)


def _remove(act: ActionContext, combatant: Combatant) -> None:
    character = combatant.character
    if combatant.spent or combatant.thrown:
        combatant.left, combatant.carried = TAKEN_OUT, {}
        combatant.save()
    else:
        combatant.delete()
    if combatant.spawned:
        dismiss(act, character)
    for sequel in stop_waiting(act):
        if isinstance(sequel, Departure):
            carry_away(act, sequel.character, sequel.how)


@gm_only
def pause(act: ActionContext, fight: Fight, paused: bool = True) -> None:
    if fight.paused == paused:
        return
    if paused and fight.rolled:
        raise Refusal(f"Round {fight.round} is rolled. Apply it or undo it first.")
    people = [] if paused else [each.character for each in access.fighting(fight)]
    must_be_free_to_join(act, fight, people)
    waited = fight.waiting
    fight.paused, fight.ended = paused, False
    fight.save()
    if waited:
        make_room(act, fight)
        seat_monsters(fight, Standing.ACTIVE)
    news = "is put by before" if paused else "resumes with"
    act.say("fight", f"The fight{whose(act.seat, fight)} {news} round {fight.round}.")
    break_rituals(act, people)


def announce(act: ActionContext, people: Sequence[Character], one: str, many: str, rest: str) -> None:
    """One line for those in sight, and another for the GMs about the hidden."""
    for hidden, to, tail in ((False, EVERYONE, ""), (True, GMS, ", hidden from the players")):
        if group := [each for each in people if (each.shown == Shown.HIDDEN) == hidden]:
            act.say("fight", f"{roll_call(group)} {many if group[1:] else one} {rest}{tail}.", *group, to=to)


@gm_only
def show_foes(act: ActionContext, fight: Fight, foes: Sequence[Character], shown: str) -> None:
    """Change what players see of these monsters."""
    changed = [foe for foe in foes if foe.shown != shown]
    if not changed:
        return
    monsters = monsters_of(fight)
    secret = [each for each in monsters if each.shown == Shown.HIDDEN]
    appearing = [foe for foe in changed if foe in secret]
    for foe in changed:
        foe.shown = str(shown)
        foe.save()
    renumber(appearing, [*monsters, *monsters_elsewhere(act.seat, fight)], secret)
    if shown == Shown.HIDDEN:
        _tell_seen(act, changed, ("slips out of sight.", "slip out of sight."), "out of sight.")
    else:
        _tell_seen(act, appearing, ("appears!", "appear!"), "found, already down.")
        to = EVERYONE if shown == Shown.FULL else GMS
        text = f"What players see of {roll_call(changed)}: {Shown(shown).label.lower()}."
        act.say("fight", text, *changed, to=to)


def _tell_seen(act: ActionContext, foes: Sequence[Character], moving: tuple[str, str], lying: str) -> None:
    """Those who are down do not come or go by themselves."""
    able = {each.character.pk for each in load_characters(act.seat, foes) if each.able} if foes else set()
    for up, (one, many) in ((True, moving), (False, (f"is {lying}", f"are {lying}"))):
        if group := [each for each in foes if (each.pk in able) == up]:
            act.say("fight", f"{roll_call(group)} {many if group[1:] else one}", *(each.pk for each in group))


def _catch_unready(act: ActionContext, fight: Fight, characters: Sequence[Character]) -> None:
    caught = [each.character for each in load_characters(act.seat, characters) if _sheathed(each)]
    for row in access.combatants(fight).filter(character__in=caught):
        row.declaration = Declaration(unready=True).to_json()
        row.save()
        tell(act, row.character, "fight", f"{row} has no weapon drawn, and is unready in the first round.")


def _sheathed(one: LoadedCharacter) -> bool:
    """One who carries no weapon has none to draw."""
    arms = [item for item in one.items if isinstance(one.book.items.find(item.name), Weapon | RangedWeapon)]
    places = {item.where for item in arms}
    return not one.character.is_creature and Where.WORN in places and Where.WIELDED not in places


def enlist(
    act: ActionContext,
    fight: Fight,
    characters: Sequence[Character],
    side: Side,
    melee: int,
    spawned: bool = False,
) -> None:
    """One who has run away may come back."""
    must_be_free_to_join(act, fight, characters, "characters")
    with untracked_reads():
        rows = {each.character_id: each for each in access.combatants(fight)}
    if len(rows.keys() | {each.pk for each in characters}) > MAX_FIGHTERS:
        raise Refusal(f"A fight holds at most {MAX_FIGHTERS} combatants.", "characters")
    for character in characters:
        former = rows.get(character.pk)
        if former and not former.left:
            raise Refusal(f"{character} is already in the fight.", "characters")
        row = act.reload(former) if former else Combatant(fight=fight, character=character, spawned=spawned)
        row.side, row.melee, row.left, row.declaration, row.carried = side.value, melee, "", {}, {}
        row.save()
        rows[character.pk] = row
    _note_health(act, fight, characters)


def _note_health(act: ActionContext, fight: Fight, characters: Sequence[Character]) -> None:
    """The closing summary measures wounds from here."""
    loaded = load_characters(act.seat, characters)
    arriving = {str(each.character.pk): each.view.health.value for each in loaded}
    fight.summary = {**fight.summary, "began": {**arriving, **fight.summary.get("began", {})}}
    fight.save()


def _spawn(
    act: ActionContext, fight: Fight, monsters: Monsters, shown: str, side: Side, melee: int
) -> tuple[list[Character], list[Counted]]:
    with untracked_reads():
        # Hidden monsters are renumbered below. A hidden NPC keeps its name, and must not shift theirs.
        names = [str(each) for each in access.combatants(fight) if each.spawned or not each.hidden]
    others = monsters_elsewhere(act.seat, fight)
    if isinstance(monsters, str):
        counted = count_line(act, monsters, len(names))
    else:
        counted = [Counted(1, creature) for creature in monsters]
    with beside("line"):
        creatures = muster([(each.count, each.creature) for each in counted], names, list(map(str, others)))
    foes = [spawn(act, creature, str(shown)) for creature in creatures]
    for foe in foes:
        Combatant.objects.create(fight=fight, character=foe, side=side.value, spawned=True, melee=melee)
    _note_health(act, fight, foes)
    if shown != Shown.HIDDEN:
        every = monsters_of(fight)
        renumber(foes, [*every, *others], [each for each in every if each.shown == Shown.HIDDEN])
    return foes, counted


def withdraw(act: ActionContext, character: Character) -> None:
    """For one who leaves the game: no fight or cast waits for them."""
    for combatant in Combatant.objects.filter(character=character, fight__ended=False):
        take_out(act, combatant)
    stop_waiting(act)


def carry_away(act: ActionContext, character: Character, how: str) -> None:
    """Out of a paused fight too, or they would be back in it when it goes on."""
    for place in character.fights.filter(fight__ended=False, left=""):
        _tell_leaving(act, place, f"{character} is out of the fight.")
        place.left, place.carried = how, {}
        place.save()


def _tell_leaving(act: ActionContext, row: Combatant, text: str) -> None:
    tell(act, row.character, "fight", text, text)
    if row.fight.rolled and not row.left:
        tell(act, row.character, "fight", f"Round {row.fight.round} is worked out again without {row}.")
