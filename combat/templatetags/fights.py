from django import template
from django.utils.safestring import SafeString

from campaign.access import Seat
from campaign.live.memo import shared
from characters.models import Character
from combat import access
from combat.bands import banded
from combat.bestiary.stats import faces
from combat.fights.board import stage
from combat.fights.on_table import waiting
from combat.fights.summary import losses
from combat.models import Fight
from combat.monster_names import roll_call
from rules.tnt.combat import Side

register = template.Library()
register.simple_tag(stage, name="fight_stage")
register.filter(banded)


@register.simple_tag
def waiting_fights(seat: Seat) -> list[tuple[Fight, str]]:
    """For GMs, since it names the hidden: each fight that waits, and who is in it."""
    return [(fight, _line_up(fight)) for fight in waiting(seat)] if seat.is_gm else []


def _line_up(fight: Fight) -> str:
    rows = access.fighting(fight)
    return " against ".join(roll_call(row for row in rows if row.side == side) for side in Side)


@register.simple_tag
def left_behind(seat: Seat) -> list[tuple[Character, str]]:
    return shared(seat, ("left behind", seat.is_gm), lambda: losses(seat))


@register.simple_tag
def monster_face(seat: Seat, name: str, size: str = "") -> SafeString:
    """For GMs."""
    return shared(seat, (faces, seat.is_gm), lambda: faces(seat))(name, size)
