from django import template

from accounts.models import User
from adventures.models import Offer, Outing
from adventures.narrator.solos import heroes
from adventures.outings import access, board
from campaign.access import Seat, seat_at
from campaign.models import Membership, Role

register = template.Library()
register.simple_tag(board.offered, name="offered")
register.simple_tag(board.abroad, name="abroad")
register.simple_tag(board.waiting_results, name="waiting_results")
register.simple_tag(board.outing_of, name="outing_of")


@register.simple_tag
def offer_of(adventure_id: int) -> Offer | None:
    return Offer.objects.filter(adventure_id=adventure_id).first()


@register.simple_tag
def offers_to(user: User) -> list[tuple[Seat, board.Offered]]:
    """Those on which one of their characters could set out now."""
    seats = Membership.objects.filter(
        user=user,
        campaign__in=Offer.objects.values("campaign"),
        campaign__deleted_at=None,
        campaign__archived=False,
    )
    found = (
        seat_at(user, pk) for pk in seats.exclude(role=Role.SPECTATOR).values_list("campaign", flat=True)
    )
    return [(seat, each) for seat in found for each in board.offered(seat) if each.choice.fit]


@register.simple_tag
def this_outing(seat: Seat) -> board.Progress | None:
    """In its run. None once its campaign is deleted."""
    rows = Outing.objects.filter(run_id=seat.campaign.pk, campaign__deleted_at=None).select_related(
        "campaign"
    )
    return next(iter(board.progress_of(access.with_travellers(rows), seat.user.pk)), None)


@register.simple_tag
def is_seated(seat: Seat, campaign_id: int) -> bool:
    return Membership.objects.filter(user=seat.user, campaign=campaign_id).exists()


@register.simple_tag
def has_survivors(seat: Seat) -> bool:
    return any(each.player_id == seat.user.pk for each in heroes(seat))
