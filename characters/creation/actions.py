"""Making a character, step by step or at random."""

from collections.abc import Mapping
from typing import Any

from campaign.engine.context import ActionContext, gm_only, players_only
from campaign.log.lines import EVERYONE, GMS, Audience, private
from characters.creation import drafts
from characters.creation.enrolment import enrol
from characters.lines import tell
from characters.models import Character, Draft
from characters.roster.actions import player_named
from characters.sheet import edits
from rules import tnt
from rules.tnt import origins


def create_random(
    act: ActionContext,
    name: str = "",
    race: str = "",
    character_class: str = "",
    player_id: int | None = None,
    npc_shown: str = "",
) -> Character:
    """Whatever is left out is rolled."""
    hero = tnt.random_hero(act.server_dice, act.book, name=name, race=race, character_class=character_class)
    return bring_in(act, hero, "made at random", player_id, npc_shown)


@players_only
def bring_in(
    act: ActionContext, hero: tnt.Hero, how: str, player_id: int | None = None, npc_shown: str = ""
) -> Character:
    """It is the actor's own, unless a GM names another player or makes it an NPC."""
    if npc_shown:
        return _enrol_npc(act, hero, npc_shown)
    if player_id not in (None, act.seat.user.pk):
        act.seat.must_be_gm()
    player = player_named(act.seat, player_id or act.seat.user.pk)
    character = enrol(act, hero, player.user_id)
    text = f"{_introduced(act, hero)}, {how} and played by {player}."
    act.say("character", text, character, data={"player": str(player)})
    edits.hold(act, character, how)
    return character


@players_only
def begin_draft(act: ActionContext, npc_shown: str = "") -> Draft:
    if npc_shown:
        act.seat.must_be_gm()
    draft = Draft(player=act.seat.user, npc_shown=npc_shown)
    roll_scores(act, draft)
    return draft


def roll_scores(act: ActionContext, draft: Draft) -> None:
    """Everyone sees the dice, and sees when they are thrown again."""
    again = " again" if draft.score_faces else ""
    rolls = tnt.roll_scores(act.dice)
    draft.score_faces = [face for rolled in rolls for face in rolled.faces]
    draft.attributes = {}
    draft.save()
    totals = ", ".join(str(rolled.total) for rolled in rolls)
    throws = [throw for rolled in rolls for throw in rolled.throws]
    text = f"Scores rolled{again} for {_whose(draft)}: {totals}."
    act.say("creation", text, to=_watchers(draft), throws=throws)


def choose(act: ActionContext, draft: Draft, choices: Mapping[str, Any], summary: str) -> None:
    """Keep one step's choices. The race roll is made once, so changing race never gets new dice."""
    if any(getattr(draft, name) != value for name, value in choices.items()):
        for name, value in choices.items():
            setattr(draft, name, value)
        act.say("creation", f"For {_whose(draft)}: {summary}.", to=private(draft.player_id))
    if draft.race and act.book.races[draft.race].rolls and not draft.race_faces:
        rolled = tnt.roll_race(act.dice).rolled
        draft.race_faces = list(rolled.faces)
        act.say("creation", f"The race roll for {_whose(draft)}.", to=_watchers(draft), throws=rolled.throws)
    # A draft that was only brought up to the Book has nothing to say, and is so again when next opened.
    if act.event.lines:
        draft.save()


def roll_motivation(act: ActionContext, draft: Draft, villainous: bool) -> None:
    motivation, result, rolled = origins.roll_motivation(act.dice, villainous=villainous)
    draft.motivation = str(motivation)
    draft.save()
    text = f"A {'villainous' if villainous else 'heroic'} motivation for {_whose(draft)}: {motivation.name}."
    act.say("creation", text, to=_watchers(draft), throws=rolled.throws, total=result)


def finish_draft(act: ActionContext, draft: Draft) -> Character:
    hero = drafts.finished_hero(draft, act.book)
    if draft.npc_shown:
        character = _enrol_npc(act, hero, draft.npc_shown)
    else:
        character, player = enrol(act, hero, draft.player_id), draft.player.username
        text = f"{_introduced(act, hero)}, played by {player}."
        act.say("character", text, character, data={"player": player})
        edits.hold(act, character, "rolled")
    character.portrait = draft.portrait
    character.save()
    draft.delete()
    return character


def discard_draft(act: ActionContext, draft: Draft) -> None:
    act.say("creation", f"The draft of {_whose(draft)} is thrown away.", to=_watchers(draft))
    draft.delete()


@gm_only
def _enrol_npc(act: ActionContext, hero: tnt.Hero, shown: str) -> Character:
    npc = enrol(act, hero, npc=True, shown=shown)
    text = f"{npc} the {hero.race} {hero.character_class} enters the story."
    tell(act, npc, "character", text, f"{npc} enters the story.")
    return npc


def _watchers(draft: Draft) -> Audience:
    return GMS if draft.npc_shown else EVERYONE


def _whose(draft: Draft) -> str:
    return f"{draft.player.username}'s new character"


def _introduced(act: ActionContext, hero: tnt.Hero) -> str:
    return f"{hero.name} the {hero.race} {hero.character_class} {edits.joins(act.seat)} the party"
