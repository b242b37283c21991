"""Offering an adventure to the players, and withdrawing it."""

from adventures.models import Adventure, Offer
from campaign.engine.context import ActionContext, gm_only
from campaign.log.lines import GMS


@gm_only
def make_offer(act: ActionContext, /, adventure: Adventure, **terms: object) -> Offer:
    """`terms` are its columns. Outings that have begun keep those under which they did."""
    offer = Offer.objects.filter(adventure_id=adventure.pk).first() or Offer(adventure_id=adventure.pk)
    if offer.pk is None:
        act.say("outing", f"The GM offers “{adventure}”, to play between game nights.")
    elif any(getattr(offer, name) != value for name, value in terms.items()):
        act.say("outing", f"The GM changes the offer of “{adventure}”.", to=GMS)
    for name, value in terms.items():
        setattr(offer, name, value)
    offer.save()
    return offer


@gm_only
def withdraw(act: ActionContext, adventure: Adventure) -> None:
    for offer in Offer.objects.filter(adventure_id=adventure.pk):
        offer.delete()
        act.say("outing", f"“{adventure}” is no longer on offer.")
