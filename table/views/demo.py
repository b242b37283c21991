from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from accounts.access import site_owner
from campaign.http import never_stored
from table import demo


@require_POST
@never_stored
def load(request: HttpRequest) -> HttpResponse:
    return render(request, "table/demo.html", {"demo": demo.build(site_owner(request))})
