from typing import cast

from django.http import HttpRequest
from django.urls import path

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.forms import RollForm, valid
from campaign.http import action
from characters.dice import actions as dice
from parties.access import watched
from table.chat import send_line
from table.posts import voices
from table.posts.forms import PostForm
from table.posts.reading import as_dice, only_dice
from table.scenes import within
from table.scenes.forms import WhereForm


@action
def chat(request: HttpRequest, act: ActionContext) -> None:
    said = valid(PostForm(request.POST))
    picked = next((member for member in act.seat.members if member.pk == said["to"]), None)
    if picked is None and said["to"] is not None:
        raise Refusal("That person has left the campaign. Choose someone else.", "to")
    voice, text = voices.chosen(act.seat, said["voice"], said["name"]), said["text"]
    for_party = act.seat.is_gm and (said["ask"] or "{" in text or "ask" in text.lower())
    party_number = watched(request, act.seat).number if for_party else 1
    with within(act, _scene(request)):
        text = as_dice(text) if said["roll"] or (act.seat.plays and only_dice(text)) else text
        send_line(act, text, picked, party_number, voice=voice, secrecy=said["secrecy"], ask=said["ask"])


@action
def roll(request: HttpRequest, act: ActionContext) -> None:
    act.seat.must_play()
    with within(act, _scene(request)):
        dice.roll(act, **valid(RollForm(request.POST)))


def _scene(request: HttpRequest) -> int | None:
    return cast(int | None, valid(WhereForm(request.POST))["scene"])


urlpatterns = [path("chat/", chat, name="chat"), path("roll/", roll, name="roll")]
