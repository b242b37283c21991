"""What there is to play with no GM, and someone's own runs."""

from dataclasses import dataclass
from typing import cast

from django.db.models import Exists, F, OuterRef, QuerySet

from accounts.models import User
from adventures.adventuring import Adventuring
from adventures.models import Solo
from adventures.narrator.company import may_leave
from campaign.engine.refusal import Refusal
from campaign.games import Game, games
from campaign.models import Membership
from characters.models import Character, Standing
from rules.adventures.shipped import shipped

MOST_RUNS = 2_000


@dataclass(frozen=True)
class Book:
    game: Game
    name: str
    title: str
    blurb: str
    places: int


def playable() -> dict[str, Game]:
    return {key: game for key, game in games().items() if game.adventuring}


def books() -> list[Book]:
    return [
        Book(game, name, it.title, it.intro.partition("\n\n")[0], len(it.places))
        for game in playable().values()
        for name in cast(Adventuring, game.adventuring).narrating.solos
        for it in [shipped(name)]
    ]


def runs_of(user: User) -> QuerySet[Solo]:
    return Solo.objects.filter(campaign__memberships__user=user, campaign__deleted_at=None)


def waiting_for(user: User) -> QuerySet[Solo]:
    """A lobby with no character and no friend in it waits for nobody."""
    characters = Character.objects.filter(campaign=OuterRef("campaign"))
    friends = Membership.objects.filter(campaign=OuterRef("campaign")).exclude(user=user)
    return runs_of(user).filter(Exists(characters) | Exists(friends), ending="")


def must_have_room(user: User) -> None:
    if runs_of(user).count() >= MOST_RUNS:
        raise Refusal(f"You can keep {MOST_RUNS:,} runs. Delete one under Play alone first.")


@dataclass(frozen=True)
class Run:
    solo: Solo
    party: list[Character]
    friends: list[Membership]

    @property
    def may_leave(self) -> bool:
        return may_leave(self.solo)


def latest_first(runs: QuerySet[Solo]) -> QuerySet[Solo]:
    return runs.select_related("campaign").order_by(
        F("campaign__memberships__seen_at").desc(nulls_first=True), "-campaign_id"
    )


def described(user: User, solos: list[Solo]) -> list[Run]:
    """In two queries, however many there are."""
    runs = {solo.campaign_id: Run(solo, [], []) for solo in solos}
    for character in Character.objects.filter(
        campaign__in=runs, npc=False, mr=None, standing=Standing.ACTIVE
    ):
        runs[character.campaign_id].party.append(character)
    for member in Membership.objects.filter(campaign__in=runs).exclude(user=user).select_related("user"):
        runs[member.campaign_id].friends.append(member)
    return list(runs.values())
