"""A demo's accounts and its empty campaign, for either game."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django.urls import reverse

from accounts.models import User
from accounts.usernames import fold
from campaign import actions as campaign_actions
from campaign.engine.context import ActionContext
from campaign.engine.perform import perform
from campaign.members import actions as members
from campaign.models import Campaign, GameRow
from characters.models import Character

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


@dataclass
class Stage:
    """The demo's people, and the way in which its scenes act for them."""

    campaign: Campaign
    gm: User
    players: list[User]
    party: list[Character] = field(default_factory=list)

    def do(
        self,
        user: User,
        action: Callable[Concatenate[ActionContext, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        def run(act: ActionContext) -> Result:
            return action(act, *_reloaded(act, list(args)), **_reloaded(act, kwargs))

        return cast(Result, perform(user, self.campaign.pk, run).result)


def _reloaded(act: ActionContext, value: Any) -> Any:
    if isinstance(value, list):
        return [_reloaded(act, each) for each in value]
    if isinstance(value, dict):
        return {_reloaded(act, key): _reloaded(act, each) for key, each in value.items()}
    return act.reload(value) if isinstance(value, GameRow) else value


@dataclass(frozen=True)
class Account:
    username: str
    password: str


@dataclass(frozen=True)
class Demo:
    campaign: int
    table: str
    sheet: str
    gm: Account
    players: list[Account]
    outsider: Account


def create_demo(name: str, about: str, game: str, host: User | None) -> tuple[Stage, list[Account]]:
    roles = ("gm", "player-a", "player-b", "outsider")
    accounts = [Account(each, secrets.token_urlsafe(9)) for each in _free_names(roles)]
    gm, *players, _ = [User.objects.create_user(each.username, password=each.password) for each in accounts]
    stage = Stage(campaign_actions.create_campaign(gm, name, about, game), gm, players)
    invitation = stage.do(gm, members.invite, "player", 1)
    for player in players:
        members.join(player, invitation)
    stage.do(gm, members.revoke, invitation)
    if host:
        _hand_over(stage, host)
    return stage, accounts


def described(stage: Stage, accounts: list[Account]) -> Demo:
    table = reverse("table", args=[stage.campaign.pk])
    return Demo(
        stage.campaign.pk, table, stage.party[0].get_absolute_url(), accounts[0], accounts[1:3], accounts[3]
    )


def _free_names(roles: tuple[str, ...]) -> list[str]:
    taken = set(
        User.objects.filter(folded_username__startswith="demo").values_list("folded_username", flat=True)
    )
    for run in range(1, len(taken) + 2):
        names = [f"demo{run if run > 1 else ''}-{role}" for role in roles]
        if taken.isdisjoint(map(fold, names)):
            break
    return names


def _hand_over(stage: Stage, host: User) -> None:
    invitation = stage.do(stage.gm, members.invite, "gm", 1)
    members.join(host, invitation)
    stage.do(stage.gm, members.revoke, invitation)
    stage.do(stage.gm, members.hand_over, stage.campaign.memberships.get(user=host))
