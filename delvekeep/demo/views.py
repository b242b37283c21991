from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from accounts import once
from accounts.access import site_owner
from campaign.games import POOL
from campaign.http import never_stored
from delvekeep import demo
from delvekeep.demo import pool


@require_POST
@never_stored
def load(request: HttpRequest) -> HttpResponse:
    build = pool.build if request.POST.get("game") == POOL.key else demo.build
    built = build(site_owner(request))
    return once.done(render(request, "table/demo.html", {"demo": built}), built.table)
