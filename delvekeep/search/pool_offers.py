"""What Ctrl-K offers in the dice-pool game as play stands."""

from collections.abc import Iterator
from urllib.parse import urlencode

from campaign.access import Seat
from campaign.deadlines.pace import pace_of
from campaign.templatetags.ui import address
from characters.pool.loaded import pool_book
from combat.conflicts.on_table import on_table
from delvekeep.search.offers import Offer, played_by
from rules.errors import RuleError
from rules.pool.npc_lines import read_lines


def as_play_stands(seat: Seat, foes: str) -> Iterator[Offer]:
    if foes:
        yield from _against(seat, foes)
    if seat.is_gm:
        yield from _conflicts(seat)
    for own in played_by(seat):
        if own.skill_points or own.attribute_points:
            url, words = own.get_absolute_url(), "level up raise advance skill attribute"
            yield Offer("Spend points", "star", "page", url, words, own.name, likely=not seat.is_gm)


def _against(seat: Seat, foes: str) -> Iterator[Offer]:
    try:
        read_lines(foes, pool_book(seat))
    except RuleError:
        return
    pk = seat.campaign.pk
    url = f"{address('begin_conflict', pk)}?{urlencode({'foes': foes})}"
    yield Offer(f"Start a conflict: {foes}", "sword", "panel", url, then=address("table", pk))


def _conflicts(seat: Seat) -> Iterator[Offer]:
    pk, pace = seat.campaign.pk, pace_of(seat.campaign)
    for each in on_table(seat):
        conflict = each.row
        if pace.runs_itself(conflict.pk):
            url, table = (
                f"{address('conflict_round', pk, conflict.pk)}?round={conflict.round}",
                address("table", pk),
            )
            yield Offer("Fight the round now", "dice", "post", url, "roll next", each.name, True, then=table)
        url = address("end_conflict", pk, conflict.pk)
        yield Offer("End the conflict", "sword", "panel", url, "finish stop fight combat", each.name)
