from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.access import signed_in
from campaign.engine.refusal import Refusal
from campaign.notices import by_mail


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    try:
        if request.POST.get("on") != "on":
            by_mail.turn_off(user)
        elif by_mail.turn_on(user):
            messages.success(request, f"A link is on its way to {user.email}. Open it to turn e-mail on.")
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("notice_choices")


@never_cache
def confirm(request: HttpRequest, key: str) -> HttpResponse:
    user = signed_in(request)
    good = by_mail.confirms(user, key)
    if good and request.method == "POST":
        by_mail.confirm(user)
        messages.success(request, f"Notices now go to {user.email}.")
        return redirect("notice_choices")
    return render(request, "campaign/notices/confirm.html", {"good": good}, status=200 if good else 404)


@csrf_exempt
@login_not_required
@never_cache
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    """RFC 8058: a mail program posts with no cookie and follows no redirect. A GET must do nothing."""
    found = by_mail.subscriber(key)
    if found and request.method == "POST":
        by_mail.unsubscribe(*found)
    context = {"what": found and by_mail.LISTS[found[1]], "done": request.method == "POST"}
    return render(request, "campaign/notices/unsubscribe.html", context, status=200 if found else 404)


urlpatterns = [
    path("notices/mail/", switch, name="notices_by_mail"),
    path("notices/mail/confirm/<str:key>/", confirm, name="confirm_address"),
    path("unsubscribe/<str:key>/", unsubscribe, name="unsubscribe"),
]
