from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Q

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS
from characters import access as character_access
from characters.faces.kinds import stem
from characters.lines import tell
from characters.models import Character, OpposedTest, Shown
from characters.pool import opposed_tests, pending as pool_pending
from characters.pool.enrolment import enrol
from characters.pool.hands import Approach
from characters.pool.health import set_health
from characters.pool.loaded import load_pool_characters, pool_book
from combat.conflicts import access
from combat.conflicts.on_table import whose
from combat.counts import log_count
from combat.fight_result import FightResult
from combat.models import Conflict, Contender
from combat.unapplied import Unapplied
from rules import pool
from rules.counts import roll_counts
from rules.names import name_and_number
from rules.pool.npc_lines import Npcs


def approach_of(contender: Contender) -> Approach:
    return Approach(contender.attribute, contender.skill)


@gm_only
def begin(act: ActionContext, name: str, characters: Sequence[Character]) -> Conflict:
    conflict = Conflict.objects.create(name=name, began=act.event.number)
    bring_in(act, conflict, characters, quietly=True)
    title = f"{name}{whose(act.seat, conflict)}."
    act.say("fight", f"A conflict begins: {title}", data={"begins": f"{name}.", "opened": act.event.number})
    return conflict


@gm_only
def bring_in(
    act: ActionContext, conflict: Conflict, characters: Sequence[Character], quietly: bool = False
) -> None:
    """NPCs join the opposition. Each starts with their best fighting skill, or else their best."""
    book = pool_book(act.seat)
    for loaded in load_pool_characters(act.seat, characters):
        character, skills = loaded.character, list(loaded.hero.skills)
        with untracked_reads():
            other = access.conflict_of(act.seat, character)
        if other == conflict:
            raise Refusal(f"{character} is already in the conflict.", "who")
        if other:
            raise Refusal(f"{character} is in another conflict. Take them out of it, or end it first.", "who")
        skill = min(skills, key=lambda name: book.skill(name).group != "Combat", default="")
        _place(act, conflict, character, skill, character.npc)
        if not quietly:
            tell(act, character, "fight", f"{character} joins in.", f"{character} joins in.")


@gm_only
def add_npcs(
    act: ActionContext, conflict: Conflict, kinds: Sequence[Npcs], shown: str = Shown.NAMED.value
) -> list[Contender]:
    rolled = list(zip(kinds, roll_counts([kind.count for kind in kinds], act.dice), strict=True))
    heroes = [kind.hero for kind, (number, _) in rolled for _ in range(number)]
    with untracked_reads():
        others = character_access.everyone(act.seat)
        # Numbers that players read must not count the hidden.
        counted = others if shown == Shown.HIDDEN else others.exclude(shown=Shown.HIDDEN)
        taken = set(counted.values_list("name", flat=True))
    alike, added = Counter(hero.name for hero in heroes), []
    for hero in heroes:
        name = hero.name
        if alike[name] > 1 or name in taken:
            name = _numbered(name, taken)
        taken.add(name)
        character = enrol(act, replace(hero, name=name), npc_shown=shown)
        added.append(_place(act, conflict, character, next(iter(hero.skills), ""), foe=True, extra=True))
    _rename_hidden(act, conflict, added)
    for kind, (_, result) in rolled:
        log_count(act, kind.hero.name, result)
    return added


def _numbered(name: str, taken: set[str]) -> str:
    """After the highest, since a gap may be that of one who has slipped out of sight."""
    numbers = [number for bare, number in map(name_and_number, taken - {name}) if bare == name]
    return f"{name} {max(numbers, default=0) + 1}"


def _rename_hidden(act: ActionContext, conflict: Conflict, added: Sequence[Contender]) -> None:
    """Those made for this conflict give way to a newcomer in sight who has their name."""
    names = [each.character.name for each in added if each.character.shown != Shown.HIDDEN]
    hidden = conflict.contenders.filter(extra=True, character__shown=Shown.HIDDEN, character__name__in=names)
    for character in (each.character for each in hidden.select_related("character")):
        taken = set(character_access.everyone(act.seat).values_list("name", flat=True))
        character.name = _numbered(stem(character.name), taken)
        character.save()


def set_approach(act: ActionContext, contender: Contender, approach: Approach) -> None:
    character_access.must_control(act.seat, contender.character)
    if approach != approach_of(contender):
        contender.attribute, contender.skill = approach.attribute, approach.skill
        contender.save()
        tell(act, contender.character, "fight", f"{contender} now uses {approach}.")


