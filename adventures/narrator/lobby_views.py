"""Gathering a party before a run begins, and playing with friends."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse

from adventures.adventuring import adventuring
from adventures.models import Solo
from adventures.narrator import company, endless, party
from adventures.narrator.lobby import Lobby
from adventures.narrator.solos import may_join, solo_of
from campaign import access
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.forms import SwitchForm, offer, valid
from campaign.http import GoTo, Panel, action, form_data, go_to, panel
from campaign.live.pages import live_page
from characters import access as characters
from characters.models import Character


def gathering_page(request: HttpRequest, seat: Seat, solo: Solo) -> HttpResponse:
    topics = {"adventures", "characters", "members", "campaign"}
    regions = {"#gathered": topics, "adventures/narrator/company.html": {*topics, "presence"}}
    lobby = Lobby(request, seat, solo)
    regions |= lead_region(seat)
    context = {"solo": solo, "lobby": lobby, "layout": "-lobby" + "-chat" * lobby.sociable}
    return live_page(
        request, seat, "adventures/narrator/lobby.html", context, regions, with_log=lobby.sociable
    )


def lead_region(seat: Seat) -> dict[str, set[str]]:
    return {"adventures/narrator/take_lead.html": {"time"}} if seat.members[1:] else {}


def _must_be_adding(seat: Seat) -> None:
    solo = solo_of(seat)
    if not (
        (solo.purpose == Solo.Purpose.ALONE and solo.stage == Solo.Stage.GATHERING) or may_join(seat, solo)
    ):
        raise Refusal("Once the adventure has begun, only someone with no character in it can add one.")


@action
def roll_one(request: HttpRequest, act: ActionContext) -> None:
    _must_be_adding(act.seat)
    adventuring(act.seat).narrating.roll_character(act)


class BringForm(forms.Form):
    character = forms.TypedChoiceField(
        coerce=int, error_messages={"invalid_choice": "Choose one from the list."}
    )


@panel
def bring(request: HttpRequest, seat: Seat) -> Panel:
    _must_be_adding(seat)
    groups = {
        "Survivors of your runs": party.survivors(seat),
        "From your campaigns": party.from_campaigns(seat),
    }
    by_id = {each.pk: each for found in groups.values() for each in found}
    if not by_id:
        raise Refusal(
            "You have nobody to bring yet: no survivor of a run, and nobody in a campaign of this game."
        )
    form = BringForm(form_data(request))
    offer(form, "character", [(name, [*map(_option, found)]) for name, found in groups.items() if found])
    intro = (
        "A survivor comes rested, with all that they won. A character from a campaign comes as a copy, with"
        " its homebrew. Nothing goes back to the campaign: no XP, no gold and no death."
    )
    return Panel(
        "Bring a character",
        "Bring",
        lambda act: party.bring(act, by_id[form.cleaned_data["character"]]),
        form,
        intro,
    )


def _option(character: Character) -> tuple[int, str]:
    kind = f"{character.race} {character.character_class}".strip()
    return character.pk, ", ".join(filter(None, [character.name, kind])) + f" ({character.campaign})"


@action
def set_going(request: HttpRequest, act: ActionContext, character_id: int) -> None:
    party.set_going(act, characters.character(act.seat, character_id), _switch(request))


@action
def begin(request: HttpRequest, act: ActionContext) -> GoTo:
    (endless.set_off_endless if request.POST.get("endless") else endless.set_off)(act)
    return go_to(act.seat, "solo")


@action
def allow_turning_back(request: HttpRequest, act: ActionContext) -> None:
    company.allow_turning_back(act, _switch(request))


@action
def decide_by_vote(request: HttpRequest, act: ActionContext) -> None:
    company.decide_by(act, _switch(request))


@action
def open_link(request: HttpRequest, act: ActionContext) -> None:
    (company.invite if _switch(request) else company.close_link)(act)


@action
def hand_over(request: HttpRequest, act: ActionContext, member_id: int) -> None:
    company.hand_over(act, access.member(act.seat, member_id))


@action
def take_lead(request: HttpRequest, act: ActionContext) -> None:
    company.take_lead(act)


@panel
def remove(request: HttpRequest, seat: Seat, member_id: int) -> Panel:
    member = access.member(seat, member_id)
    company.must_host(seat)
    intro = "You play any of their characters who have set off. The link for friends stops working."
    return Panel(f"Remove {member}?", "Remove", lambda act: company.remove(act, member), intro=intro)


@action
def take_back(request: HttpRequest, act: ActionContext) -> None:
    solo_of(act.seat)
    company.take_back(act)


@panel
def leave(request: HttpRequest, seat: Seat) -> Panel:
    solo_of(seat)

    def go(act: ActionContext) -> GoTo:
        company.leave(act)
        return GoTo(reverse("play_alone"))

    if seat.members[1:]:
        intro = "It goes on without you, and the leader plays any of your characters who have set off."
        return Panel(f"Leave “{seat.campaign}”?", "Leave", go, intro=intro)
    intro = "Its story and its characters go for good. Copies that you brought to other runs stay."
    return Panel(f"Delete “{seat.campaign}”?", "Delete", go, intro=intro)


def _switch(request: HttpRequest) -> bool:
    return bool(valid(SwitchForm(request.POST))["on"])


urlpatterns = [
    path("solo/roll-one/", roll_one, name="solo_roll_one"),
    path("solo/bring/", bring, name="solo_bring"),
    path("solo/characters/<int:character_id>/going/", set_going, name="solo_set_going"),
    path("solo/begin/", begin, name="solo_begin"),
    path("solo/may-turn-back/", allow_turning_back, name="solo_may_turn_back"),
    path("solo/by-vote/", decide_by_vote, name="solo_by_vote"),
    path("solo/link/", open_link, name="solo_link"),
    path("solo/people/<int:member_id>/lead/", hand_over, name="solo_hand_over"),
    path("solo/people/<int:member_id>/remove/", remove, name="solo_remove"),
    path("solo/take-lead/", take_lead, name="solo_take_lead"),
    path("solo/take-back/", take_back, name="solo_take_back"),
    path("solo/leave/", leave, name="solo_leave"),
]
