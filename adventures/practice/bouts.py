"""Practice fights. Each is a run of its own, on copies, so it changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from django.db import transaction

from accounts.models import User
from adventures.adventuring import Adventuring, adventuring
from adventures.models import Solo
from adventures.narrator.copying import copy_character, copy_house_rules, copy_open_entries
from adventures.narrator.discarding import keep_latest
from adventures.narrator.solos import NARRATOR, must_lead, solo_of
from adventures.narrator.starting import begin, create_solo
from campaign.access import Seat
from campaign.engine.context import ActionContext, players_only
from campaign.engine.perform import perform
from campaign.engine.refusal import Refusal
from campaign.engine.undo import rewind_to
from campaign.games import Game
from campaign.models import Campaign
from campaign.templatetags.ui import percent
from characters.models import Character, Effect, Item
from rules.adventures import practice

MOST_FIGHTERS = 12


@dataclass(frozen=True)
class Bout:
    """`who` are of the campaign of `home`. With no `home`, a character is rolled."""

    game: Game
    line: str
    home: Seat | None = None
    who: Sequence[Character] = ()

    def preview(self) -> list[str]:
        """It is slow, so it is never asked for inside an action."""
        rules = cast(Adventuring, self.game.adventuring).practising
        foes = rules.describe(self.line)
        chance = percent(practice.chance_to_win(rules.party(self.home, self.who), self.line))
        whose = "" if self.home else " for a new character"
        return [*foes, f"{chance} to win{whose}, {rules.caveat}."]


def start(player: User, bout: Bout) -> Campaign:
    odds, home = bout.preview()[-1], bout.home

    def muster(act: ActionContext) -> None:
        if home is None:
            adventuring(act.seat).narrating.roll_character(act)
            return
        with act.as_agent(NARRATOR):
            copy_house_rules(act, home.campaign.pk)
            copy_open_entries(act, home.campaign.pk)
        for each in bout.who:
            _keep_no_secrets(copy_character(act, each))

    source = str(bout.who[0].pk) if home else ""
    columns = {"purpose": Solo.Purpose.PRACTICE.value, "source": source}
    adventure = practice.yard(bout.line, odds)
    with transaction.atomic():
        campaign = create_solo(player, bout.game.key, adventure, muster, None, **columns)
        # In an Event of its own, which Fight again takes back.
        perform(player, campaign.pk, begin)
        keep_latest(player, Solo.Purpose.PRACTICE)
    return campaign


@players_only
def fight_again(act: ActionContext) -> None:
    """The same characters as they first stood, with new dice."""
    solo = solo_of(act.seat)
    must_lead(act.seat, solo)
    if solo.purpose != Solo.Purpose.PRACTICE or not solo.ending:
        raise Refusal("Only a practice fight that is over can be fought again.")
    with act.as_agent(NARRATOR):
        rewind_to(act, solo.floor)
    act.then = begin


def _keep_no_secrets(copy: Character) -> None:
    """Or a practice fight would be a free way to learn what is in a bottle."""
    for item in Item.objects.filter(purse=copy.purse_id):
        if item.truth:
            item.truth = Item._meta.get_field("truth").get_default()
            item.save()
    for effect in Effect.objects.filter(character=copy, secret=True):
        effect.delete()
