"""Starting and ending a fight, and who is in it."""

from collections.abc import Sequence

from campaign.block import Act
from campaign.lines import EVERYONE, GMS, NOT_GMS
from campaign.recording import glance
from campaign.refusal import Refusal
from characters.actions.enrolling import dismiss, spawn
from characters.models import Character, Shown
from characters.telling import tell
from combat import access
from combat.models import Combatant, Fight
from combat.names import renumber, roll_call
from rules.errors import RuleError
from rules.tnt.combat import MAX_FIGHTERS, Side, parse_foes


def start_fight(
    act: Act, characters: Sequence[Character], line: str, shown: str = Shown.NAMED.value
) -> Fight:
    """`line` names the monsters, as in `6 orcs 20, Murgo 80/80`."""
    act.seat.must_be_gm()
    if access.under_way(act.seat):
        raise Refusal("A fight is already under way. Add monsters to it, or end it first.")
    if not characters:
        raise Refusal("Choose at least one character to fight.", "characters")
    fight = Fight.objects.create()
    _enlist(fight, characters)
    foes = _spawn(act, fight, line, shown)
    opening = f"A fight begins: {roll_call(characters)} against"
    if shown == Shown.HIDDEN:
        act.say("fight", f"{opening} {roll_call(foes)}, hidden from the players.", to=GMS)
        act.say("fight", f"{opening} something unseen.", to=NOT_GMS)
    else:
        act.say("fight", f"{opening} {roll_call(foes)}.")
    return fight


def add_foes(act: Act, fight: Fight, line: str, shown: str = Shown.NAMED.value) -> list[Character]:
    act.seat.must_be_gm()
    foes = _spawn(act, fight, line, shown)
    if shown == Shown.HIDDEN:
        act.say("fight", f"{_join(foes)}, hidden from the players.", to=GMS)
    else:
        act.say("fight", f"{_join(foes)}.")
    return foes


def bring_in(act: Act, fight: Fight, characters: Sequence[Character]) -> None:
    act.seat.must_be_gm()
    _enlist(fight, characters)
    act.say("fight", f"{_join(characters)}.")


def take_out(act: Act, combatant: Combatant) -> None:
    act.seat.must_be_gm()
    character = combatant.character
    text = f"{character} leaves the fight."
    tell(act, character, "fight", text, text)
    combatant.delete()
    if combatant.spawned:
        dismiss(act, character)


def show_foes(act: Act, fight: Fight, foes: Sequence[Character], shown: str) -> None:
    """Change what players see of these monsters."""
    act.seat.must_be_gm()
    changed = [foe for foe in foes if foe.shown != shown]
    if not changed:
        return
    monsters = _monsters(fight)
    secret = [each for each in monsters if each.shown == Shown.HIDDEN]
    appearing = [foe for foe in changed if foe in secret]
    for foe in changed:
        foe.shown = str(shown)
        foe.save()
    renumber(appearing, monsters, secret)
    if appearing:
        act.say("fight", f"{roll_call(appearing)} {'appears' if len(appearing) == 1 else 'appear'}!")
    if shown == Shown.HIDDEN:
        verb = "slips" if len(changed) == 1 else "slip"
        act.say("fight", f"{roll_call(changed)} {verb} out of sight.")
    else:
        to = EVERYONE if shown == Shown.FULL else GMS
        act.say("fight", f"What players see of {roll_call(changed)}: {Shown(shown).label.lower()}.", to=to)


def end_fight(act: Act, fight: Fight) -> None:
    act.seat.must_be_gm()
    fought = fight.round - 1
    fight.ended, fight.move, fight.seed = True, None, None
    fight.save()
    for monster in _monsters(fight):
        dismiss(act, monster)
    length = f" after {fought} round{'' if fought == 1 else 's'}" if fought else ""
    act.say("fight", f"The fight ends{length}.")


def _join(characters: Sequence[Character]) -> str:
    return f"{roll_call(characters)} {'joins' if len(characters) == 1 else 'join'} the fight"


def _monsters(fight: Fight) -> list[Character]:
    return [each.character for each in access.combatants(fight).filter(spawned=True)]


def _enlist(fight: Fight, characters: Sequence[Character]) -> None:
    present = set(access.combatants(fight).values_list("character", flat=True))
    if len(present) + len(characters) > MAX_FIGHTERS:
        raise Refusal(f"A fight holds at most {MAX_FIGHTERS} combatants.", "characters")
    for character in characters:
        if character.pk in present:
            raise Refusal(f"{character} is already in the fight.", "characters")
        present.add(character.pk)
        Combatant.objects.create(fight=fight, character=character, side=Side.PARTY.value)


def _spawn(act: Act, fight: Fight, line: str, shown: str) -> list[Character]:
    with glance():
        names = [each.character.name for each in access.combatants(fight)]
    try:
        creatures = parse_foes(line, names)
    except RuleError as error:
        raise Refusal(str(error), "line") from error
    foes = [spawn(act, creature, str(shown)) for creature in creatures]
    for foe in foes:
        Combatant.objects.create(fight=fight, character=foe, side=Side.FOES.value, spawned=True)
    if shown != Shown.HIDDEN:
        monsters = _monsters(fight)
        renumber(foes, monsters, [each for each in monsters if each.shown == Shown.HIDDEN])
    return foes
