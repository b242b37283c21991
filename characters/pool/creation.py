"""Making a dice-pool character: step by step, at random, or from a file."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from campaign.engine.context import ActionContext, players_only
from campaign.log.lines import EVERYONE, GMS, private
from characters.creation.files import kept_portrait
from characters.models import Character, Draft, PointGrant
from characters.pool.enrolment import enrol
from characters.pool.loaded import current_skills, pool_book
from characters.roster.actions import player_named
from characters.sheet import edits
from rules import pool, roll_dice
from rules.pool import creation


@players_only
def begin_draft(act: ActionContext, npc_shown: str = "") -> Draft:
    if npc_shown:
        act.seat.must_be_gm()
    draft = Draft(player=act.seat.user, npc_shown=npc_shown, gold_face=_roll_gold(act, bool(npc_shown)))
    draft.save()
    return draft


def choose(act: ActionContext, draft: Draft, choices: Mapping[str, Any]) -> None:
    """Keep one step's choices."""
    pools = {"attributes": creation.attribute_pool(pool_book(act.seat)), "skills": creation.SKILL_POINTS}
    for name, points in pools.items():
        if name in choices and (fault := creation.spending_fault(choices[name], points, name.capitalize())):
            act.forbid("creation_points", fault)
    changed = [name for name, value in choices.items() if getattr(draft, name) != value]
    for name in changed:
        setattr(draft, name, choices[name])
    if changed:
        draft.save()
        text = f"For {draft.player.username}'s new character: the {' and '.join(changed)}."
        act.say("creation", text, to=private(draft.player_id))


def hero_so_far(draft: Draft, book: pool.Book) -> pool.Hero:
    return pool.Hero(
        name=draft.name,
        attributes={name: draft.attributes.get(name, 1) for name in book.attributes},
        skills=current_skills(draft.skills, book),
        copper=creation.starting_copper(draft.gold_face),
        backstory=draft.backstory,
    )


def finish_draft(act: ActionContext, draft: Draft) -> Character:
    hero = hero_so_far(draft, pool_book(act.seat))
    character = enrol(
        act, hero, npc_shown=draft.npc_shown, player_id=draft.player_id, portrait=draft.portrait
    )
    edits.hold(act, character, "made by the rules")
    draft.delete()
    return character


def create_random(
    act: ActionContext, name: str = "", player_id: int | None = None, npc_shown: str = ""
) -> Character:
    hero = creation.random_hero(act.server_dice, pool_book(act.seat), _roll_gold(act, bool(npc_shown)), name)
    character = _bring_in(act, hero, player_id, npc_shown)
    edits.hold(act, character, "made at random")
    return character


def upload(
    act: ActionContext, hero: pool.Hero, player_id: int | None = None, npc_shown: str = ""
) -> Character:
    character = _bring_in(act, hero, player_id, npc_shown)
    character.motivation, character.portrait = hero.motivation, kept_portrait(act.campaign, hero)
    character.save()
    dated = {"character": character, "game_time": act.seat.now}
    PointGrant.save_new([PointGrant(**dated, **asdict(each)) for each in hero.grants])
    edits.hold(act, character, "uploaded")
    return character


def _bring_in(act: ActionContext, hero: pool.Hero, player_id: int | None, npc_shown: str) -> Character:
    if player_id and not npc_shown:
        player_named(act.seat, player_id)
    return enrol(act, hero, npc_shown=npc_shown, player_id=player_id)


def _roll_gold(act: ActionContext, secret: bool) -> int:
    rolled = roll_dice(1, act.dice)
    text = f"Starting gold for {act.seat.user.username}'s new character: {creation.BASE_GOLD} + 1d6."
    total = creation.BASE_GOLD + rolled.total
    act.say("creation", text, to=GMS if secret else EVERYONE, throws=rolled.throws, total=total)
    return rolled.total
