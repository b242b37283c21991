from django import template
from django.utils.safestring import SafeString

from adventures.cues.buttons import gm_text
from campaign.access import Seat

register = template.Library()


@register.filter
def with_cues(text: str, seat: Seat) -> SafeString:
    """For a text that only GMs read."""
    seat.must_be_gm()
    return gm_text(seat).draw(text, every_brace=False)
