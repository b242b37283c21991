from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from accounts import once
from accounts.access import site_owner
from campaign.games import default_game, games
from campaign.http import never_stored


@require_POST
@never_stored
def load(request: HttpRequest) -> HttpResponse:
    build = games().get(request.POST.get("game", ""), default_game()).demo
    if build is None:
        raise Http404
    built = build(site_owner(request))
    return once.done(render(request, "delvekeep/demo/ready.html", {"demo": built}), built.table)
