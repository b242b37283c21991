"""A demo's accounts and its empty campaign, for either game."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django.urls import reverse

from accounts.models import User
from accounts.usernames import fold
from campaign.actions import create_campaign
from campaign.engine.context import ActionContext
from campaign.engine.perform import perform
from campaign.members import actions as members
from campaign.models import Campaign, GameRow
from characters.models import Character

ROLES = ("gm", "player-a", "player-b", "outsider")
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Action = Callable[Concatenate[ActionContext, Arguments], Result]


@dataclass
class Stage:
    """The demo's people, and the way in which its scenes act for them."""

    campaign: Campaign
    gm: User
    players: list[User]
    party: list[Character] = field(default_factory=list)

    def do(
        self, user: User, action: Action[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        def run(act: ActionContext) -> Result:
            return action(act, *_reloaded(act, list(args)), **_reloaded(act, kwargs))

        return cast(Result, perform(user, self.campaign.pk, run).result)

    def gm_does(
        self, action: Action[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        return self.do(self.gm, action, *args, **kwargs)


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
    accounts = [Account(each, secrets.token_urlsafe(9)) for each in _free_names()]
    gm, *players, _ = [User.objects.create_user(each.username, password=each.password) for each in accounts]
    stage = Stage(create_campaign(gm, name, about, game), gm, players)
    _admit(stage, "player", players)
    if host:
        _admit(stage, "gm", [host])
        stage.gm_does(members.hand_over, stage.campaign.memberships.get(user=host))
    return stage, accounts


def described(stage: Stage, accounts: list[Account]) -> Demo:
    table = reverse("table", args=[stage.campaign.pk])
    gm, *players, outsider = accounts
    return Demo(stage.campaign.pk, table, stage.party[0].get_absolute_url(), gm, players, outsider)


def _free_names() -> list[str]:
    demo_users = User.objects.filter(folded_username__startswith="demo")
    taken = set(demo_users.values_list("folded_username", flat=True))
    for run in range(1, len(taken) + 2):
        names = [f"demo{run if run > 1 else ''}-{role}" for role in ROLES]
        if taken.isdisjoint(map(fold, names)):
            break
    return names


def _admit(stage: Stage, role: str, users: list[User]) -> None:
    invitation = stage.gm_does(members.invite, role, 1)
    for user in users:
        members.join(user, invitation)
    stage.gm_does(members.revoke, invitation)
