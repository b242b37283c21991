from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from accounts.models import User
from campaign.engine.context import ActionContext
from campaign.engine.perform import perform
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
