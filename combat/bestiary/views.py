"""The bestiary, which only GMs see."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.functional import SimpleLazyObject

from campaign.access import Seat
from campaign.book_actions import archive_entry, forget_entry, save_entry
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.forms import SwitchForm, offer, valid
from campaign.http import GoTo, Panel, action, form_data, go_to, page, panel
from campaign.live.pages import live_page
from characters.faces.actions import set_picture_of_kind
from characters.faces.forms import TEMPLATE, PictureForm
from characters.faces.kinds import NONE, kind_of, pictures_of_kinds
from combat.bestiary import stats
from combat.bestiary.forms import BLANK, LONGEST_NAME, MonsterForm, SearchForm
from combat.encounters import actions as encounters
from combat.encounters.forms import EnlistForm
from rules.emblems import guess
from rules.tnt.monsters import Monster

TOPICS = {"campaign", "characters"}
PANEL = "combat/bestiary/monster_panel.html"


@page
def bestiary(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat.must_be_gm()
    search, table = SearchForm(request.GET), seat.book.monsters
    context = {
        "search": search,
        "found": SimpleLazyObject(
            lambda: [stats.monster_stats(seat, each) for each in search.sift([*table])]
        ),
        "archived": search.sift([*table.archived]),
    }
    return live_page(request, seat, "combat/bestiary/list.html", context, {"#monsters": TOPICS})


@page
def detail(request: HttpRequest, seat: Seat, monster: str) -> HttpResponse:
    entry = stats.monster(seat, monster)
    context = {
        "it": stats.monster_stats(seat, entry),
        "monster": entry,
        "printed": stats.printed(entry),
        "archived": entry in seat.book.monsters.archived,
        "powers": [power for power in map(seat.book.powers.find, entry.powers) if power],
    }
    return live_page(request, seat, "combat/bestiary/monster.html", context, {"#monster": TOPICS})


def _adding(request: HttpRequest, seat: Seat, title: str, start: Monster) -> Panel:
    form = MonsterForm(form_data(request), seat.book, start)

    def add(act: ActionContext) -> GoTo:
        saved = save_entry(act, "monsters", form.monster(new=True))
        return go_to(seat, "monster", saved.name)

    return Panel(title, "Add the monster", add, form, template=PANEL)


@panel
def new(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    return _adding(request, seat, "A new monster", BLANK)


@panel
def copy(request: HttpRequest, seat: Seat, monster: str) -> Panel:
    old = stats.monster(seat, monster)
    name = f"{old.name[: LONGEST_NAME - len(' (copy)')]} (copy)"
    return _adding(request, seat, f"Copy {old.name}", replace(old, name=name, aliases=()))


@panel
def edit(request: HttpRequest, seat: Seat, monster: str) -> Panel:
    old = stats.monster(seat, monster)
    form = MonsterForm(form_data(request), seat.book, old)

    def save(act: ActionContext) -> None:
        saved = save_entry(act, "monsters", form.monster(), old.name)
        known = pictures_of_kinds(seat)
        if kind_of(old.name) in known and kind_of(saved.name) not in known:
            set_picture_of_kind(act, saved.name, known[kind_of(old.name)])

    intro = "Saved encounters and fights keep the copy that they have."
    return Panel(f"Change {old.name}", "Save", save, form, intro, template=PANEL)


@panel
def picture(request: HttpRequest, seat: Seat, monster: str) -> Panel:
    name = stats.monster(seat, monster).name
    form = PictureForm(request, pictures_of_kinds(seat).get(kind_of(name), NONE), guess(name))

    def do(act: ActionContext) -> None:
        set_picture_of_kind(act, name, form.chosen(act))

    intro = "Every monster of this name gets it, unless it has a picture of its own."
    return Panel(f"A portrait of {name}", "Use this picture", do, form, intro, template=TEMPLATE)


@action
def archive(request: HttpRequest, act: ActionContext, monster: str) -> None:
    name = stats.monster(act.seat, monster).name
    archive_entry(act, "monsters", name, valid(SwitchForm(request.POST))["on"])


@action
def forget(request: HttpRequest, act: ActionContext, monster: str) -> GoTo:
    forget_entry(act, "monsters", stats.monster(act.seat, monster).name)
    return go_to(act.seat, "bestiary")


@panel
def enlist(request: HttpRequest, seat: Seat, monster: str) -> Panel:
    entry = stats.monster(seat, monster)
    with untracked_reads():
        among = [(each.pk, each.name) for each in stats.encounters(seat).order_by("-pk")]
    form = EnlistForm(form_data(request), initial={"encounter": among[0][0] if among else ""})
    offer(form, "encounter", [*among, ("", "A new encounter")])

    def add(act: ActionContext) -> GoTo:
        chosen = form.cleaned_data["encounter"]
        encounter = stats.encounter(seat, chosen) if chosen else encounters.prepare(act, entry.name)
        encounters.add_monsters(act, encounter, entry, form.cleaned_data["count"])
        return GoTo(encounter.get_absolute_url())

    return Panel(f"Add {entry.name} to an encounter", "Add", add, form)


urlpatterns = [
    path("encounters/bestiary/", bestiary, name="bestiary"),
    path("encounters/new-monster/", new, name="new_monster"),
    path("encounters/bestiary/<str:monster>/", detail, name="monster"),
    path("encounters/bestiary/<str:monster>/edit/", edit, name="edit_monster"),
    path("encounters/bestiary/<str:monster>/picture/", picture, name="picture_monster"),
    path("encounters/bestiary/<str:monster>/copy/", copy, name="copy_monster"),
    path("encounters/bestiary/<str:monster>/archive/", archive, name="archive_monster"),
    path("encounters/bestiary/<str:monster>/delete/", forget, name="delete_monster"),
    path("encounters/bestiary/<str:monster>/enlist/", enlist, name="enlist_monster"),
]
