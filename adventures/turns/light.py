"""Torches, and who can see by what."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from adventures.adventuring import adventuring
from adventures.models import Torch
from adventures.play.delve import living
from campaign.access import Seat, seated
from campaign.clock import shift_rows
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from characters.access import must_control
from characters.gear.reach import must_handle
from characters.lines import tell
from characters.models import Character
from parties.access import party_of
from rules.clock import HOUR, MINUTE, format_span
from rules.names import listed

TORCH = "Torch"
BURNS_FOR = HOUR
WARNING = 10 * MINUTE


@dataclass(frozen=True)
class Lighting:
    """`torches` and `magic` go by the ids of those who have them."""

    members: Sequence[Character]
    torches: dict[int, Torch]
    magic: dict[int, str]
    sighted: set[int]

    @property
    def is_dark(self) -> bool:
        return not (self.torches or self.magic)

    @property
    def seeing(self) -> list[Character]:
        return [each for each in self.members if each.pk in self.sighted]

    @property
    def in_the_dark(self) -> str:
        seeing = self.seeing
        if len(seeing) == len(self.members):
            return "There is no light, and nobody needs any."
        return (
            f"It is dark, and only {listed(seeing)} can see." if seeing else "It is dark, and nobody can see."
        )


def lighting(seat: Seat, members: Sequence[Character]) -> Lighting:
    game, ids = adventuring(seat), {each.pk for each in members}
    with untracked_reads():
        torches = {torch.character_id: torch for torch in _burning(seat) if torch.character_id in ids}
        return Lighting(
            members, torches, game.magic_light(seat, members), game.see_in_the_dark(seat, members)
        )


def light_torch(act: ActionContext, character: Character) -> None:
    """It takes the place of one that they hold. With none of their own, they are handed a companion's."""
    must_control(act.seat, character)
    must_handle(act, character)
    game = adventuring(act.seat)
    with untracked_reads():
        party = living(act.seat, party_of(act.seat, character))
        has = game.count(act.seat, list({character, *party}), TORCH)
    owner = next((each for each in (character, *party) if has[each.pk]), None)
    if owner:
        game.use_up(act, owner, TORCH, 1)
    elif game.counts_supplies:
        act.forbid("no_torch", "Nobody in the party has a torch within reach.", of=character)
    torch = Torch.objects.filter(character=character).first() or Torch(character=character)
    torch.ends, torch.warned = act.now + BURNS_FOR, False
    torch.save()
    which = f"one of {owner}'s torches" if owner and owner != character else "a torch"
    left = f" ({sum(has.values()) - 1 or 'none'} left in the party)" if owner else ""
    tell(act, character, "light", f"{character} lights {which}{left}.", also=[owner])


def put_out(act: ActionContext, character: Character) -> None:
    must_control(act.seat, character)
    if not Torch.objects.filter(character=character).delete()[0]:
        raise Refusal(f"{character} has no torch burning.")
    tell(act, character, "light", f"{character} puts out the torch.")


def burn(act: ActionContext, since: int) -> None:
    dark: dict[int, Character] = {}
    for torch in _due(act.seat, act.now, act.now + WARNING):
        with untracked_reads():
            holder = torch.character
        if holder.dead or holder.dismissed:
            torch.delete()
            tell(act, holder, "light", f"{holder}'s torch lies spent.", folded=True)
        elif torch.ends <= act.now:
            torch.delete()
            tell(act, holder, "light", f"{holder}'s torch goes out.")
            dark[party_of(act.seat, holder).number] = holder
        else:
            torch.warned = True
            torch.save()
            left = format_span(torch.ends - act.now)
            tell(act, holder, "light", f"{holder}'s torch gutters, with {left} left.", outcome="burning low")
    for holder in dark.values():
        now = lighting(act.seat, living(act.seat, party_of(act.seat, holder)))
        if now.is_dark and now.members:
            act.say("light", now.in_the_dark)


def shift(act: ActionContext, ids: Collection[int], seconds: int) -> None:
    shift_rows(Torch.objects.filter(campaign=act.campaign, character__in=ids), seconds, "ends")


@seated
def _burning(seat: Seat) -> QuerySet[Torch]:
    return Torch.objects.filter(campaign=seat.campaign)


@seated
def _due(seat: Seat, now: int, soon: int) -> QuerySet[Torch]:
    return Torch.objects.filter(Q(ends__lte=now) | Q(ends__lte=soon, warned=False), campaign=seat.campaign)
