"""The steps from a new campaign to its first evening, for its GMs."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import path
from django.utils.functional import cached_property

from adventures.play.delve import markers
from adventures.stocking.views import take
from campaign import access
from campaign.access import Seat
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.http import GoTo, action
from campaign.log.lines import GMS
from campaign.models import Invitation, Membership, Role
from characters.access import in_play
from world.access import pages
from world.settings.actions import titles_in

DISMISSED = "guide"
SKIPPED = "skip"
# An Event of one of these kinds shows that play has begun. Trying the dice box or saying hello does not.
_BEGUN = ("move", "search", "fight", "round", "save", "test", "ask", "narration", "speech", "time", "xp")
# A campaign with a longer log is not new, whatever is in it.
_MOST_EVENTS = 5000
_USUAL_SIZE = (2, 4)


@dataclass(frozen=True)
class FirstEvening:
    seat: Seat

    @cached_property
    def shown(self) -> bool:
        """A campaign that was imported, or is older than the site's last upgrade, has an `undo_floor`."""
        campaign = self.seat.campaign
        if not self.seat.is_gm or campaign.archived or campaign.undo_floor:
            return False
        over = access.events(self.seat).filter(kind__in=(DISMISSED, *_BEGUN), standing=True)
        return campaign.last_event <= _MOST_EVENTS and not over.exists()

    @cached_property
    def pages(self) -> int:
        """Their own: the setting's come unasked, and what a player writes is not the GM's world."""
        theirs = pages(self.seat).exclude(author__in=[each.user_id for each in self.players])
        return theirs.exclude(title__in=titles_in(self.seat.game.setting)).count()

    @cached_property
    def has_setting(self) -> bool:
        return pages(self.seat).filter(title__in=titles_in(self.seat.game.setting)).exists()

    @cached_property
    def skips_notes(self) -> bool:
        return access.events(self.seat).filter(kind=SKIPPED, standing=True).exists()

    @property
    def has_world(self) -> bool:
        return bool(self.pages) or self.skips_notes

    @cached_property
    def players(self) -> list[Membership]:
        return [each for each in self.seat.members if each.role == Role.PLAYER]

    @cached_property
    def invitation(self) -> Invitation | None:
        return access.invitations(self.seat).filter(role=Role.PLAYER).first()

    @cached_property
    def heroes(self) -> list[tuple[str, int | None]]:
        """The name and the player of each."""
        return list(in_play(self.seat).filter(dead=False).order_by("pk").values_list("name", "player"))

    @property
    def lacking(self) -> list[Membership]:
        """The players who have no character."""
        playing = {player for _, player in self.heroes}
        return [each for each in self.players if each.user_id not in playing]

    @property
    def size(self) -> tuple[int, int]:
        """The fewest and the most that the first adventure is written for."""
        adventuring = self.seat.game.adventuring
        return adventuring.party_size if adventuring else _USUAL_SIZE

    @property
    def is_short(self) -> bool:
        return len(self.heroes) < self.size[0]

    @property
    def companions(self) -> int:
        """How many a party that would be too small needs, to be of middling size."""
        coming = len(self.heroes) + len(self.lacking)
        return sum(self.size) // 2 - coming if coming < self.size[0] else 0

    @property
    def has_party(self) -> bool:
        return not (self.is_short or self.lacking)

    @property
    def can_roll(self) -> bool:
        return not self.has_party and self.seat.game.random_character is not None

    @cached_property
    def adventure(self) -> str:
        """The title of one that is on the table."""
        return next((each.run.adventure.title for each in markers(self.seat) if each.inside), "")

    @property
    def done(self) -> int:
        return sum(map(bool, (self.has_world, self.players, self.has_party, self.adventure)))


@gm_only
def dismiss(act: ActionContext) -> None:
    if FirstEvening(act.seat).shown:
        act.event.topics.append("campaign")
        act.say(DISMISSED, "The steps to a first evening are put away.", to=GMS)


@gm_only
def skip_notes(act: ActionContext) -> None:
    guide = FirstEvening(act.seat)
    if guide.shown and not guide.skips_notes:
        act.event.topics.append("campaign")
        act.say(SKIPPED, "The GM leaves their notes for later.", to=GMS)


@gm_only
def roll_party(act: ActionContext) -> None:
    """One for each player who has none. The GM gets the companions, to play or to hand out."""
    guide, roll = FirstEvening(act.seat), act.seat.game.random_character
    with untracked_reads():
        if guide.has_party:
            raise Refusal("Everyone has a character already.")
    if roll is None:
        raise Refusal("This game has no random characters.")
    for player_id in [each.user_id for each in guide.lacking] + [act.seat.user.pk] * guide.companions:
        roll(act, player_id=player_id)


@action
def dismiss_steps(request: HttpRequest, act: ActionContext) -> None:
    if request.POST.get("step") == "notes":
        skip_notes(act)
    else:
        dismiss(act)


@action
def roll_first_party(request: HttpRequest, act: ActionContext) -> GoTo | None:
    """With the `name` of a shipped adventure, it starts that too."""
    roll_party(act)
    return take(request, act) if "name" in request.POST else None


urlpatterns = [
    path("first-evening/dismiss/", dismiss_steps, name="dismiss_first_evening"),
    path("first-evening/party/", roll_first_party, name="roll_first_party"),
]
