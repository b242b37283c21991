"""How far each member has looked. Only a page that is in sight says so, and never a GM's view as a player."""

from campaign.access import Seat
from campaign.models import Membership


def note_seen(seat: Seat, number: int, read: bool = False) -> None:
    """With `read`, the log was in sight too. A mark never goes back."""
    number = min(number, seat.campaign.last_event)
    for column in ("seen_through", "read_through")[: 1 + read]:
        if number > getattr(seat.membership, column) and not seat.borrowed:
            behind = Membership.objects.filter(pk=seat.membership.pk, **{f"{column}__lt": number})
            behind.update(**{column: number})
            setattr(seat.membership, column, number)
