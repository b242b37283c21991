"""The pantheon and the magical orders. A route names its patron as `god` or as `order`."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.functional import SimpleLazyObject

from campaign.access import Seat
from campaign.book_actions import archive_entry
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.forms import SwitchForm, offer, valid
from campaign.http import GoTo, Panel, action, form_data, page, panel
from campaign.live.pages import live_page
from characters import access as character_access
from characters.creation.faith_choices import terms
from religions.pantheon import actions
from religions.pantheon.forms import FaithForm, FilterForm, FollowerForm, GodForm, OrderForm
from religions.pantheon.overview import PatronView, cults, printed, table_of
from rules.tnt.entries import God, Patron
from rules.tnt.patrons import callings, offerings

TOPICS = {"campaign", "religions", "characters", "members"}
FORMS = {"god": GodForm, "order": OrderForm}
FOLLOW = {"god": actions.profess, "order": actions.join_order}


def _named(seat: Seat, named: dict[str, str]) -> tuple[str, Patron]:
    [(kind, name)] = named.items()
    found = table_of(seat, kind).find(name)
    if found is None:
        raise Http404
    return kind, found


def _routes(kind: str) -> dict[str, str]:
    verbs = {verb: f"{verb}_{kind}" for verb in ("new", "edit", "archive", "follow")}
    return {**verbs, "page": kind, "list": "pantheon" if kind == "god" else "orders"}


def _groups(seat: Seat, kind: str, wanted: FilterForm) -> list[tuple[str, list[PatronView]]]:
    groups: dict[tuple[bool, str], list[PatronView]] = {}
    for cult in cults(seat, kind).values():
        if wanted.admits(cult.patron) and (seat.is_gm or cult.followers or not cult.archived):
            people = cult.patron.people if isinstance(cult.patron, God) else "Magical orders"
            groups.setdefault((cult.archived, "Archived" if cult.archived else people), []).append(cult)
    return [(title, members) for (_, title), members in groups.items()]


@page
def listing(request: HttpRequest, seat: Seat, kind: str) -> HttpResponse:
    wanted = FilterForm(request.GET, tuple(table_of(seat, kind)))
    groups = SimpleLazyObject(lambda: _groups(seat, kind, wanted))
    context = {"kind": kind, "routes": _routes(kind), "wanted": wanted, "groups": groups}
    return live_page(request, seat, "religions/pantheon/list.html", context, {"#cults": TOPICS})


@page
def detail(request: HttpRequest, seat: Seat, **named: str) -> HttpResponse:
    kind, patron = _named(seat, named)
    context = {
        "kind": kind,
        "routes": _routes(kind),
        "patron": patron,
        "cult": SimpleLazyObject(lambda: cults(seat, kind)[patron.name]),
        "callings": callings(patron, seat.book),
        "offerings": SimpleLazyObject(lambda: offerings(patron, seat.book)),
    }
    return live_page(request, seat, "religions/pantheon/patron.html", context, {"#patron": TOPICS})


@panel
def new(request: HttpRequest, seat: Seat, kind: str) -> Panel:
    seat.must_be_gm()
    form = FORMS[kind](form_data(request), seat.book)

    def add(act: ActionContext) -> GoTo:
        actions.save_patron(act, form.patron())
        return GoTo(reverse(kind, args=[seat.campaign.pk, form.cleaned_data["name"]]))

    return Panel(f"A new {kind}", f"Add the {kind}", add, form)


@panel
def edit(request: HttpRequest, seat: Seat, **named: str) -> Panel:
    kind, old = _named(seat, named)
    seat.must_be_gm()
    form = FORMS[kind](form_data(request), seat.book, old)
    intro = "The change holds in this campaign alone, and its followers' costs change at once."
    return Panel(
        f"Change {old.name}",
        "Save",
        lambda act: actions.save_patron(act, form.patron(), old.name),
        form,
        intro,
    )


@action
def archive(request: HttpRequest, act: ActionContext, **named: str) -> None:
    kind, patron = _named(act.seat, named)
    act.seat.must_be_gm()
    archive_entry(act, f"{kind}s", patron.name, valid(SwitchForm(request.POST))["on"])


@action
def revert(request: HttpRequest, act: ActionContext, **named: str) -> None:
    _, god = _named(act.seat, named)
    act.seat.must_be_gm()
    original = printed(god)
    if original is None:
        raise Refusal(f"{god.name} is this campaign's own, so there is no printed version.")
    actions.save_patron(act, original, god.name)


@panel
def follow(request: HttpRequest, seat: Seat, **named: str) -> Panel:
    kind, patron = _named(seat, named)
    seat.must_play()
    heroes = character_access.at_hand(seat).filter(mr=None)
    if kind == "order":
        heroes = heroes.filter(character_class__in=[each.name for each in callings(patron, seat.book)])
    with untracked_reads():
        mine = [(each.pk, each.name) for each in heroes if character_access.controls(seat, each)]
    if not mine:
        raise Refusal(f"You have no {'character' if kind == 'god' else 'spell caster'} at the table.")
    form = FollowerForm(form_data(request))
    offer(form, "character", mine)

    def do(act: ActionContext) -> None:
        FOLLOW[kind](act, character_access.character(seat, form.cleaned_data["character"]), patron.name)

    verb = "Follow" if kind == "god" else "Join"
    return Panel(f"{verb} {patron.name}", verb, do, form, " ".join(terms(patron)[1:]))


@panel
def faith(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    who = character_access.character_to_change(seat, character_id)
    form = FaithForm(form_data(request), seat.book, who)

    def do(act: ActionContext) -> None:
        for kind, name in form.changes().items():
            FOLLOW[kind](act, who, name)

    def preview() -> list[str]:
        chosen = (table_of(seat, kind).find(form.cleaned_data.get(kind, "")) for kind in FOLLOW)
        return [line for patron in chosen for line in terms(patron)]

    intro = "Anyone may follow a god. Only Clerics and Paladins work miracles, and they are sworn to theirs."
    return Panel(f"{who}'s faith", "Save", do, form, intro, preview)


def _patterns(kind: str) -> list[URLPattern]:
    routes, one = _routes(kind), f"{kind}s/<str:{kind}>/"
    return [
        path(f"{kind}s/", listing, {"kind": kind}, name=routes["list"]),
        path(f"new-{kind}/", new, {"kind": kind}, name=routes["new"]),
        path(one, detail, name=routes["page"]),
        path(f"{one}edit/", edit, name=routes["edit"]),
        path(f"{one}archive/", archive, name=routes["archive"]),
        path(f"{one}follow/", follow, name=routes["follow"]),
    ]


urlpatterns = [
    *_patterns("god"),
    *_patterns("order"),
    path("gods/<str:god>/revert/", revert, name="revert_god"),
    path("characters/<int:character_id>/faith/", faith, name="faith"),
]
