"""What pages show of offers and outings. Players get an adventure's title and the GM's note, and no more."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from adventures.models import Adventure, Offer, Outing, Solo, Verdict
from adventures.outings import access
from adventures.outings.access import Candidate
from campaign.access import Seat
from characters.models import Character
from rules.names import listed

# A player's home page keeps what became of an outing for this long.
NEWS_FOR = timedelta(days=14)
MOST_NEWS = 3
_SETTLED = {
    Verdict.Kind.HOME: "The result has come home.",
    Verdict.Kind.DECLINED: "The GM declined the result, so nothing came home.",
    Verdict.Kind.CANCELLED: "It was cancelled, so nothing comes home.",
}


@dataclass(frozen=True)
class Choice:
    """Someone's characters, for one adventure."""

    candidates: list[Candidate]

    @property
    def fit(self) -> list[Candidate]:
        return [each for each in self.candidates if not each.why_not]


@dataclass(frozen=True)
class Offered:
    offer: Offer
    title: str
    choice: Choice


@dataclass(frozen=True)
class Progress:
    """`stage` is its run's, and empty if that is gone."""

    outing: Outing
    verdict: Verdict | None
    stage: str
    user_id: int
    by_vote: bool

    @property
    def counts(self) -> bool:
        return not self.verdict or self.verdict.kind == Verdict.Kind.HOME

    @property
    def party(self) -> str:
        return listed(self.outing.travellers.all())

    @property
    def mine(self) -> bool:
        return any(each.player_id == self.user_id for each in self.outing.travellers.all())

    @property
    def away(self) -> bool:
        return not (self.verdict or self.outing.ended_at)

    @property
    def gathering(self) -> bool:
        return self.away and self.stage == Solo.Stage.GATHERING

    @property
    def awaits_gm(self) -> bool:
        return bool(self.outing.ended_at and not (self.verdict or self.outing.due))

    @property
    def words(self) -> str:
        if self.verdict and self.counts and self.outing.gave_up:
            return "Its wounds and losses have come home, and no gains."
        if self.verdict:
            return _SETTLED[Verdict.Kind(self.verdict.kind)]
        if self.awaits_gm:
            return "The result waits for the GM's approval."
        if self.outing.ended_at:
            return (
                "The result comes home when the campaign is reopened."
                if self.outing.campaign.archived
                else "The result comes home as soon as none of its party is in a fight at the table."
            )
        if self.stage == Solo.Stage.OVER:
            return "It has reached an ending, which has yet to be accepted."
        return "The party waits for friends." if self.gathering else "It is under way."


def progress_of(outings: Iterable[Outing], user_id: int) -> list[Progress]:
    rows = list(outings)
    verdicts = {each.outing_id: each for each in Verdict.objects.filter(outing_id__in=[it.pk for it in rows])}
    runs = Solo.objects.filter(campaign__in=[each.run_id for each in rows], campaign__deleted_at=None)
    found = list(runs.values_list("campaign", "stage", "by_vote"))
    stages, voting = {pk: stage for pk, stage, _ in found}, {pk for pk, _, by_vote in found if by_vote}
    return [
        Progress(it, verdicts.get(it.pk), stages.get(it.run_id, ""), user_id, it.run_id in voting)
        for it in rows
    ]


def waiting_results(seat: Seat) -> list[Progress]:
    """For a GM to approve."""
    return progress_of(access.unsettled(seat).filter(ended_at__isnull=False, due=False), seat.user.pk)


def outing_of(seat: Seat, character: Character) -> Progress | None:
    """The one whose result has yet to reach this character."""
    if seat.campaign.narrated or character.is_creature:
        return None
    rows = access.unsettled(seat).filter(travellers__character_id=character.pk)
    return next(iter(progress_of(rows, seat.user.pk)), None)


def offered(seat: Seat) -> list[Offered]:
    rows = list(access.offers(seat))
    titles = dict(
        Adventure.objects.filter(pk__in=[it.adventure_id for it in rows]).values_list("pk", "title")
    )
    return [Offered(it, titles[it.adventure_id], choice_for(seat, it.adventure_id)) for it in rows]


def choice_for(seat: Seat, adventure_id: int) -> Choice:
    return Choice(access.candidates(seat, adventure_id))


def abroad(seat: Seat) -> list[tuple[Progress, Choice | None]]:
    """Those that are not settled, with whom this person could send along; then their own latest."""
    lately = Q(began_at__gt=timezone.now() - NEWS_FOR) | Q(ended_at__gt=timezone.now() - NEWS_FOR)
    wanted = Q(pk__in=access.unsettled(seat)) | Q(lately, travellers__player_id=seat.user.pk)
    found = progress_of(access.outings(seat).filter(wanted).distinct(), seat.user.pk)
    # A GM has those that await approval among the other requests.
    waiting = [each for each in found if not (each.verdict or (each.awaits_gm and seat.is_gm))]
    news = [each for each in found if each.verdict][::-1][:MOST_NEWS]
    return [
        (each, choice_for(seat, each.outing.adventure_id) if each.gathering else None)
        for each in waiting + news
    ]
