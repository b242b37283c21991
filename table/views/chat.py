from django.http import HttpRequest
from django.urls import path

from campaign.block import Act
from campaign.forms import ChatForm, RollForm, valid
from campaign.http import action
from campaign.refusal import Refusal
from table.actions import dice
from table.actions.chat import send_line


@action
def chat(request: HttpRequest, act: Act) -> None:
    said = valid(ChatForm(request.POST))
    picked = next((member for member in act.seat.members if member.pk == said["to"]), None)
    if picked is None and said["to"] is not None:
        raise Refusal("That person has left the campaign. Choose someone else.", "to")
    send_line(act, said["text"], picked)


@action
def roll(request: HttpRequest, act: Act) -> None:
    act.seat.must_play()
    dice.roll(act, **valid(RollForm(request.POST)))


urlpatterns = [path("chat/", chat, name="chat"), path("roll/", roll, name="roll")]
