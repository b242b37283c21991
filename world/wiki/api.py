"""Reading and writing the wiki, in the API. A text comes and goes as the editor shows it to that seat."""

from typing import Annotated, Any, Literal

from django.core.exceptions import PermissionDenied
from django.db.models.functions import Lower
from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaign.access import Seat
from campaign.api.acting import KEYED, checked, event_of, form_fields, performed
from campaign.api.gate import member_called, seat_of
from campaign.api.shapes import Id, Order, Paging, Prose, Result, Text
from campaign.engine.context import ActionContext
from campaign.engine.perform import ActionResult
from campaign.engine.refusal import Refusal
from world import access
from world.models import Page, Revision
from world.wiki.editor_views import write_changes
from world.wiki.forms import PageForm

router = Router(tags=["The wiki"])
_PAGES = "/campaigns/{int:campaign_id}/pages"
Kind = Literal["place", "person", "faction", "quest", "handout", "note"]
Status = Literal["open", "done", "failed", "abandoned"]
Audience = Literal["everyone", "chosen", "gms", "private"]
Names = Annotated[list[Text], Field(max_length=200)]


class WikiPaging(Paging):
    kind: Kind | None = None
    tag: Text = ""


class WikiHeading(BaseModel):
    id: int
    title: str
    kind: Kind
    status: Status | None = Field(description="Only for a quest.")
    parent_id: int | None = Field(description="The page that it is inside, if you may know of that.")
    tags: list[str]
    aliases: list[str]
    editable: bool = Field(description="Whether you may change it.")


class WikiList(BaseModel):
    items: list[WikiHeading] = Field(description="By title.")
    count: int


class WikiPage(WikiHeading):
    """Who reads and edits it is null unless you are its author or a GM."""

    body: str = Field(description="Markdown, without whatever is secret from you.")
    version: str = Field(description="Send it back with a change.")
    audience: Audience | None
    readers: list[str] | None = Field(description="The usernames of the other chosen players.")
    players_edit: bool | None


class WikiResult(Result):
    page: WikiPage | None = Field(description="As it now stands. Null if it has since gone from your sight.")


class WikiOrder(Order):
    title: Text | None = None
    body: Prose | None = Field(None, description="Markdown, up to 200 kB.")
    kind: Kind | None = None
    status: Status | None = None
    parent_id: Id | None = Field(None, description="Null puts it inside no other page.")
    tags: Names | None = None
    aliases: Names | None = None
    audience: Audience | None = Field(
        None, description="At first a GM's page is `gms`, a player's `everyone`."
    )
    readers: Names | None = Field(None, description="Usernames, for the audience `chosen`.")
    players_edit: bool | None = None


class NewWikiOrder(WikiOrder):
    title: Text


class WikiChangeOrder(WikiOrder):
    version: Prose = Field(max_length=1000, description="Of the page as you read it.")


@router.get(_PAGES, response=WikiList)
def list_pages(request: HttpRequest, campaign_id: int, paging: Query[WikiPaging]) -> WikiList:
    """The pages that you may read."""
    seat = seat_of(request, campaign_id)
    known = list(access.pages(seat).defer("body").order_by(Lower("title"), "pk"))
    ids, tag = {each.pk for each in known}, paging.tag.lower()
    found = [each for each in known if paging.kind in (None, each.kind) and (not tag or tag in each.tags)]
    items = [WikiHeading(**_heading(seat, each, each.parent_id in ids)) for each in found[paging.part]]
    return WikiList(items=items, count=len(found))


@router.post(_PAGES, response=WikiResult, openapi_extra=KEYED)
def create_page(request: HttpRequest, campaign_id: int, order: NewWikiOrder) -> WikiResult:
    """Write a new page. For players and GMs."""

    def do(act: ActionContext) -> Page:
        act.seat.must_play()
        form, _ = _filled_in(act.seat, access.new_page(act.seat), order)
        return write_changes(act, None, {name: form.cleaned_data[name] for name in form.stored})

    done = performed(request, campaign_id, order, do)
    return _result(done, done.result.pk if done.result else _made_earlier(done))


