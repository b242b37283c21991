"""The tests that wait for a roll, as each person may see and reach them."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import Http404
from django.urls import reverse

from campaign.access import Seat, one
from campaign.actions.talk import Secrecy
from characters.access import controls, reads
from characters.models import Bout, Character, PendingTrial
from characters.pool.actions.bouts import approach_in
from characters.pool.actions.trials import trial_of
from characters.pool.figures import PoolFigure, pool_figures
from characters.pool.hands import hand_of
from characters.telling import public_name
from rules.explain import Number
from rules.pool import odds
from rules.pool.trials import Hand

Figures = Mapping[int, PoolFigure]


@dataclass(frozen=True)
class Call:
    key: str
    name: str
    text: str
    chance: float | None
    aim: str
    mine: bool
    blind: bool
    answer: str
    call_off: str


def asked_trials(seat: Seat) -> QuerySet[PendingTrial]:
    rows = PendingTrial.objects.filter(campaign=seat.campaign, character__dismissed=False)
    return rows.select_related("character__purse")


def bouts(seat: Seat) -> QuerySet[Bout]:
    rows = Bout.objects.filter(campaign=seat.campaign, first__dismissed=False, second__dismissed=False)
    return rows.select_related("first__purse", "second__purse")


def asked_trial(seat: Seat, trial_id: int) -> PendingTrial:
    found = one(asked_trials(seat), pk=trial_id)
    if not _sees(seat, found.character, found.secrecy):
        raise Http404
    return found


def bout(seat: Seat, bout_id: int) -> Bout:
    found = one(bouts(seat), pk=bout_id)
    if not any(_sees(seat, each, found.secrecy) for each in found.pair):
        raise Http404
    return found


def calls(seat: Seat) -> list[Call]:
    """The viewer's own come first."""
    asked = [row for row in asked_trials(seat) if _sees(seat, row.character, row.secrecy)]
    opposed = list(bouts(seat).filter(settled=False))
    people = {row.character for row in asked} | {each for row in opposed for each in row.pair}
    figures = {figure.character.pk: figure for figure in pool_figures(seat, people)}
    found = [_asked(seat, row, figures) for row in asked] + [
        _opposed(seat, row, place, figures)
        for row in opposed
        for place in row.unrolled
        if _sees(seat, row.pair[place], row.secrecy) and _is_awaited(row, place)
    ]
    return sorted(found, key=lambda call: not call.mine)


def _is_awaited(row: Bout, place: int) -> bool:
    """One of the GM's own rolls by itself when the player opposite does."""
    return bool(row.pair[place].controller_id) or not any(row.pair[at].controller_id for at in row.unrolled)


def _sees(seat: Seat, character: Character, secrecy: str) -> bool:
    return controls(seat, character) or (secrecy == Secrecy.PUBLIC and reads(seat, character))


def _asked(seat: Seat, row: PendingTrial, figures: Figures) -> Call:
    trial = trial_of(row)
    hand = hand_of(figures[row.character_id], trial.approach)
    return Call(
        key=f"trial-{row.pk}",
        name=row.character.name,
        text=str(trial),
        chance=float(odds.chance(hand, trial.difficulty, seat.pool_book.house.very_hard)),
        aim="pass",
        mine=controls(seat, row.character),
        blind=row.secrecy == Secrecy.BLIND,
        answer=reverse("answer_test", args=[row.campaign_id, row.pk]),
        call_off=reverse("call_off_test", args=[row.campaign_id, row.pk]),
    )


def _opposed(seat: Seat, row: Bout, place: int, figures: Figures) -> Call:
    character, rival, chance = row.pair[place], row.pair[1 - place], None
    if seat.is_gm or (reads(seat, rival) and row.secrecy == Secrecy.PUBLIC):
        theirs = hand_of(figures[rival.pk], approach_in(row, 1 - place))
        if 1 - place not in row.unrolled:
            theirs = Hand(Number(), extra=Number.of("Rolled", row.sides[1 - place]["successes"]))
        chance = float(odds.contest(hand_of(figures[character.pk], approach_in(row, place)), theirs).win)
    against = rival.name if seat.is_gm else public_name(rival)
    return Call(
        key=f"bout-{row.pk}-{place}",
        name=character.name,
        text=f"{approach_in(row, place)} against {against}" + (f" ({row.reason})" if row.reason else ""),
        chance=chance,
        aim="win",
        mine=controls(seat, character),
        blind=row.secrecy == Secrecy.BLIND,
        answer=reverse("answer_opposed_test", args=[row.campaign_id, row.pk, character.pk]),
        call_off=reverse("call_off_opposed_test", args=[row.campaign_id, row.pk]),
    )
