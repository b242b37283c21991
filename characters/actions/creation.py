"""Making a character, step by step or at random."""

from collections.abc import Mapping
from typing import Any

from campaign.block import Act
from campaign.lines import private
from characters import drafts
from characters.actions.enrolling import enrol
from characters.actions.roster import player_named
from characters.models import Character, Draft
from rules import tnt


def create_random(
    act: Act, name: str = "", race: str = "", character_class: str = "", player_id: int | None = None
) -> Character:
    """Whatever is left out is rolled. It is the actor's own unless a GM names another player."""
    act.seat.must_play()
    if player_id not in (None, act.seat.user.pk):
        act.seat.must_be_gm()
    player = player_named(act.seat, player_id or act.seat.user.pk)
    hero = tnt.random_hero(act.server_dice, act.book, name=name, race=race, character_class=character_class)
    act.say("character", f"{_introduced(hero)}, made at random and played by {player}.")
    return enrol(act, hero, player.user_id)


def begin_draft(act: Act) -> Draft:
    act.seat.must_play()
    draft = Draft(player=act.seat.user)
    roll_scores(act, draft)
    return draft


def roll_scores(act: Act, draft: Draft) -> None:
    """Everyone sees the dice, and sees when they are thrown again."""
    again = " again" if draft.score_faces else ""
    rolls = tnt.roll_scores(act.dice)
    draft.score_faces = [face for rolled in rolls for face in rolled.faces]
    draft.attributes = {}
    draft.save()
    totals = ", ".join(str(rolled.total) for rolled in rolls)
    throws = [throw for rolled in rolls for throw in rolled.throws]
    act.say("creation", f"Scores rolled{again} for {_whose(draft)}: {totals}.", throws=throws)


def choose(act: Act, draft: Draft, choices: Mapping[str, Any], summary: str) -> None:
    """Keep one step's choices. The race roll is made once, so changing race never gets new dice."""
    if any(getattr(draft, name) != value for name, value in choices.items()):
        for name, value in choices.items():
            setattr(draft, name, value)
        act.say("creation", f"For {_whose(draft)}: {summary}.", to=private(draft.player_id))
    if draft.race and act.book.races[draft.race].rolls and not draft.race_faces:
        rolled = tnt.roll_race(act.dice).rolled
        draft.race_faces = list(rolled.faces)
        act.say("creation", f"The race roll for {_whose(draft)}.", throws=rolled.throws)
    draft.save()


def finish_draft(act: Act, draft: Draft) -> Character:
    hero = drafts.finished_hero(draft, act.book)
    act.say("character", f"{_introduced(hero)}, played by {draft.player.username}.")
    character = enrol(act, hero, draft.player_id)
    draft.delete()
    return character


def discard_draft(act: Act, draft: Draft) -> None:
    act.say("creation", f"The draft of {_whose(draft)} is thrown away.")
    draft.delete()


def _whose(draft: Draft) -> str:
    return f"{draft.player.username}'s new character"


def _introduced(hero: tnt.Hero) -> str:
    return f"{hero.name} the {hero.race} {hero.character_class} joins the party"
