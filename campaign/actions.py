from django.db import transaction
from django.utils import timezone

from accounts.models import User
from campaign.engine.context import ActionContext, gm_only, owner_only
from campaign.engine.perform import perform
from campaign.engine.recording import recording
from campaign.games import default_game, games
from campaign.log.lines import GMS
from campaign.models import Campaign, Clock, Membership, Options, Role


@transaction.atomic
def create_campaign(owner: User, name: str, about: str = "", game: str = "") -> Campaign:
    campaign = _found(owner, Role.OWNER, game, name=name, about=about)
    perform(owner, campaign.pk, lambda act: _note(act, f"The campaign “{name}” begins."))
    return campaign


def create_narrated(player: User, name: str, game: str) -> Campaign:
    """Call it in a transaction with the action that gives it an adventure."""
    return _found(player, Role.PLAYER, game, name=name, narrated=True)


def _found(first: User, role: Role, game: str, **columns: object) -> Campaign:
    campaign = Campaign.objects.create(ruleset=(games()[game] if game else default_game()).key, **columns)
    Membership.objects.create(campaign=campaign, user=first, role=role)
    # These rows are there from the start, so no Event could undo them.
    with recording(campaign.pk):
        Clock().save()
        Options(typed_dice=not campaign.narrated).save()
    return campaign


@gm_only
def describe(act: ActionContext, changes: dict[str, str]) -> None:
    if changes:
        for name, text in changes.items():
            setattr(act.campaign, name, text)
        act.campaign.save(update_fields=changes)
        renamed = f"The campaign is now called “{act.campaign.name}”."
        _note(act, renamed if "name" in changes else "The campaign has a new description.")


@gm_only
def allow_typed_dice(act: ActionContext, allowed: bool) -> None:
    options = act.campaign.options
    if options.typed_dice != allowed:
        options.typed_dice = allowed
        options.save()
        act.say(
            "setting", "Players may type real dice." if allowed else "The server now throws players' dice."
        )


@owner_only
def archive(act: ActionContext, archived: bool) -> None:
    if act.campaign.archived != archived:
        act.campaign.archived = archived
        act.campaign.save(update_fields=["archived"])
        _note(act, "The campaign is archived." if archived else "The campaign is open again.")


@owner_only
def delete(act: ActionContext) -> None:
    act.campaign.deleted_at = timezone.now()
    act.campaign.save(update_fields=["deleted_at"])
    act.outside_undo("campaign", "members")
    act.say("campaign", "The campaign was deleted.", to=GMS)


@transaction.atomic
def bring_back(owner: User, campaign: Campaign) -> None:
    # The purge changes `deleted_at` as it begins.
    Campaign.objects.filter(pk=campaign.pk, deleted_at=campaign.deleted_at).update(deleted_at=None)
    perform(owner, campaign.pk, lambda act: _note(act, "The campaign was brought back."), when_archived=True)


def _note(act: ActionContext, text: str) -> None:
    act.outside_undo("campaign")
    act.say("campaign", text)
