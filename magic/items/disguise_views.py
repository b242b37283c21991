"""Giving items that are not what they seem, and finding them out."""

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat, one
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.http import Panel, action, form_data, panel
from characters import access
from characters.models import Character, Item
from magic.items import disguises
from magic.items.forms import DisguiseForm, IdentifyForm
from parties.access import members, must_belong, party, party_of
from parties.models import Party


@panel
def give_unidentified(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    seat.must_be_gm()
    return _disguise(request, seat, one(access.readable(seat).filter(mr=None), pk=character_id))


@panel
def drop_unidentified(request: HttpRequest, seat: Seat, party_number: int) -> Panel:
    seat.must_be_gm()
    return _disguise(request, seat, party(seat, party_number))


def _disguise(request: HttpRequest, seat: Seat, to: Character | Party) -> Panel:
    form = DisguiseForm(form_data(request), seat.book)

    def preview() -> list[str]:
        seeming = form.seems() or disguises.unidentified(form.item(), seat.book)
        return [f"Players see {seeming.label}. Only GMs see {form.item().label}."]

    return Panel(
        f"Something unidentified for {to.in_a_sentence if isinstance(to, Party) else to}",
        "Give it",
        lambda act: disguises.give_disguised(act, to, form.item(), form.seems()),
        form,
        preview=preview,
        template="magic/items/disguise.html",
    )


@panel
def identify_gear(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    owner = access.character_to_change(seat, character_id)
    return _identify(request, seat, owner, party_of(seat, owner))


@panel
def identify_stash(request: HttpRequest, seat: Seat, party_number: int) -> Panel:
    company = party(seat, party_number)
    must_belong(seat, company)
    return _identify(request, seat, company, company)


def _identify(request: HttpRequest, seat: Seat, holder: Character | Party, company: Party) -> Panel:
    with untracked_reads():
        near = [*([holder] if isinstance(holder, Character) else []), *members(seat, company)]
    skills = {each: disguises.skill_of(each) for each in near if not each.dead}
    experts = [(each.pk, f"{each} ({skill})") for each, skill in skills.items() if skill]
    if not experts:
        raise Refusal("Nobody in the party has Evaluate or Brew Potions. A GM can still reveal an item.")
    form = IdentifyForm(form_data(request), expert=experts)
    return Panel(
        "Identify the stash" if isinstance(holder, Party) else f"Identify {holder}'s gear",
        "Look it over",
        lambda act: disguises.identify(act, holder, access.character(seat, form.cleaned_data["expert"])),
        form,
        "Evaluate tells what anything really is, and Brew Potions what a potion is.",
    )


@action
def reveal_item(request: HttpRequest, act: ActionContext, item_id: int) -> None:
    act.seat.must_be_gm()
    disguises.reveal(act, one(Item.objects.filter(campaign=act.campaign), pk=item_id))


urlpatterns = [
    path("characters/<int:character_id>/unidentified/", give_unidentified, name="give_unidentified"),
    path("characters/<int:character_id>/identify/", identify_gear, name="identify_gear"),
    path("parties/<int:party_number>/unidentified/", drop_unidentified, name="drop_unidentified"),
    path("parties/<int:party_number>/identify/", identify_stash, name="identify_stash"),
    path("items/<int:item_id>/reveal/", reveal_item, name="reveal_item"),
]
