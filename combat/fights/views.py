"""Starting a fight, and changing who is in it."""

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.http import GoTo, Panel, action, form_data, panel
from characters.access import choices, in_play, picked
from characters.faces.names import in_order
from characters.loaded import load_characters
from characters.models import Character
from combat import access
from combat.at_once import lead_to
from combat.fights import actions, melees
from combat.fights.foe_preview import read
from combat.fights.forms import BringInForm, LeftBehindForm, QuickFightForm, ReinforceForm, ShowForm
from combat.fights.on_table import on_table, who_fight
from combat.fights.side_by_side import monsters_elsewhere
from combat.fights.summary import losses
from combat.forecast import report as forecast
from combat.models import Fight
from combat.rounds import missiles
from parties.access import ticked
from rules.tnt.combat import Side


@panel
def quick_fight(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    party = choices(in_play(seat))
    if not party:
        raise Refusal("There is nobody to fight yet. Make a character first.")
    busy = {pk for fight in who_fight(seat) for pk in fight}
    free = [pk for pk in ticked(request, seat) if pk not in busy]
    party = [(pk, name + " (in a fight)" * (pk in busy)) for pk, name in party]
    form = QuickFightForm(form_data(request), "Who fights", party, free)
    form.initial["line"] = request.GET.get("foes", "")

    def chosen() -> list[Character]:
        return picked(in_play(seat), form.cleaned_data["characters"])

    def preview() -> list[str]:
        party, line = load_characters(seat, chosen()), form.cleaned_data["line"]
        views = [each.view for each in party]
        reading = read(seat, line, [view.name for view in views], _elsewhere(seat, None))
        return [*reading.sentences, reading.against(views), forecast.headline(seat, party, reading.foes)]

    def start(act: ActionContext) -> GoTo | None:
        fight = actions.start_fight(act, chosen(), form.cleaned_data["line"], form.cleaned_data["shown"])
        melees.set_scene(act, fight, 1, form.cleaned_data)
        return lead_to(request, seat, on_table(seat), fight)

    template = "combat/fights/quick_fight.html"
    return Panel("Quick fight", "Start the fight", start, form, preview=preview, dice=True, template=template)


def _elsewhere(seat: Seat, fight: Fight | None) -> list[str]:
    return list(map(str, monsters_elsewhere(seat, fight)))


@panel
def add_foes(request: HttpRequest, seat: Seat, fight_id: int) -> Panel:
    fight, form = access.fight_to_run(seat, fight_id), ReinforceForm(form_data(request))
    form.offer_places(access.melee_names(fight), Side.FOES)

    def preview() -> list[str]:
        rows = list(access.combatants(fight))
        allies = (row.character for row in rows if row.side == Side.PARTY and not row.left)
        party = load_characters(seat, allies)
        reading = read(seat, form.cleaned_data["line"], list(map(str, rows)), _elsewhere(seat, fight))
        return [*reading.sentences, reading.against([each.view for each in party])]

    def add(act: ActionContext) -> None:
        actions.add_foes(act, fight, form.cleaned_data["line"], form.cleaned_data["shown"], *form.place())

    intro = "This round has been rolled, and they will count in it." if fight.rolled else ""
    template = "combat/fights/add_foes.html"
    return Panel("Add monsters", "Add to the fight", add, form, intro, preview, dice=True, template=template)


@panel
def bring_in(request: HttpRequest, seat: Seat, fight_id: int) -> Panel:
    fight = access.fight_to_run(seat, fight_id)
    waiting = choices(access.bystanders(seat, fight))
    if not waiting:
        raise Refusal("Every character is already in a fight.")
    form = BringInForm(form_data(request), "Who joins", waiting, [waiting[0][0]] if len(waiting) == 1 else [])
    form.offer_places(access.melee_names(fight), Side.PARTY)

    def bring(act: ActionContext) -> None:
        actions.bring_in(act, fight, form.chosen(seat), *form.place())

    return Panel("Bring a character or NPC in", "Join the fight", bring, form)


@panel
def show_foes(request: HttpRequest, seat: Seat, fight_id: int) -> Panel:
    fight = access.fight_to_run(seat, fight_id)
    monsters = [each.character for each in access.combatants(fight).filter(character__npc=True)]
    if not monsters:
        raise Refusal("There are no monsters in this fight.")
    labels = [(each.pk, f"{each} ({each.shown})") for each in in_order(monsters)]
    form = ShowForm(form_data(request), "Monsters", labels, [each.pk for each in monsters])

    def show(act: ActionContext) -> None:
        actions.show_foes(act, fight, form.chosen(seat), form.cleaned_data["shown"])

    return Panel("Change what players see", "Change", show, form)


@action
def take_out(request: HttpRequest, act: ActionContext, fight_id: int, character_id: int) -> None:
    act.seat.must_be_gm()
    actions.take_out(act, access.combatant_to_change(act.seat, fight_id, character_id))


@panel
def left_behind(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    lying = [(owner.pk, f"{owner}: {things}") for owner, things in losses(seat)]
    if not lying:
        raise Refusal("Nothing has been left behind.")
    form = LeftBehindForm(form_data(request), "Whose", lying, dict(lying))

    def settle(act: ActionContext) -> None:
        missiles.settle_left_behind(act, form.chosen(seat), give_back=form.cleaned_data["fate"] == "back")

    return Panel("Left behind", "Settle it", settle, form)


urlpatterns = [
    path("monsters/add/", add_foes, name="add_foes"),
    path("monsters/show/", show_foes, name="show_foes"),
    path("characters/add/", bring_in, name="bring_in"),
    path("characters/<int:character_id>/take-out/", take_out, name="take_out"),
]
