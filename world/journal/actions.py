"""Recaps are writing about the game and no part of it, so they are outside undo."""

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS, titled
from world.journal import access, recap_draft
from world.models import Night, Recap
from world.wiki import link_names
from world.wiki.directory import Directory
from world.wiki.withdrawal import withdraw_recap


def draft_for(act: ActionContext, night: Night) -> Recap:
    """For the action that ends a night. A recap that the night already has is kept."""
    kept = Recap.objects.filter(night=night).first()
    return kept or Recap.objects.create(
        campaign=act.campaign, night=night, title=access.dated(night), text=_drafted(act, night)
    )


def edit(act: ActionContext, recap: Recap, changes: dict[str, str]) -> None:
    _begin(act)
    if changes:
        recap.title = changes.get("title", recap.title)
        if "text" in changes:
            recap.text = link_names.keyed(Directory(act.seat), changes["text"], recap.text)
        recap.save()
        act.say("recap", f"The recap “{recap}” is edited.", to=GMS, data=titled(recap))


def draft_afresh(act: ActionContext, recap: Recap) -> None:
    _begin(act)
    if recap.published:
        raise Refusal("Players are reading this recap. Withdraw it first.")
    recap.text = _drafted(act, recap.night)
    recap.save()
    act.say("recap", f"The recap “{recap}” is drafted afresh.", to=GMS, data=titled(recap))


def publish(act: ActionContext, recap: Recap) -> None:
    _begin(act)
    if not recap.published:
        recap.published = True
        recap.save()
        act.say("recap", f"A new recap is in the journal: “{recap}”.", data=titled(recap))


def withdraw(act: ActionContext, recap: Recap) -> None:
    _begin(act)
    if recap.published:
        recap.published = False
        recap.save()
        act.say("recap", f"The recap “{recap}” is a draft again.", to=GMS, data=titled(recap))
        withdraw_recap(act, recap.title)


@gm_only
def _begin(act: ActionContext) -> None:
    act.outside_undo("world")


def _drafted(act: ActionContext, night: Night) -> str:
    first, now = night.first_event or act.event.number, act.event.number
    following = access.nights_begun(act.seat).filter(first_event__gt=first)
    settled_by = following.values_list("first_event", flat=True).last() or now
    return recap_draft.draft(act.seat, first, night.last_event or now, settled_by)