@router.get(f"{_PAGES}/{{int:page_id}}", response=WikiPage)
def get_page(request: HttpRequest, campaign_id: int, page_id: int) -> WikiPage:
    """One page, as you may read it."""
    seat = seat_of(request, campaign_id)
    return _whole(seat, access.page(seat, page_id))


@router.patch(f"{_PAGES}/{{int:page_id}}", response=WikiResult, openapi_extra=KEYED)
def change_page(request: HttpRequest, campaign_id: int, page_id: int, order: WikiChangeOrder) -> WikiResult:
    """Change the fields that you send. Refused if someone has changed one of them since your `version`."""

    def do(act: ActionContext) -> Page:
        found = access.page_to_change(act.seat, page_id)
        form, sent = _filled_in(act.seat, found, order)
        form.stored = {name: form.stored[name] for name in sent}
        try:
            changes = form.changes()
        except Refusal as clash:
            what = " and ".join(f"“{form[name].label}”" for name in clash.errors)
            advice = "Read the page again, merge, and send its new version."
            raise Refusal(f"Someone has changed {what} since that version. {advice}", "version") from None
        return write_changes(act, found, changes)

    return _result(performed(request, campaign_id, order, do), page_id)


def _filled_in(seat: Seat, page: Page, order: WikiOrder) -> tuple[PageForm, list[str]]:
    """The editor's form with the order typed into it, and the names of the fields that it touched."""
    form = PageForm(form_fields({}), seat, page)
    own = order.model_dump(
        include=WikiOrder.model_fields.keys() - Order.model_fields.keys(), exclude_none=True
    )
    sent = {name: value for name, value in own.items() if name not in ("parent_id", "readers")}
    sent |= {name: ", ".join(sent[name]) for name in ("tags", "aliases") if name in sent}
    if "parent_id" in order.model_fields_set:
        sent["parent"] = order.parent_id
    if order.readers is not None:
        sent["chosen"] = _ids_of(seat, order.readers)
    if sent.keys() - form.stored.keys():
        raise PermissionDenied("Only the page's author or a GM decides who reads it and who edits it.")
    version = order.version if isinstance(order, WikiChangeOrder) else form.initial["version"]
    form.data = form_fields({**form.stored, **sent, "version": version})
    return checked(form), list(sent)


def _ids_of(seat: Seat, usernames: list[str]) -> list[int]:
    """The writer and the GMs read it anyway."""
    named = [member_called(seat, name, "readers") for name in usernames]
    return list({each.user_id for each in named if not each.is_gm} - {seat.user.pk})


def _made_earlier(done: ActionResult[Page]) -> int | None:
    """For a repeated request. The Event holds only the title, and the first revision was saved with it."""
    assert done.event, "A new page is always announced"
    titles = done.event.lines[0].get("data", {}).get("titles", [])
    saved = Revision.objects.filter(campaign=done.seat.campaign, author=done.seat.user, title__in=titles)
    return saved.filter(saved_at__gte=done.event.at).order_by("pk").values_list("page", flat=True).first()


def _result(done: ActionResult[Page], page_id: int | None) -> WikiResult:
    found = access.pages(done.seat).filter(pk=page_id).first() if page_id else None
    return WikiResult(event=event_of(done), page=_whole(done.seat, found) if found else None)


def _heading(seat: Seat, page: Page, parent_known: bool) -> dict[str, Any]:
    return {name: getattr(page, name) for name in ("id", "title", "kind", "tags", "aliases")} | {
        "status": page.status or None,
        "parent_id": page.parent_id if parent_known else None,
        "editable": access.edits(seat, page),
    }


def _whole(seat: Seat, page: Page) -> WikiPage:
    shown = PageForm(None, seat, page).initial
    chosen = shown.get("chosen")
    return WikiPage(
        **_heading(seat, page, shown["parent"] is not None),
        body=shown["body"],
        version=shown["version"],
        audience=shown.get("audience"),
        readers=chosen and [each.user.username for each in seat.members if each.user_id in chosen],
        players_edit=shown.get("players_edit"),
    )
