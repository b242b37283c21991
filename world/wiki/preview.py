"""A text that is not saved yet, as its writer or as one player would read it."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed, QueryDict
from django.urls import path
from django.utils.html import format_html

from accounts.models import User
from campaign.access import Agent, Seat
from campaign.http import never_stored, own_seat
from campaign.models import Membership, Role
from world import access
from world.models import Page, Readers
from world.wiki import front_matter, link_names, markup
from world.wiki.directory import Directory
from world.wiki.page_text import MOST_BYTES, as_a_players
from world.wiki.picker import is_id


@never_stored
def preview(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """It only reads, but a page's text is too long for an address."""
    seat, sent = own_seat(request, campaign_id), request.POST
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    text = sent.get("body", "").replace("\r\n", "\n")
    if len(text.encode()) > 2 * MOST_BYTES:
        return HttpResponse('<p class="error">A page holds up to 200 kB.</p>')
    editing = sent.get("page", "")
    stored = access.page(seat, int(editing)) if is_id(editing) else access.new_page(seat)
    directory = Directory(seat, near=stored)
    earlier, private = markup.open_text(directory, stored), sent.get("audience") == Readers.PRIVATE
    text = link_names.keyed(directory, front_matter.read(text).text, earlier, private)
    text = text if seat.is_gm else as_a_players(text)
    if sent.get("reader"):
        return HttpResponse(_for_player(_reader(seat, sent["reader"]), text, stored, sent))
    if not text.strip():
        return HttpResponse('<p class="empty">The page appears here as you write.</p>')
    # Without an id it has no buttons. It shows what would be secret whoever the page is for.
    draft = Page(author=seat.user, audience=Readers.PRIVATE if private else Readers.EVERYONE)
    draft.parent_id = stored.parent_id
    return HttpResponse(markup.render(seat, text, draft, preview=True))


def _reader(seat: Seat, wanted: str) -> Seat:
    """A borrowed seat, which gets nothing that is the player's alone."""
    seat.must_be_gm()
    if wanted == "new":
        nobody = User(pk=Agent.pk, username="A new player")
        return Seat(nobody, Membership(campaign=seat.campaign, user=nobody, role=Role.PLAYER), seat.user)
    for member in seat.members:
        if str(member.pk) == wanted and not member.is_gm:
            return Seat(member.user, member, viewer=seat.user)
    raise Http404


def _for_player(reader: Seat, text: str, stored: Page, sent: QueryDict) -> str:
    draft = Page(
        author_id=stored.author_id, audience=Readers.EVERYONE, players_edit=bool(sent.get("players_edit"))
    )
    draft.parent_id = stored.parent_id
    html = markup.render(reader, text, draft).strip() or '<p class="empty">They read nothing here.</p>'
    audience = sent.get("audience") or stored.audience
    is_chosen = str(reader.user.pk) in sent.get("chosen", "").split(",")
    if audience == Readers.EVERYONE or (audience == Readers.CHOSEN and is_chosen):
        return html
    why = {Readers.PRIVATE.value: "it is yours alone", Readers.CHOSEN.value: "they are not among its readers"}
    shape = '<p class="notice"><b><bdi>{}</bdi> cannot open this page</b>: {}. Once shared, it reads:</p>'
    return f"{format_html(shape, reader.user.username, why.get(audience, 'it is for the GMs'))}{html}"


urlpatterns = [path("world/wiki/preview/", preview, name="preview_page")]
