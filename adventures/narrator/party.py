"""Who goes: the size of a party, latecomers, and characters who are brought from elsewhere."""

from django.db.models import QuerySet

from adventures.adventuring import adventuring
from adventures.models import Solo
from adventures.narrator import keepsakes
from adventures.narrator.company import host
from adventures.narrator.copying import copy_character, copy_open_entries
from adventures.narrator.solos import MOST_IN_PARTY, NARRATOR, has_brought, heroes, solo_of
from campaign.access import Seat
from campaign.clock import pass_time
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.models import Role
from characters.access import must_control
from characters.models import Character, Effect, Item, Shown, Standing

MOST_LISTED = 300


def check_arrivals(act: ActionContext) -> None:
    """`settings.ACTION_CHECKS` names this, so it holds for every way of making a character."""
    if not act.campaign.narrated or act.event.targets:
        return
    made = [
        it["after"]
        for it in act.recorder.images
        if it["model"] == "characters.character" and not it["before"]
    ]
    if not any(each and each["player_id"] and each["mr"] is None for each in made):
        return
    solo = solo_of(act.seat)
    if solo.purpose != Solo.Purpose.ALONE:
        return
    _must_fit(len(heroes(act.seat)))
    if solo.stage == Solo.Stage.GATHERING or solo.floor == act.event.number:
        return
    if solo.stage != Solo.Stage.WAY:
        raise Refusal("Not now: a character can join only while the party is choosing its way.")
    if has_brought(act.seat) > 1:
        raise Refusal("Once the adventure has begun, only someone with no character in it can add one.")
    with act.as_agent(NARRATOR):
        solo.floor = act.event.number
        solo.save()


def _must_fit(count: int) -> None:
    if count > MOST_IN_PARTY:
        raise Refusal(f"A party has up to {MOST_IN_PARTY} characters.")


def set_going(act: ActionContext, character: Character, going: bool) -> None:
    """One who stays behind is kept, and can be taken along again until the run begins."""
    solo = solo_of(act.seat)
    if solo.stage != Solo.Stage.GATHERING or solo.purpose != Solo.Purpose.ALONE:
        raise Refusal("That can be done only before setting off.")
    if going or host(act.seat, solo) != act.seat.membership:
        must_control(act.seat, character)
    if going != (character.standing == Standing.ACTIVE):
        _must_fit((len(heroes(act.seat)) + 1) * going)
        # As the narrator's doing it cannot be undone later, in the middle of the run.
        with act.as_agent(NARRATOR):
            character.standing = (Standing.ACTIVE if going else Standing.BENCHED).value
            character.save()
            act.say("character", f"{character} {'comes along' if going else 'stays behind'}.", character)


def _own(seat: Seat) -> QuerySet[Character]:
    rows = Character.objects.filter(
        player=seat.user,
        mr=None,
        npc=False,
        dismissed=False,
        shown=Shown.FULL,
        campaign__ruleset=seat.game.key,
        campaign__deleted_at=None,
        campaign__memberships__user=seat.user,
        campaign__memberships__role__in=[Role.OWNER, Role.GM, Role.PLAYER],
    )
    return rows.select_related("campaign").order_by("-pk")


def survivors(seat: Seat) -> list[Character]:
    """Each as their latest finished run left them. One who died in it is not offered."""
    over = _own(seat).filter(
        campaign__solo__purpose=Solo.Purpose.ALONE, campaign__solo__stage=Solo.Stage.OVER
    )
    latest: dict[tuple[str, ...], Character] = {}
    with untracked_reads():
        for each in over.filter(standing=Standing.ACTIVE)[:MOST_LISTED]:
            latest.setdefault((each.name, each.race, each.character_class), each)
    return [each for each in latest.values() if not each.dead]


def from_campaigns(seat: Seat) -> list[Character]:
    with untracked_reads():
        return list(_own(seat).filter(campaign__narrated=False, dead=False)[:MOST_LISTED])


def bring(act: ActionContext, original: Character) -> Character:
    """A copy. A survivor of a run has rested since."""
    with act.as_agent(NARRATOR):
        copy_open_entries(act, original.campaign_id)
    character = copy_character(act, original)
    if original.campaign.narrated:
        with act.as_agent(NARRATOR):
            _rest(act, character)
            keepsakes.leave_behind(act, character, original.campaign_id)
    return character


def _rest(act: ActionContext, character: Character) -> None:
    """Whatever would wear off is left to its timer, which knows what goes with it."""
    for effect in Effect.objects.filter(character=character):
        if effect.next_tick is not None:
            effect.delete()
        elif effect.ends is not None:
            effect.ends = act.now + 1
            effect.save()
    for item in Item.objects.filter(purse=character.purse_id, recharges__isnull=False):
        item.recharges = act.now + 1
        item.save()
    pass_time(act, 1)
    rested = Character.objects.get(pk=character.pk)
    adventuring(act.seat).narrating.mend(rested)
    rested.save()
