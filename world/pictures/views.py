"""Uploading and serving pictures, and the GM's list of them."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.urls import path

from campaign import pictures as files
from campaign.access import Seat, one
from campaign.engine.context import ActionContext
from campaign.forms import valid
from campaign.http import GoTo, Panel, action, go_to, page, panel
from world.pictures import access, actions
from world.pictures.upload import POST_LIMITS, PictureForm, PostPictureForm, keep, markdown

# The most pixels each way that `?size=` asks for.
SIDES = {"wide": POST_LIMITS.side}


@page
def picture(request: HttpRequest, seat: Seat, picture_id: int) -> HttpResponseBase:
    found = access.picture(seat, picture_id)
    version = request.GET.get("v", "")
    version = version if version and access.may_keep(seat, found) else ""
    side = SIDES.get(request.GET.get("size", ""), 0)
    return files.send(seat.campaign.pk, found.name, version, side * (max(found.width, found.height) > side))


def upload(request: HttpRequest, campaign_id: int) -> HttpResponseBase:
    """Takes the file `picture` and answers `{"markdown": …}`, or refuses as any action does."""
    kept, form = [], PostPictureForm if request.GET.get("for") == "post" else PictureForm

    def store(request: HttpRequest, act: ActionContext) -> None:
        act.seat.must_play()
        kept.append(keep(act, valid(form(request.POST, request.FILES))["picture"]))

    answer = action(store)(request, campaign_id)
    return JsonResponse({"markdown": markdown(kept[0])}) if kept else answer


@page
def uploads(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat.must_be_gm()
    used, sizes = access.used(seat), files.sizes(seat.campaign.pk)
    rows = list(access.uploads(seat).select_related("uploader"))
    names = {each.name for each in rows}
    context = {
        "seat": seat,
        "campaign": seat.campaign,
        "uploads": [(each, access.sees(seat, each), each.pk in used) for each in rows],
        "taken": sum(sizes.values()),
        "quota": settings.UPLOAD_QUOTA_MB * files.MEGABYTE,
        "portraits": sum(size for name, size in sizes.items() if name not in names),
        "leftovers": sum(actions.leftovers(seat).values()),
    }
    return render(request, "world/pictures/list.html", context)


@panel
def delete(request: HttpRequest, seat: Seat, picture_id: int) -> Panel:
    seat.must_be_gm()
    found = one(access.uploads(seat), pk=picture_id)

    def do(act: ActionContext) -> GoTo:
        actions.delete(act, found)
        return go_to(seat, "pictures")

    intro = "This cannot be undone. An old revision that held it would come back without it."
    return Panel("Delete this picture?", "Delete", do, intro=intro)


@panel
def delete_leftovers(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()

    def do(act: ActionContext) -> GoTo:
        actions.delete_leftovers(act)
        return go_to(seat, "pictures")

    intro = "These were replaced or removed. Once they are deleted, no undo brings them back."
    return Panel("Delete the unused portraits?", "Delete", do, intro=intro)


urlpatterns = [
    path("world/pictures/", uploads, name="pictures"),
    path("pictures/upload/", upload, name="upload_picture"),
    path("pictures/unused-portraits/", delete_leftovers, name="delete_unused_portraits"),
    path("pictures/<int:picture_id>/", picture, name="picture"),
    path("pictures/<int:picture_id>/delete/", delete, name="delete_picture"),
]
