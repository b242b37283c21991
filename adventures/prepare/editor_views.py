"""What an editor asks for while a GM types. Nothing here changes anything."""

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.shortcuts import render

from adventures import access
from adventures.cues.scope import scope_of
from adventures.loading import load
from adventures.play.delve import markers
from adventures.prepare.preview import Preview
from adventures.prepare.vocabulary import vocabulary
from campaign.access import Seat, must_fit
from campaign.http import never_stored, own_seat, page
from campaign.live.pages import number_in
from rules.adventures.cue_check import problem_of
from rules.adventures.cues import find_cues
from rules.adventures.limits import LONGEST_PLACE
from rules.adventures.markdown_file import checked_text
from rules.adventures.values import Adventure
from rules.errors import RuleError


@never_stored
def preview(request: HttpRequest, campaign_id: int, place_id: int) -> HttpResponse:
    """It only reads, but a place's text is too long for an address."""
    must_fit([place_id])
    seat = own_seat(request, campaign_id)
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    place, text = access.place(seat, place_id), request.POST.get("text", "").replace("\r\n", "\n").strip()
    context: dict[str, object] = {"seat": seat, "campaign": seat.campaign}
    try:
        if len(text) > LONGEST_PLACE:
            raise RuleError(f"A place holds up to {LONGEST_PLACE:,} characters. Split it in two.")
        context["key"] = Preview.of(seat, load(place.adventure), place.number, checked_text(text))
    except RuleError as error:
        context["problem"] = str(error)
    return render(request, "adventures/prepare/preview.html", context)


@page
def words(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Outside an adventure, places and remembered words are those of the one on the table."""
    adventure = _asked(request, seat) or next((load(each.run.adventure) for each in markers(seat)), None)
    return JsonResponse(vocabulary(seat, adventure or Adventure("")))


@page
def check_cue(request: HttpRequest, seat: Seat) -> HttpResponse:
    scope, typed = scope_of(seat, _asked(request, seat)), request.GET.get("cue", "")
    cues = find_cues(typed)
    if len(cues) != 1 or (cues[0].start, cues[0].end) != (0, len(typed)):
        return JsonResponse({"problem": "A cue cannot hold a brace."})
    return JsonResponse({"problem": problem_of(cues[0], scope)})


def _asked(request: HttpRequest, seat: Seat) -> Adventure | None:
    access.must_prepare(seat)
    if not request.GET.get("adventure"):
        return None
    return load(access.adventure(seat, number_in(request, "adventure")))
