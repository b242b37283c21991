"""Chat and the dice box."""

from collections.abc import Iterable
from typing import Any

from django.apps import apps
from django.db import models
from django.db.models import Model, QuerySet

from campaign.engine.context import ActionContext, players_only
from campaign.engine.refusal import Refusal
from campaign.log.lines import EVERYONE, GMS, Audience, named_in, private
from campaign.models import Membership
from plumbing.prepared import prepared
from rules.dice import notation
from rules.dice.expression import Expression
from rules.dice.working import steps


class Secrecy(models.TextChoices):
    PUBLIC = "public", "Public"
    PRIVATE = "private", "Private (roller and GM)"
    BLIND = "blind", "Blind (GM alone)"


def audience_of(secrecy: str, rollers: Iterable[int | None]) -> Audience:
    if secrecy == Secrecy.PUBLIC:
        return EVERYONE
    return GMS if secrecy == Secrecy.BLIND else private(*rollers)


def admit_blind_roll(act: ActionContext, secrecy: str) -> None:
    """Tell a player that their blind roll was made, and nothing about it."""
    if secrecy != Secrecy.BLIND or act.seat.is_gm:
        return
    if act.event.typed:
        raise Refusal(
            "You would see a real die, so the server throws blind rolls. Leave this empty.", "faces"
        )
    act.say("roll", "Rolled blind. Only the GM sees the result.", to=Audience(users=(act.seat.user.pk,)))


def chat(act: ActionContext, text: str, whisper_to: Membership | None = None) -> None:
    if whisper_to is None:
        act.outside_undo()
        act.say("chat", text, *mentioned(act, text))
    else:
        whisper(act, text, str(whisper_to), Audience(users=(act.seat.user.pk, whisper_to.user_id)))


def whisper(act: ActionContext, text: str, hearer: str, to: Audience) -> None:
    act.outside_undo()
    act.say("whisper", f"To {hearer}: {text}", *mentioned(act, f"{hearer}: {text}"), to=to)


@players_only
def roll(
    act: ActionContext,
    expression: str | Expression,
    secrecy: str = Secrecy.PUBLIC,
    to: Audience | None = None,
    whose: str = "",
) -> None:
    """`to` is for an audience that no `secrecy` names. `whose` is the name of the character who rolls."""
    parsed = act.seat.game.read_dice(expression) if isinstance(expression, str) else expression
    act.seat.game.check_dice(parsed)
    result = notation.roll(parsed, act.dice)
    act.say(
        "roll",
        heading(parsed, whose),
        *mentioned(act, f"{whose}: {parsed.label}"),
        to=to or audience_of(secrecy, [] if act.seat.is_gm else [act.seat.user.pk]),
        throws=result.throws,
        total=result.total,
        outcome="botch" if result.botch else {None: "", True: "success", False: "failure"}[result.success],
        working=steps(result),
    )
    admit_blind_roll(act, secrecy)


def heading(expression: Expression, whose: str = "") -> str:
    text = f"{expression.label} ({expression.text})" if expression.label else expression.text
    return f"{whose}: {text}" if whose else text


def mentioned(act: ActionContext, typed: str) -> list[int]:
    """The characters that someone names in their own words."""
    return named_in(typed, _names(act.campaign.pk))


@prepared
def _names(campaign_id: int) -> QuerySet[Model, tuple[int, str]]:
    characters: QuerySet[Any] = apps.get_model("characters", "Character").objects.filter(campaign=campaign_id)
    return characters.filter(dismissed=False).values_list("pk", "name")