@gm_only
def change_sides(act: ActionContext, contender: Contender) -> None:
    contender.foe = not contender.foe
    contender.save()
    tell(act, contender.character, "fight", f"{contender} changes sides.", f"{contender} changes sides.")


def face(act: ActionContext, contender: Contender, rival: Contender, now: bool = False) -> OpposedTest:
    if contender.conflict_id != rival.conflict_id:
        raise Refusal(f"{rival} is in another conflict.")
    first, second = ((each.character, approach_of(each)) for each in (contender, rival))
    return opposed_tests.oppose(act, first, second, now=now)


def hurt_loser(act: ActionContext, opposed: OpposedTest) -> None:
    loser = _deal_with(act, opposed)
    set_health(act, loser, pool.Health(loser.health).worse())


def spare_loser(act: ActionContext, opposed: OpposedTest) -> None:
    act.say("fight", f"{_deal_with(act, opposed)} is not hurt for a lost test.", *opposed.pair, to=GMS)


@gm_only
def _deal_with(act: ActionContext, opposed: OpposedTest) -> Character:
    if opposed.loser is None or opposed.dealt:
        raise Refusal("That test leaves nobody to hurt.")
    opposed.dealt = True
    opposed.save()
    return opposed.loser


@gm_only
def take_out(act: ActionContext, contender: Contender) -> None:
    text = f"{contender} leaves the conflict."
    tell(act, contender.character, "fight", text, text)
    _call_off_tests(act, contender.conflict, [contender.character])
    contender.delete()


def _call_off_tests(act: ActionContext, conflict: Conflict, going: Sequence[Character]) -> None:
    """Those of this conflict that still wait for a roll, and that any of `going` is in."""
    unrolled = pool_pending.opposed_rows(act.seat).filter(settled=False, began__gte=conflict.began)
    for opposed in unrolled.filter(Q(first__in=going) | Q(second__in=going)):
        opposed_tests.call_off(act, opposed)


@gm_only
def end(
    act: ActionContext, conflict: Conflict, keep_npcs: bool = False, rolled: str = "", won: bool | None = None
) -> None:
    """`rolled` says what becomes of the wins that have not yet hurt a loser who stays in the story.

    Unless told, the party has `won` if no foe can act.
    """
    contenders = list(conflict.contenders.select_related("character"))
    leaving = [each.character for each in contenders if each.extra and each.character.npc and not keep_npcs]
    wins = [opposed for opposed in access.open_wins(act.seat, conflict) if opposed.loser not in leaving]
    if wins and not rolled:
        why = f"{wins[0].loser} lost a test and has not been hurt for it."
        raise Refusal(f"{why} Choose whether to apply that or discard it.", "rolled")
    title = f"{conflict}{whose(act.seat, conflict)}"
    ends = f". {_verdict(contenders, won)}" if act.campaign.narrated else f": {title}."
    act.say("fight", f"The conflict ends{ends}", data={"ends": f"{conflict}.", "opened": conflict.began})
    for opposed in wins:
        if rolled == Unapplied.DISCARD:
            spare_loser(act, opposed)
        elif opposed.loser and pool.Health(opposed.loser.health).can_act:
            hurt_loser(act, opposed)
    _call_off_tests(act, conflict, [each.character for each in contenders])
    for character in leaving:
        character.dismissed = True
        character.save()
        opposed_tests.drop_waiting(character)
    for contender in contenders:
        contender.delete()
    conflict.delete()
    foes = [each.character for each in contenders if each.foe]
    standing = [each for each in foes if pool.Health(each.health).can_act]
    party, fallen = (
        [each.character for each in contenders if not each.foe],
        [each for each in foes if each not in standing],
    )
    act.seat.game.after_fight(
        act, FightResult(None, party, not standing if won is None else won, fallen, standing, conflict.began)
    )


def _verdict(contenders: list[Contender], won: bool | None) -> str:
    standing = {each.foe for each in contenders if pool.Health(each.character.health).can_act}
    if won or (won is None and True not in standing):
        return "Victory."
    return "The party flees." if False in standing else "Defeat."


def _place(
    act: ActionContext, conflict: Conflict, character: Character, skill: str, foe: bool, extra: bool = False
) -> Contender:
    attribute = pool_book(act.seat).usual_attribute(skill)
    return Contender.objects.create(
        conflict=conflict, character=character, foe=foe, attribute=attribute, skill=skill, extra=extra
    )
