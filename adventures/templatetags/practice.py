from urllib.parse import urlencode

from django import template
from django.urls import reverse

from adventures.loading import load
from adventures.models import Solo
from campaign.access import Seat
from characters.models import Character
from rules.adventures.practice import line_of

register = template.Library()


@register.simple_tag
def ways_back(seat: Seat, solo: Solo) -> dict[str, str]:
    """To the sheet that a practice fight was begun from, if that is still there, or else to Play alone."""
    there = Character.objects.filter(campaign__memberships__user=seat.user.pk, campaign__deleted_at=None)
    original = (
        there.filter(pk=solo.source, dismissed=False, shown="full").first()
        if solo.source.isdecimal()
        else None
    )
    whose = {"character": str(original.pk)} if original else {"game": seat.game.key}
    return {
        "other_foes": f"{reverse('practice')}?{urlencode({**whose, 'line': line_of(load(solo.adventure))})}",
        "back": reverse("sheet", args=[original.campaign_id, original.pk])
        if original
        else reverse("play_alone"),
        "name": original.name if original else "Play alone",
    }
